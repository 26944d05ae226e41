"""The chapters of a side's report that describe a battle."""

from collections.abc import Iterator, Sequence

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.report import Chapter
from gmdesk_rules.games.highfleet.messages.tactical import (
    describe_battle,
    describe_projectiles,
    describe_retreat,
    format_public_name,
)
from gmdesk_rules.games.highfleet.queries.tactical.armament import list_missile_racks
from gmdesk_rules.games.highfleet.queries.tactical.board import BattleBoard, BoardShip
from gmdesk_rules.games.highfleet.rules.tactical.gunnery import compute_salvo_damage, list_exposed_elements
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle, BattleMissile, Salvo


def build_board_chapters(world: World, battle: Battle, side: Side) -> Iterator[Chapter]:
    board = BattleBoard(world, battle)
    own = [unit for unit in board.units if board.is_own_ship(unit, side.id)]
    yield Chapter(describe_battle(battle), [_describe_public_state(unit) for unit in board.units])
    yield Chapter(say("In flight"), [describe_projectiles(projectiles) for projectiles in _group_projectiles(board)])
    yield Chapter(say("At your command"), [_describe_own_resources(world, unit) for unit in own])


def _group_projectiles(board: BattleBoard) -> list[Sequence[Salvo | BattleMissile]]:
    """Group the salvos by shooter, weapon, bearing and damage. Each missile is a group of its own."""
    groups: dict[tuple[str, str, int, int], list[Salvo]] = {}
    for salvo in board.salvos.values():
        groups.setdefault((salvo.shooter, salvo.weapon, salvo.hour, salvo.damage), []).append(salvo)
    return [*groups.values(), *([missile] for missile in board.missiles.values())]


def _describe_public_state(unit: BoardShip) -> Value:
    combatant, vessel = unit.combatant, unit.vessel
    facts: list[Value] = [say("facing {hour}", hour=combatant.facing)] if unit.size > 1 else []
    facts += [
        say("{guns} at {hour}", guns=battery.name, hour=hour)
        for battery, hour in zip(unit.batteries, combatant.bearings, strict=False)
    ]
    facts += [say("on fire")] * bool(combatant.blaze.burning) + [describe_retreat(unit)] * bool(combatant.retreating)
    return say(
        "{ship} at {hex}: {facts}; armour {armour}, hull {hull}; open: {open}.",
        ship=format_public_name(unit),
        hex=str(combatant.at),
        facts=facts or say("unarmed"),
        armour=str(vessel.get_armour(Element.HULL)),
        hull=str(vessel.get_durability(Element.HULL)),
        open=list_exposed_elements(vessel),
    )


def _describe_own_resources(world: World, unit: BoardShip) -> Value:
    combatant = unit.combatant
    resources: list[Value] = [
        say(
            "{guns} (damage {damage}, price {price}, traverse {turn}, speed {speed})",
            guns=battery.name,
            damage=compute_salvo_damage(battery, unit.vessel),
            price=battery.point_cost,
            turn=unit.get_remaining_traverse(mount),
            speed=battery.speed,
        )
        for mount, battery in enumerate(unit.batteries)
    ]
    resources += [f"{weapon.name} {stock}" for weapon, stock in list_missile_racks(world, unit.vessel)]
    resources.append(say("extinguishers {count}", count=combatant.extinguishers))
    if combatant.blaze.burning:
        resources.append(
            say("{burning} t burning of {greatest}", burning=combatant.blaze.burning, greatest=combatant.blaze.greatest)
        )
    return say(
        "{name} is {ship}: move {hexes}, artillery points {points}; {stores}.",
        name=unit.name,
        ship=unit.vessel.ship.name,
        hexes=unit.remaining_movement,
        points=unit.remaining_artillery_points,
        stores=resources,
    )
