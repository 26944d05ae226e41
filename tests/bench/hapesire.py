"""Hapesire's part of the benchmark campaigns, and its battles."""

from itertools import islice
from statistics import median
from time import perf_counter

from gmdesk_rules.engine.campaign.lifecycle import build_initial_tables, create_from_tables
from gmdesk_rules.engine.loader import create_world
from gmdesk_rules.engine.simulation.forecasts import iterate_forecasts
from gmdesk_rules.engine.simulation.scenarios import create_command_scenario
from gmdesk_rules.engine.state.changes import apply_changes
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.games.hapesire.state.catalogue import Civilisation, StarshipDesign
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Armada, Army
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation

EMPIRE_COUNT = 4
PLANETS_PER_EMPIRE = 15
ARMADAS_PER_EMPIRE = 10
LARGE_FLEET_SIZE = 500
BATTLE_COUNT = 7
FORECAST_FLEET_SIZE = 20
TRIAL_COUNT = 1000


def populate_world(world, scale):
    """Add 60 planets, 40 armadas of 5 ships and 20 armies for each unit of scale."""
    for number in range(EMPIRE_COUNT):
        name = f"Empire {number + 1}"
        side = world[Side].add(Side(name=name)).id
        empire = world[Empire].add(Empire(name=name, side=side, war=number, resources=1000 * scale)).id
        count = PLANETS_PER_EMPIRE * scale
        planets = [_add_planet(world, empire, number * count + index) for index in range(count)]
        for index, planet in enumerate(planets[: ARMADAS_PER_EMPIRE * scale]):
            tag = f"{number + 1}-{index + 1}"
            world[Armada].add(
                Armada(name=f"Armada {tag}", empire=empire, at=planet, ships=_build_ship_counts(world, 5, index))
            )
            if index % 2:
                world[Army].add(Army(name=f"Army {tag}", empire=empire, at=planet, units={"standard": 6, "strong": 2}))


def add_edge_cases(world):
    """Every armada has 500 ships."""
    for index, armada in enumerate(world[Armada]):
        armada.ships = _build_ship_counts(world, LARGE_FLEET_SIZE, index)


def measure_timings(directory):
    yield f"Hapesire: a battle of {LARGE_FLEET_SIZE} ships a side", _measure_large_battle_ms(directory)
    # The budget for all trials is ten times the baseline start-up time, and each row is compared with one.
    yield (
        f"Hapesire: a forecast of {FORECAST_FLEET_SIZE} a side, a tenth of {TRIAL_COUNT:,} trials",
        _measure_forecast_ms() / 10,
    )


def _measure_forecast_ms():
    """Each side has ships of all 13 designs, which is the slowest mix."""
    world = create_world(build_initial_tables("Forecast", ["hapesire"], seed="bench"))
    populate_world(world, 1)
    for name, empire in (("Attack", "empire-1"), ("Defence", "empire-2")):
        world[Armada].add(Armada(name=name, empire=empire, ships=_build_ship_counts(world, FORECAST_FLEET_SIZE, 0)))
    trials = iterate_forecasts(
        world.create_fork(world.list_changes()), create_command_scenario(["clash Attack Defence whole"])
    )
    start = perf_counter()
    next(islice(trials, TRIAL_COUNT - 1, None))
    return (perf_counter() - start) * 1000


def _measure_large_battle_ms(directory):
    """A whole battle, with long-range fire, saved to disk. Each run uses new armadas."""
    world = create_world(build_initial_tables("Great battle", ["hapesire"], seed="bench"))
    populate_world(world, 1)
    for number in range(BATTLE_COUNT):
        for role, empire in (("Attack", "empire-1"), ("Defence", "empire-2")):
            world[Armada].add(
                Armada(name=f"{role}{number}", empire=empire, ships=_build_ship_counts(world, LARGE_FLEET_SIZE, number))
            )
    campaign = create_from_tables(directory / "great-battle", apply_changes(world.tables, world.list_changes()))
    durations_ms = []
    for number in range(BATTLE_COUNT):
        start = perf_counter()
        campaign.execute_command(f"clash Attack{number} Defence{number} barrage whole")
        durations_ms.append((perf_counter() - start) * 1000)
    return median(durations_ms)


def _add_planet(world, empire, number):
    """Every third planet is a protectorate, and the others are owned."""
    levels = world[Civilisation].ids
    planet = Planet(name=f"World {number + 1}", x=number % 25, y=number // 25, garrison={"standard": 1 + number % 9})
    world[Planet].add(planet)
    if number % 3:
        planet.owner = empire
    else:
        planet.civilisation = levels[number % len(levels)]
        world[Relation].add(Relation(planet=planet.id, empire=empire, share=25, turns=number % 8))
    return planet.id


def _build_ship_counts(world, count, offset):
    designs = world[StarshipDesign].ids
    design_ids = [designs[(offset + index) % len(designs)] for index in range(count)]
    return {design: design_ids.count(design) for design in dict.fromkeys(design_ids)}
