"""A crowded tactical board, 30 ships and 100 salvos, and a small battle for the proposals to play out."""

from fractions import Fraction

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Colour, Side
from gmdesk_rules.games.highfleet.actions.tactical.battles import OpenBattle
from gmdesk_rules.games.highfleet.queries.tactical.board import BattleBoard, find_shown_battle
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.tactical.battles import Salvo

_SHIP_CLASS_IDS = ("negev", "pollux", "burevestnik", "khamsin", "shtil", "jackal")


def open_battle(world, ships_per_side):
    """Add two sides with a fleet each to a world, and open the board for them."""
    fleets = []
    for name, colour, player in (("Vanguard", Colour.CYAN, True), ("Wardens", Colour.RED, False)):
        side = world[Side].add(Side(name=name, colour=colour, player=player))
        fleet = world[Fleet].add(Fleet(name=name, side=side.id, at=Hex(1, 1), fuel=Fraction(300 * ships_per_side)))
        for number in range(ships_per_side):
            design = _SHIP_CLASS_IDS[number % len(_SHIP_CLASS_IDS)]
            world[Ship].add(Ship(name=f"{name} {number + 1}", fleet=fleet.id, ship_class=design))
        fleets.append(fleet.id)
    Act(world, narrating=False).run_action(OpenBattle(fleets=fleets[:1], enemies=fleets[1:]))


def crowd_board(world):
    """Like a game's `populate_world`, but it blocks the world clock, so call it on a campaign of its own or last."""
    open_battle(world, 15)
    board = BattleBoard(world, find_shown_battle(world))
    columns, rows = range(board.battle.columns), range(board.battle.rows)
    free_hexes = [
        position for row in rows for column in columns if not board.list_ships_in_hexes([position := Hex(column, row)])
    ]
    for number, position in enumerate(free_hexes[len(free_hexes) // 2 - 50 :][:100]):
        combatant = board.units[number % len(board.units)].combatant
        salvo_fields = {"shooter": combatant.name, "weapon": "AK-100", "damage": 56, "speed": 5}
        world[Salvo].add(
            Salvo(
                battle=combatant.battle,
                side=combatant.side,
                camp=combatant.camp,
                origin=position,
                hour=combatant.aim,
                **salvo_fields,
            )
        )
