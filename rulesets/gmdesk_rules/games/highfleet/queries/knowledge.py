"""A side's knowledge of the map. All that a player is shown about other sides comes from these queries."""

from collections.abc import Callable
from functools import cache, partial

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.queries.locations import find_city, format_location
from gmdesk_rules.games.highfleet.queries.sides import list_loyal_fleets
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import Bearing, HubList, KnownCity, SensorTrack
from gmdesk_rules.games.highfleet.state.radio import Intercept, ReceptionState
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_ROUND

TRACK_RETENTION_MINUTES = 2 * MINUTES_PER_ROUND
"""How long a lost contact or bearing stays on a side's map."""


def build_known_city_id(side: str, position: Hex) -> str:
    return f"{side}.{position.column}-{position.row}"


def create_known_city(world: World, side: str, city: City) -> KnownCity:
    """Return an unsaved record of what `side` sees of `city` from inside it."""
    holder = world[Side].get_name(city.owner) if city.owner else ""
    return KnownCity(
        id=build_known_city_id(side, city.at), side=side, at=city.at, title=city.name, type=city.type, holder=holder
    )


def list_visible_cities(world: World, side: str) -> list[City]:
    """Return the cities that `side` owns or has a loyal fleet in, sorted by position."""
    visited = (find_city(world, position) for position in {fleet.at for fleet in list_loyal_fleets(world, side)})
    cities = {city.at: city for city in (*world[City].where(owner=side), *visited) if city}
    return [cities[position] for position in sorted(cities)]


def collect_known_cities(world: World, side: str) -> dict[Hex, KnownCity]:
    recorded = world[KnownCity].where(side=side)
    visible = [create_known_city(world, side, city) for city in list_visible_cities(world, side)]
    return dict(sorted({known_city.at: known_city for known_city in (*recorded, *visible)}.items()))


def create_location_formatter(world: World, side: Side | None) -> Callable[[Hex], str]:
    """Return a function that names a hex using only the cities known to `side`, or all cities if `side` is None."""
    if side is None:
        return cache(partial(format_location, world))
    titles = {position: known_city.title for position, known_city in collect_known_cities(world, side.id).items()}
    return lambda position: titles.get(position) or str(position)


def list_own_fleets(world: World, side: str) -> list[Fleet]:
    """Return the loyal fleets of `side`, including planned detachments, sorted by name."""
    return sorted(world[Fleet].where(side=side, mutinous=False), key=lambda fleet: fleet.name)


def list_tracks[T: SensorTrack](world: World, track_type: type[T], side: str) -> list[T]:
    """Return the tracks of `side`: the active ones first, then the most recently lost."""
    return sorted(
        world[track_type].where(side=side), key=lambda track: (track.lost is not None, -(track.lost or 0), track.number)
    )


def list_distinct_bearings(world: World, side: str) -> list[Bearing]:
    """Return the bearings of `side`, without the duplicates taken by several fleets in one hex."""
    distinct: dict[tuple[str, Hex, int | None], Bearing] = {}
    for bearing in list_tracks(world, Bearing, side):
        distinct.setdefault((bearing.source, bearing.origin, bearing.lost), bearing)
    return list(distinct.values())


def is_recent(world: World, time: int) -> bool:
    return world.get_singleton(Clock).now - time <= TRACK_RETENTION_MINUTES


def list_recent_hub_lists(world: World, side: str) -> list[HubList]:
    return [hub_list for hub_list in world[HubList].where(side=side) if is_recent(world, hub_list.dated)]


def list_heard_intercepts(world: World, side: str) -> list[Intercept]:
    heard = world[Intercept].where(side=side, state=ReceptionState.HEARD)
    return sorted(heard, key=lambda intercept: (intercept.taken, intercept.listener))
