"""Good Overlords' part of the benchmark campaigns."""

from statistics import median
from time import perf_counter

from gmdesk_rules.engine.campaign.lifecycle import build_initial_tables, create_from_tables
from gmdesk_rules.engine.loader import create_world
from gmdesk_rules.engine.state.changes import apply_changes
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.games.overlords.procedures.stores import ensure_store
from gmdesk_rules.games.overlords.state.abilities import Skill, Stat
from gmdesk_rules.games.overlords.state.catalogue import Material, Product, Technology
from gmdesk_rules.games.overlords.state.characters import Character, Pool
from gmdesk_rules.games.overlords.state.encounters import CombatOrder, Encounter, Fighter, OrderType
from gmdesk_rules.games.overlords.state.facilities import Laboratory, RitualCircle, Tool
from gmdesk_rules.games.overlords.state.projects import Production, Research

SIDE_COUNT = 3
CHARACTERS_PER_GROUP = 10
FIGHTER_COUNT = 200
TIMED_TURN_COUNT = 5


def populate_world(world, scale):
    """Add 30 characters and 12 projects for each unit of scale."""
    for index in range(SIDE_COUNT):
        side = world[Side].add(Side(name=f"Overlord {index + 1}")).id
        store = ensure_store(world, side)
        store.souls = 100_000 * scale
        store.resources = dict.fromkeys(world[Material].ids[index::2], 5)
        for group_index in range(scale):
            _add_character_group(world, side, index * scale + group_index)


def add_edge_cases(world):
    """Add 2,000 characters to one side."""
    for index in range(2000):
        _add_character(world, world[Side].ids[-1], 10_000 + index)


def measure_timings(directory):
    """Time a whole saved turn in which each of 200 armed fighters attacks."""
    world = create_world(build_initial_tables("Bench", ["overlords"], seed="bench"))
    sides = [world[Side].add(Side(name=name)).id for name in ("North", "South")]
    encounter = world[Encounter].add(Encounter(name="Melee")).id
    fighters = [_add_fighter(world, encounter, sides[index % 2], index) for index in range(FIGHTER_COUNT)]
    for index, fighter in enumerate(fighters):
        order_type = OrderType.DUEL if index % 4 < 2 else OrderType.SHOOT
        world[CombatOrder].add(CombatOrder(id=fighter, who=fighter, deed=order_type, targets=[fighters[index ^ 1]]))
    campaign = create_from_tables(directory / "overlords-turn", apply_changes(world.tables, world.list_changes()))
    durations_ms = []
    for _ in range(TIMED_TURN_COUNT):
        start = perf_counter()
        campaign.execute_command("fight")
        durations_ms.append(1000 * (perf_counter() - start))
    yield f"Good Overlords: a turn of {FIGHTER_COUNT} fighters", median(durations_ms)


def _add_fighter(world, encounter, side, index):
    """Add a fighter with enough Toughness to be standing in the last timed turn."""
    character = Character(
        name=f"Fighter {index + 1}",
        side=side,
        stats={Stat.MIGHT: 8, Stat.MOBILITY: 8 + index % 3, Stat.TOUGHNESS: 21},
        skills={Skill.DUEL: 10 + index % 5, Skill.SNIPER: 10, Skill.DEFENCE: 19},
        gear=["boarding-axe" if index % 4 < 2 else "carbine", "flak-vest"],
    )
    world[Character].add(character)
    return world[Fighter].add(Fighter(name=character.name, unit=character.address, encounter=encounter, x=index)).id


def _add_character_group(world, side, index):
    character_ids = [
        _add_character(world, side, index * CHARACTERS_PER_GROUP + offset) for offset in range(CHARACTERS_PER_GROUP)
    ]
    tool = world[Tool].add(Tool(name=f"Forge {index + 1}", side=side, rating=12, power=10, size=8)).id
    laboratory = world[Laboratory].add(Laboratory(name=f"Tower {index + 1}", side=side, rating=16, size=3)).id
    world[RitualCircle].add(RitualCircle(name=f"Ring {index + 1}", side=side, quality=12, size=5))
    for offset, engineer in enumerate(character_ids[:3]):
        product = _get_cyclic_entity(world[Product], index + offset)
        name = f"{product.name} {index + 1}"
        world[Production].add(
            Production(name=name, side=side, product=product.id, count=50, engineer=engineer, tool=tool)
        )
    technology = _get_cyclic_entity(world[Technology], index)
    world[Research].add(
        Research(
            name=f"{technology.name} {index + 1}",
            side=side,
            technology=technology.id,
            lead=character_ids[3],
            assistants=character_ids[4:6],
            laboratory=laboratory,
        )
    )


def _add_character(world, side, index):
    character = Character(
        name=f"Minion {index + 1}",
        side=side,
        budget=10_000,
        body_size=1 + index % 3,
        stats={stat: (index + 5 * offset) % 20 for offset, stat in enumerate(Stat)},
        skills={skill: (index + 7 * offset) % 22 for offset, skill in enumerate(Skill) if (index + offset) % 3 == 0},
        lost={Pool.BODY: index % 5},
    )
    return world[Character].add(character).id


def _get_cyclic_entity(table, index):
    return table[table.ids[index % len(table)]]
