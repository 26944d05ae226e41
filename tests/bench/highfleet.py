"""High Fleet's share of a benchmark campaign: 200 ships in 40 fleets and 60 cities, times the scale."""

from fractions import Fraction
from itertools import count
from math import isqrt
from statistics import median
from time import process_time

from gmdesk_rules.engine.campaign.lifecycle import build_initial_tables, create_from_tables
from gmdesk_rules.engine.hexes import Hex, Leg
from gmdesk_rules.engine.loader import create_world
from gmdesk_rules.engine.state.changes import apply_changes
from gmdesk_rules.engine.state.core import Colour, Side
from gmdesk_rules.engine.state.fields import get_fields
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.state.arsenal import Element, RadarMode, ShipClass
from gmdesk_rules.games.highfleet.state.cities import City, CityType, Good
from gmdesk_rules.games.highfleet.state.commanders import Commander
from gmdesk_rules.games.highfleet.state.fleets import Fleet, FleetRole, Ship
from gmdesk_rules.games.highfleet.state.orders import FlyOrder, RefuelOrder
from gmdesk_rules.games.highfleet.state.settings import Clock, ClockStops, Doctrine, MapSettings

_PLAYER_COUNT = 4
_SHIPS_PER_FLEET = 5
_LARGE_FLEET_SHIP_COUNT = 500
_REPEAT_COUNT = 3
_CITY_SPACING = 3
# Columns between a demo and what is added to it, so that neither senses the other.
_DEMO_GAP_COLUMNS = 24
_ROUND_TRIP_ROUTES = ((Leg(2, 4), Leg(2, 10)), (Leg(2, 6), Leg(2, 12)))


def populate_world(world, scale):
    """Every fleet gets orders that fill most of a round, and that end in no stop."""
    colours = list(Colour)
    players = [world[Side].add(Side(name=f"Tarkhan {n + 1}", colour=colours[n])) for n in range(_PLAYER_COUNT)]
    enemy = world[Side].add(Side(name="Governor", player=False, colour=Colour.RED))
    for side in players:
        world[Commander].add(Commander(name=side.name, side=side.id, gold=10**7))
    cities = _add_cities(world, 60 * scale, enemy)
    for number in range(40 * scale):
        side = players[number // 4 % _PLAYER_COUNT] if number % 4 == 0 else enemy
        _add_fleet(world, number, side, cities[number].at)


def add_edge_cases(world):
    """One fleet of 500 ships."""
    fleet, designs = world[Fleet]["asel"], world[ShipClass].ids
    for number in range(_LARGE_FLEET_SHIP_COUNT):
        world[Ship].add(Ship(name=f"Host {number + 1}", fleet=fleet.id, ship_class=designs[number % len(designs)]))
    fleet.fuel = Fraction(build_squadron(world, fleet).tank_capacity)


def measure_timings(directory):
    """Yield the median time of a round. The two sizes alternate, so that the machine's load affects both equally."""
    numbers = count()
    for war, label in ((False, "all sensors"), (True, "all sensors and every alarm answered")):
        tables = {"usual": build_sensor_tables(1, war=war), "large": build_sensor_tables(10, war=war)}
        times = {"usual": [], "large": []}
        for size in ("usual", "usual", "large", "usual") * _REPEAT_COUNT:
            times[size].append(_measure_round_ms(create_from_tables(directory / str(next(numbers)), tables[size])))
        for size, durations in times.items():
            yield f"High Fleet: a 36-hour round with {label}, {size}", median(durations)


def build_sensor_tables(scale, *, war=True):
    """Return a campaign with every radar on and no clock stops. With `war`, the enemy responds to each alarm."""
    world = create_world(build_initial_tables("Round", ["highfleet"], seed="bench"))
    populate_world(world, scale)
    for number, fleet in enumerate(world[Fleet]):
        fleet.radar = RadarMode.GROUND if number % 3 else RadarMode.AIR
    for topic in get_fields(ClockStops):
        setattr(world.get_singleton(ClockStops), topic, False)
    if not war:
        doctrine = world.get_singleton(Doctrine)
        doctrine.responders = doctrine.missiles = doctrine.aircraft = 0
    return apply_changes(world.tables, world.list_changes())


def _measure_round_ms(campaign):
    """Return a round's CPU time, saving included. A strike group always stops the clock, so several runs add up."""
    start = process_time()
    while campaign.world.get_singleton(Clock).round == 1:
        campaign.execute_command("force run end")
    return (process_time() - start) * 1000


def _add_cities(world, city_count, owner):
    grid_width, types, goods = isqrt(city_count) + 1, list(CityType), list(world[Good])
    map_settings = world.get_singleton(MapSettings)
    first_column = map_settings.columns + _DEMO_GAP_COLUMNS if world[City].ids else 0
    map_settings.columns, map_settings.rows = (
        first_column + (grid_width + 1) * _CITY_SPACING,
        (grid_width + 1) * _CITY_SPACING,
    )
    return [
        world[City].add(
            City(
                name=f"City {number + 1}",
                at=Hex(first_column + number % grid_width * _CITY_SPACING, number // grid_width * _CITY_SPACING),
                type=types[number % len(types)],
                owner=owner.id,
                garrison=100 + number % 9 * 50,
                sells={good.id: good.price + number % 7 for good in goods[number % 2 :: 2]},
                buys={good.id: good.price * 4 // 5 for good in goods},
                next_demand=goods[number % len(goods)].id,
            )
        )
        for number in range(city_count)
    ]


def _add_fleet(world, number, side, position):
    role = FleetRole.SQUADRON if side.player else list(FleetRole)[1 + number % 4]
    fleet = world[Fleet].add(Fleet(name=f"Fleet {number + 1}", side=side.id, at=position, role=role))
    designs = world[ShipClass].ids
    ships = [
        world[Ship].add(
            Ship(
                name=f"Ship {number + 1}-{index + 1}",
                fleet=fleet.id,
                ship_class=designs[(number + 3 * index) % len(designs)],
                armour_lost={Element.HULL: 25} if index % 2 else {},
            )
        )
        for index in range(_SHIPS_PER_FLEET)
    ]
    fleet.fuel = Fraction(build_squadron(world, fleet, ships).tank_capacity)
    for route in _ROUND_TRIP_ROUTES:
        fleet.orders += [FlyOrder(route=list(route)), RefuelOrder()]
