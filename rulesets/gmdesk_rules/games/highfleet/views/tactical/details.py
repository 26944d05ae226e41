"""The detail panel of the board: the current turn, and the ship or projectiles under the cursor."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.details import create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Gauge, Line, Part, Span, TextStyle, get_side_style
from gmdesk_rules.engine.views.panes import Detail, Item
from gmdesk_rules.games.highfleet.messages.tactical import (
    ON_FIRE_GLYPH,
    RETREAT_GLYPH,
    add_repeat_count,
    describe_projectiles,
    describe_retreat,
    describe_turn,
    format_public_name,
)
from gmdesk_rules.games.highfleet.queries.tactical.armament import list_missile_racks
from gmdesk_rules.games.highfleet.queries.tactical.board import BattleBoard, BoardShip
from gmdesk_rules.games.highfleet.rules.elements import Stock
from gmdesk_rules.games.highfleet.rules.tactical.damage import count_required_extinguishers
from gmdesk_rules.games.highfleet.rules.tactical.gunnery import (
    compute_artillery_points,
    compute_salvo_damage,
    list_exposed_elements,
)
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.tactical.battles import BattleMissile, Camp, Salvo
from gmdesk_rules.games.highfleet.views.layout import LAYOUT

_MAX_ROSTER_SIZE = 12
"""A longer roster would not fit a small screen, and would be slow to send each time the cursor leaves a ship."""


class BattleDetailBuilder:
    """Builds the detail of a hex. If `side` is given, other sides' resources and internal damage are omitted."""

    def __init__(self, board: BattleBoard, side: str | None) -> None:
        self._board = board
        self._side = side
        self._threats = board.predict_hits()
        self._roster = list(
            (_build_roster_lines if len(board.units) <= _MAX_ROSTER_SIZE else _build_count_lines)(board)
        )

    def build_hex_detail(self, position: Hex) -> Detail:
        board = self._board
        lines: list[Line | Item] = []
        for unit in board.list_ships_in_hexes([position]):
            is_own = self._side is None or board.is_own_ship(unit, self._side)
            lines += [
                *_build_ship_lines(board, unit, is_own=is_own),
                *_build_threat_lines(board, unit, self._threats.get(unit, []), is_own=is_own),
                "",
            ]
        if projectiles := board.list_projectiles_in_hexes([position]):
            texts = Counter(
                (describe_projectiles([projectile]), get_side_style(board.world, projectile.side))
                for projectile in projectiles
            )
            lines += [
                *(Span(add_repeat_count(text, repeat_count), style) for (text, style), repeat_count in texts.items()),
                "",
            ]
        return Detail(describe_turn(board.battle), lines[:-1] or self._roster)


def _build_roster_lines(board: BattleBoard) -> Iterator[Line | Item]:
    for camp in Camp:
        yield create_heading(board.battle.get_camp_names(camp))
        for unit in board.list_camp_ships(camp):
            needs_orders = camp is board.battle.acting and not unit.combatant.effort.ordered
            line: list[Part] = [
                Span(format_public_name(unit), get_side_style(board.world, unit.combatant.side), 14),
                *(" ", Gauge(*unit.vessel.get_armour(Element.HULL), 3)),
                *(" ", Gauge(*unit.vessel.get_durability(Element.HULL), 3)),
                Span(ON_FIRE_GLYPH if unit.combatant.blaze.burning else "", TextStyle.BAD, 1),
                Span(RETREAT_GLYPH if unit.combatant.retreating else "?" * needs_orders, TextStyle.WARN, 1),
            ]
            yield Item(line, subjects=[unit.combatant])
    yield ""
    yield create_dim_span(say("armour, hull; ? no orders yet"))


def _build_count_lines(board: BattleBoard) -> Iterator[Line]:
    for camp in Camp:
        yield LAYOUT.create_line(
            board.battle.get_camp_names(camp), f"{len(board.list_camp_ships(camp))}/{board.battle.entered.get(camp, 0)}"
        )
    if waiting := [
        unit.name for unit in board.list_camp_ships(board.battle.acting) if not unit.combatant.effort.ordered
    ]:
        yield create_dim_span(say("No orders yet: {ships}", ships=waiting))


def _build_ship_lines(board: BattleBoard, unit: BoardShip, *, is_own: bool) -> Iterator[Line | Item]:
    combatant, vessel = unit.combatant, unit.vessel
    name = f"{unit.name} {vessel.ship.name}" if is_own else format_public_name(unit)
    yield Item(Span(name, get_side_style(board.world, combatant.side)), subjects=[combatant, vessel.ship])
    yield _build_gauge_line(say("Armour"), vessel.get_armour(Element.HULL))
    yield _build_gauge_line(say("Hull"), vessel.get_durability(Element.HULL))
    if is_own:
        yield from _build_resource_lines(board, unit)
    else:
        for battery, hour in zip(unit.batteries, combatant.bearings, strict=False):
            yield LAYOUT.create_line(battery.name, say("at {hour}", hour=hour))
    if unit.size > 1:
        yield LAYOUT.create_line(say("Facing"), combatant.facing)


def _build_threat_lines(
    board: BattleBoard, unit: BoardShip, incoming: Sequence[Salvo | BattleMissile], *, is_own: bool
) -> Iterator[Line]:
    combatant, vessel = unit.combatant, unit.vessel
    if incoming:
        damage = sum(projectile.damage for projectile in incoming)
        yield Span(say("incoming ×{shots}: up to {damage}", shots=len(incoming), damage=damage), TextStyle.BAD)
    if combatant.blaze.burning:
        needs = say(
            "on fire: {needs} of {left} extinguishers",
            needs=count_required_extinguishers(combatant.blaze),
            left=combatant.extinguishers,
        )
        yield Span(needs if is_own else say("on fire"), TextStyle.BAD)
    if combatant.retreating:
        yield Span(describe_retreat(unit), TextStyle.WARN)
    if missiles := [missile.name for missile in board.list_locked_missiles(unit)]:
        yield Span(say("locked on by {missiles}", missiles=missiles), TextStyle.WARN)
    if exposed := list_exposed_elements(vessel)[1:]:
        yield create_dim_span(say("open: {elements}", elements=exposed))


def _build_resource_lines(board: BattleBoard, unit: BoardShip) -> Iterator[Line]:
    vessel = unit.vessel
    for element in vessel.ship.damage:
        if element is not Element.HULL and (stock := vessel.get_durability(element)).lost:
            yield _build_gauge_line(element, stock)
    yield LAYOUT.create_line(say("Crew"), str(vessel.crew))
    yield _build_gauge_line(say("Move"), Stock(unit.remaining_movement, vessel.battle_speed), TextStyle.CYAN)
    yield _build_gauge_line(
        say("Points"), Stock(unit.remaining_artillery_points, compute_artillery_points(unit.size)), TextStyle.CYAN
    )
    for mount, (battery, hour) in enumerate(zip(unit.batteries, unit.combatant.bearings, strict=False)):
        yield LAYOUT.create_line(
            battery.name, say("at {hour}", hour=hour), create_dim_span(f" ±{unit.get_remaining_traverse(mount)}")
        )
        salvo = say(
            "dmg {damage}, cost {price}, flies {speed}",
            damage=compute_salvo_damage(battery, vessel),
            price=battery.point_cost,
            speed=battery.speed,
        )
        yield [" ", create_dim_span(salvo)]
    for weapon, stock in list_missile_racks(board.world, vessel):
        yield LAYOUT.create_line(weapon.name, str(stock))


def _build_gauge_line(label: Value, stock: Stock, style: TextStyle | None = None) -> Line:
    return LAYOUT.create_line(label, Gauge(*stock, 6, style), f" {stock}")
