"""The overlays that can be switched on over the map."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import TextStyle, get_side_style
from gmdesk_rules.engine.views.panes import MapLayer, Ray, Shade
from gmdesk_rules.games.highfleet.queries.knowledge import is_recent, list_distinct_bearings, list_heard_intercepts
from gmdesk_rules.games.highfleet.queries.locations import list_fleets_in_hex
from gmdesk_rules.games.highfleet.queries.map_shading import shade_circle
from gmdesk_rules.games.highfleet.queries.sensors import compute_sensor_radii, create_city_node
from gmdesk_rules.games.highfleet.queries.sides import is_player, list_loyal_fleets
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.rules.battles import ALARM_RADIUS
from gmdesk_rules.games.highfleet.rules.radio import SHORT_RANGE_HEXES
from gmdesk_rules.games.highfleet.rules.sensors import HEXES_PER_RANGE_STEP, SensorNode, create_fleet_node
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.radio import Radiogram
from gmdesk_rules.games.highfleet.state.timers import Alarm

_MAX_SIGNAL_RAY_COUNT = 3


def build_master_layers(world: World) -> list[MapLayer]:
    list_fleets_at = partial(list_fleets_in_hex, world)
    players = [side.id for side in world[Side] if side.player]
    return [
        MapLayer(say("Alarm zones"), _cache_static_shades(lambda: _shade_alarm_zones(world[Alarm])), on=True),
        MapLayer(say("Where the enemy notices"), _cache_static_shades(partial(_shade_detection_zones, world))),
        MapLayer(say("Fuel range, at the cursor"), lambda cursor: _shade_fuel_range(world, list_fleets_at(cursor))),
        MapLayer(say("Sensors, at the cursor"), lambda cursor: _shade_sensor_coverage(world, list_fleets_at(cursor))),
        *_build_bearing_layers(world, players, on=False),
    ]


def build_side_layers(world: World, side: Side) -> list[MapLayer]:
    fleets = list_loyal_fleets(world, side.id)
    return [
        MapLayer(
            say("Alarm zones"), _cache_static_shades(lambda: _shade_alarm_zones(world[Alarm].where(side=side.id)))
        ),
        MapLayer(
            say("Fuel range, at the cursor"),
            lambda cursor: _shade_fuel_range(world, [fleet for fleet in fleets if fleet.at == cursor]),
        ),
        MapLayer(
            say("Sensors"), _cache_static_shades(lambda: _shade_sensor_coverage(world, fleets)), on=True, pictured=True
        ),
        *_build_bearing_layers(world, [side.id], on=True),
    ]


def _cache_static_shades(compute_shades: Callable[[], Mapping[Hex, Shade]]) -> Callable[[Hex], Mapping[Hex, Shade]]:
    """Return a layer function that ignores the cursor and calls `compute_shades` once, on first use."""
    get_shades = cache(compute_shades)
    return lambda cursor: get_shades()


def _shade_alarm_zones(alarms: Iterable[Alarm]) -> dict[Hex, Shade]:
    return {
        position: Shade("!", TextStyle.BAD) for alarm in alarms for position in alarm.at.iterate_within(ALARM_RADIUS)
    }


def _shade_detection_zones(world: World) -> dict[Hex, Shade]:
    ships = world[Ship].group_by("fleet")
    nodes = [create_city_node(world, city) for city in world[City]]
    nodes += [_create_sensor_node(world, fleet, ships.get(fleet.id, [])) for fleet in world[Fleet].where(parent=None)]
    shades: dict[Hex, Shade] = {}
    for node in nodes:
        shades |= shade_circle(node.position, node.detection_radius, Shade("∙", TextStyle.BAD))
    return shades


def _create_sensor_node(world: World, fleet: Fleet, ships: Iterable[Ship] | None = None) -> SensorNode:
    radii = compute_sensor_radii(world, build_squadron(world, fleet, ships).vessels)
    return create_fleet_node(fleet, radii, is_player=is_player(world, fleet.side))


def _shade_fuel_range(world: World, fleets: Iterable[Fleet]) -> dict[Hex, Shade]:
    shades: dict[Hex, Shade] = {}
    for fleet in fleets:
        shades |= shade_circle(fleet.at, build_squadron(world, fleet).range_hexes or 0, Shade("+", TextStyle.GOOD))
    return shades


def _shade_sensor_coverage(world: World, fleets: Iterable[Fleet]) -> dict[Hex, Shade]:
    """Shade the radar and infrared coverage of `fleets`. ELINT has no fixed range: it depends on the emitting radar."""
    nodes = [_create_sensor_node(world, fleet) for fleet in fleets]
    shades: dict[Hex, Shade] = {}
    for node in nodes:
        shades |= shade_circle(node.position, node.radar_radius, Shade("·", get_side_style(world, node.side)))
    for node in nodes:
        shades |= shade_circle(node.position, node.infrared_radius, Shade("°", get_side_style(world, node.side)))
    return shades


def _build_bearing_layers(world: World, sides: list[str], *, on: bool) -> Iterator[MapLayer]:
    for title, build_rays in ((say("ELINT bearings"), _build_elint_rays), (say("Radio bearings"), _build_radio_rays)):
        yield MapLayer(title, rays=cache(partial(build_rays, world, sides)), on=on, pictured=True)


def _build_elint_rays(world: World, sides: list[str]) -> list[Ray]:
    active_bearings = [
        bearing for side in sides for bearing in list_distinct_bearings(world, side) if bearing.lost is None
    ]
    return [
        Ray(bearing.origin, bearing.hour, bearing.step * HEXES_PER_RANGE_STEP, TextStyle.BAD, f"E{bearing.number}")
        for bearing in active_bearings
    ]


def _build_radio_rays(world: World, sides: list[str]) -> list[Ray]:
    rays = []
    for intercept in (
        intercept for side in sides for intercept in list_heard_intercepts(world, side)[-_MAX_SIGNAL_RAY_COUNT:]
    ):
        if intercept.heard_at and intercept.bearing and is_recent(world, intercept.taken):
            label = say("{frequency} MHz", frequency=world[Radiogram][intercept.radiogram].frequency)
            rays.append(Ray(intercept.heard_at, intercept.bearing, SHORT_RANGE_HEXES, TextStyle.BLUE, label))
    return rays
