"""The Battle pane: the master's board, or the one on which a side fights."""

from collections.abc import Iterator, Mapping
from functools import cache, partial

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import TextStyle, get_side_style
from gmdesk_rules.engine.views.panes import Board, Body, Detail, MapLayer, Marker, Shade, Shortcut
from gmdesk_rules.games.highfleet.messages.tactical import (
    MISSILE_GLYPH,
    ON_FIRE_GLYPH,
    REACHABLE_SHADE,
    RETREAT_GLYPH,
    SALVO_GLYPH,
    WRECK_GLYPH,
    describe_battle,
    get_line_glyph,
)
from gmdesk_rules.games.highfleet.queries.tactical.board import (
    BattleBoard,
    BoardShip,
    find_shown_battle,
    get_occupied_hexes,
)
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.tactical.battles import BattleMissile, Salvo
from gmdesk_rules.games.highfleet.state.tactical.settings import BoardRules
from gmdesk_rules.games.highfleet.views.tactical.details import BattleDetailBuilder
from gmdesk_rules.games.highfleet.views.tactical.report import list_side_battles

_OPEN_BATTLE_SHORTCUT = Shortcut("b", "battle", say("new battle"))
_SHORTCUTS = (
    Shortcut("o", "helm", say("orders")),
    Shortcut("a", "autoplay", say("autoplay")),
    Shortcut("x", "end-battle", say("end battle")),
    Shortcut("s", "show-battle", say("next battle"), at_once=True),
    _OPEN_BATTLE_SHORTCUT,
)
_LEGEND = (
    (SALVO_GLYPH, Salvo.noun),
    (MISSILE_GLYPH, BattleMissile.noun),
    (ON_FIRE_GLYPH, say("on fire")),
    (RETREAT_GLYPH, say("retreating")),
    (WRECK_GLYPH, say("wreck")),
)


def build_battle_board(world: World, side: Side | None = None) -> Board:
    battle = next(iter(list_side_battles(world, side)), None) if side else find_shown_battle(world)
    if not battle:
        return _build_empty_board(world)
    board = BattleBoard(world, battle)
    tokens: dict[Hex, list[Marker]] = {}
    # The cursor starts on the first token, so the ships that wait for orders come first.
    units = sorted(board.units, key=lambda unit: (unit.camp is not battle.acting, unit.combatant.effort.ordered))
    for marker in (
        *(_create_ship_marker(world, unit) for unit in units),
        *(_create_projectile_marker(world, projectile) for projectile in reversed(board.projectiles)),
    ):
        for position in marker.body.hexes if marker.body else ():
            tokens.setdefault(position, []).append(marker)
    get_path_shades = cache(partial(_shade_projectile_paths, board))
    return Board(
        title=describe_battle(battle),
        columns=battle.columns,
        rows=battle.rows,
        grounds={wreck.at: Marker(WRECK_GLYPH, wreck.name, TextStyle.DIM, battle) for wreck in battle.wrecks},
        tokens={position: markers for position, markers in tokens.items() if battle.contains_position(position)},
        trails={},
        detail=BattleDetailBuilder(board, side.id if side else None).build_hex_detail,
        shortcuts=_SHORTCUTS,
        layers=(
            MapLayer(
                say("Where the ship can go"), partial(_shade_reachable_hexes, board, side.id if side else None), on=True
            ),
            MapLayer(say("Its lines of fire"), partial(_shade_lines_of_fire, board), on=True),
            MapLayer(say("Where all shots fly next"), lambda cursor: get_path_shades(), pictured=True),
        ),
        legend=_LEGEND,
        arena=True,
    )


def _build_empty_board(world: World) -> Board:
    rules = world.get_singleton(BoardRules)
    detail = Detail(say("No battle"), [say("The board opens when fleets meet and give battle.")])
    return Board(
        say("Battle"),
        rules.columns,
        rules.rows,
        {},
        {},
        {},
        lambda position: detail,
        (_OPEN_BATTLE_SHORTCUT,),
        arena=True,
    )


def _create_ship_marker(world: World, unit: BoardShip) -> Marker:
    combatant, vessel = unit.combatant, unit.vessel
    stocks = vessel.get_armour(Element.HULL), vessel.get_durability(Element.HULL)
    body = Body(
        unit.hexes,
        combatant.facing,
        barrels=combatant.bearings[: len(unit.batteries)],
        bars=[float(stock.remaining_fraction) for stock in stocks if stock.maximum],
        badge=ON_FIRE_GLYPH * bool(combatant.blaze.burning) + RETREAT_GLYPH * bool(combatant.retreating),
    )
    return Marker(body.badge[:1], unit.name, get_side_style(world, combatant.side), combatant, body)


def _create_projectile_marker(world: World, projectile: Salvo | BattleMissile) -> Marker:
    body, style = (
        Body(get_occupied_hexes(projectile), projectile.hour, small=True),
        get_side_style(world, projectile.side),
    )
    return (
        Marker(SALVO_GLYPH, "", style, projectile, body)
        if isinstance(projectile, Salvo)
        else Marker(MISSILE_GLYPH, projectile.name, style, projectile, body)
    )


def _shade_reachable_hexes(board: BattleBoard, side: str | None, cursor: Hex) -> Mapping[Hex, Shade]:
    """Shade the hexes that the ship at `cursor` can reach. Hidden from other sides: they reveal engine damage."""
    for unit in board.list_ships_in_hexes([cursor])[:1]:
        if side is None or board.is_own_ship(unit, side):
            return dict.fromkeys(
                board.find_reachable_hexes(unit, unit.combatant.facing, unit.remaining_movement), REACHABLE_SHADE
            )
    return {}


def _shade_lines_of_fire(board: BattleBoard, cursor: Hex) -> Mapping[Hex, Shade]:
    """Shade the lines of fire of the ship at `cursor`, and the next move of the projectiles there."""
    shades = {
        position: shade
        for projectile in board.list_projectiles_in_hexes([cursor])
        for position, shade in _shade_projectile_path(board, projectile)
    }
    for unit in board.list_ships_in_hexes([cursor])[:1]:
        for battery, hour in reversed(list(zip(unit.batteries, unit.combatant.bearings, strict=False))):
            line = zip(range(battery.speed), board.trace_line_of_fire(unit.combatant.at, hour), strict=False)
            shades |= {position: Shade(get_line_glyph(hour), TextStyle.WARN) for _, hexes in line for position in hexes}
    return shades


def _shade_projectile_paths(board: BattleBoard) -> Mapping[Hex, Shade]:
    return {
        position: shade
        for projectile in board.projectiles
        for position, shade in _shade_projectile_path(board, projectile)
    }


def _shade_projectile_path(board: BattleBoard, projectile: Salvo | BattleMissile) -> Iterator[tuple[Hex, Shade]]:
    shade = Shade(
        get_line_glyph(projectile.hour) if isinstance(projectile, Salvo) else "×",
        get_side_style(board.world, projectile.side),
    )
    return ((position, shade) for position in board.predict_path(projectile))
