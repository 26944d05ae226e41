"""A side's commander, gold and fleets, and the audience of a fleet's events (HF-08, HF-48)."""

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.queries.locations import list_fleets_in_hex
from gmdesk_rules.games.highfleet.state.commanders import Commander, CommanderClass
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.settings import Clock


def is_player(world: World, side: str) -> bool:
    return world[Side][side].player


def list_fleet_audience(world: World, fleet: Fleet) -> list[str]:
    """Return the ids of the sides that are told what happens to `fleet`: its own, if it is a player's loyal fleet."""
    return [fleet.side] if is_player(world, fleet.side) and not fleet.mutinous else []


def find_commander(world: World, side: str) -> Commander | None:
    return next(iter(world[Commander].where(side=side)), None)


def find_commander_class(world: World, side: str) -> CommanderClass | None:
    commander = find_commander(world, side)
    return world[CommanderClass].get(commander.commander_class) if commander else None


def get_available_gold(world: World, side: str) -> int | None:
    """Return the gold of `side`, or None for a non-player faction without a commander, which is never charged."""
    if commander := find_commander(world, side):
        return commander.gold
    return 0 if is_player(world, side) else None


def list_loyal_fleets(world: World, side: str) -> list[Fleet]:
    return [fleet for fleet in world[Fleet].where(side=side, parent=None) if not fleet.mutinous]


def find_flagship_fleet(world: World, side: str) -> Fleet | None:
    commander = find_commander(world, side)
    flagship = world[Ship].get(commander.flagship) if commander else None
    return world[Fleet][flagship.fleet] if flagship else None


def can_receive_orders(world: World, fleet: Fleet) -> bool:
    """Return whether `fleet` has the flagship, heard its side's radiogram this round, or has a courier in its hex.

    A courier is any other loyal fleet of the side. If the side has no flagship, all its fleets receive orders.
    """
    flagship_fleet, fleet = find_flagship_fleet(world, fleet.side), world[Fleet].get(fleet.parent) or fleet
    if flagship_fleet is None or flagship_fleet.id == fleet.id or fleet.briefed_in == world.get_singleton(Clock).round:
        return True
    fleets_in_hex = list_fleets_in_hex(world, fleet.at)
    return any(other.id != fleet.id and other.side == fleet.side and not other.mutinous for other in fleets_in_hex)
