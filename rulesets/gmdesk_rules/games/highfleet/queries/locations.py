"""Finding cities and fleets by position."""

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet


def find_city(world: World, position: Hex) -> City | None:
    return next(iter(world[City].where(at=position)), None)


def list_fleets_in_hex(world: World, position: Hex) -> list[Fleet]:
    return world[Fleet].where(at=position, parent=None)


def format_location(world: World, position: Hex) -> str:
    """Return the name of the city at `position`, or the coordinates if there is none."""
    city = find_city(world, position)
    return city.name if city else str(position)
