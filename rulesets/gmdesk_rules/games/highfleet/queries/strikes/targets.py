"""The targets of strikes, and the conditions for locking on a contact (HF-22, HF-39)."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.queries.locations import list_fleets_in_hex
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.rules.game_time import compute_round_number
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import Contact
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.strikes import ScoutingReport, Strike, StrikeStage


def find_target(world: World, address: str) -> Fleet | Strike | None:
    table, _, id = address.partition("/")
    return world[Strike].get(id) if table == Strike.table else world[Fleet].get(id)


def list_strike_audience(world: World, strike: Strike) -> list[str]:
    """Return the ids of the sides that are told what happens to `strike`: its own, if that is a player."""
    return [strike.side] if is_player(world, strike.side) else []


def list_interceptors(world: World, strike: Strike) -> list[Strike]:
    """Return the strikes that are currently attacking `strike`."""
    return world[Strike].where(quarry=strike.address, stage=StrikeStage.ATTACKING)


def is_hostile(fleet: Fleet, strike: Strike) -> bool:
    return fleet.side != strike.side or fleet.mutinous


def list_hostile_fleets_in_hex(world: World, strike: Strike) -> list[Fleet]:
    return [fleet for fleet in list_fleets_in_hex(world, strike.at) if is_hostile(fleet, strike)]


def find_active_contact(world: World, side: str, number: int | None) -> Contact | None:
    contact = world[Contact].get(f"{side}-{number}") if number else None
    return contact if contact and contact.lost is None else None


def is_recent_scouting(world: World, report: ScoutingReport) -> bool:
    """Return whether `report` dates from this round or the previous one."""
    return compute_round_number(report.dated) >= world.get_singleton(Clock).round - 1


def is_scouted(world: World, side: str, address: str) -> bool:
    return any(is_recent_scouting(world, report) for report in world[ScoutingReport].where(side=side, source=address))
