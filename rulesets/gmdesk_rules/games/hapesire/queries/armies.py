"""The armies on a planet: defenders, invaders and the invaders' control (HP-15)."""

from collections import Counter
from collections.abc import Iterable, Mapping

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.hapesire.queries.empires import find_protectorate
from gmdesk_rules.games.hapesire.rules import ground
from gmdesk_rules.games.hapesire.state.catalogue import TroopType
from gmdesk_rules.games.hapesire.state.forces import Armada, Army
from gmdesk_rules.games.hapesire.state.planets import Planet


def build_troop_counts(world: World, contingents: Iterable[Mapping[str, int]]) -> ground.TroopCounts:
    """Return the sum of `contingents`, each of which maps troop type ids to unit counts."""
    units: Counter[str] = sum(map(Counter, contingents), Counter())
    return [(world[TroopType][id], count) for id, count in units.items()]


def list_present_armies(world: World, planet_id: str) -> list[Army]:
    return [army for army in world[Army].where(at=planet_id) if army.is_present]


def list_defending_contingents(world: World, planet: Planet) -> list[dict[str, int]]:
    """Return the garrison of `planet` and the unit counts of its owner's armies there."""
    return [
        planet.garrison,
        *(army.units for army in list_present_armies(world, planet.id) if army.empire == planet.owner),
    ]


def count_defenders(world: World, planet: Planet) -> int:
    return sum(sum(units.values()) for units in list_defending_contingents(world, planet))


def list_observers(world: World, planet: Planet) -> list[str]:
    """Return the empires that learn of an attack on `planet`: its owner, its protector, and those with troops on it."""
    relation = find_protectorate(world, planet.id)
    landed = [army.empire for army in list_present_armies(world, planet.id) if any(army.units.values())]
    return [empire for empire in (planet.owner, relation.empire if relation else None, *landed) if empire]


def list_foreign_armies(world: World, planet: Planet) -> list[Army]:
    """Return the armies on `planet` that have units and do not defend it."""
    return [
        army
        for army in list_present_armies(world, planet.id)
        if army.empire != planet.owner and any(army.units.values())
    ]


def list_invaders(world: World, planet: Planet) -> list[Army]:
    """Return the armies that have invaded `planet` and are still on it, the latest last."""
    ids = dict.fromkeys(filter(None, [*planet.earlier_invaders, planet.invader]))
    foreign = {army.id: army for army in list_foreign_armies(world, planet)} if ids else {}
    return [foreign[id] for id in ids if id in foreign]


def list_invading_armies(world: World, planet: Planet) -> list[Army]:
    """Return the invaders of `planet`, with the other armies that their empires have on it."""
    empires = {army.empire for army in list_invaders(world, planet)}
    return [army for army in list_foreign_armies(world, planet) if army.empire in empires]


def count_fallen_defenders(world: World, planet: Planet) -> int:
    """Return the number of defenders lost to all invaders since the defence was at full strength (HP-15)."""
    is_restored = planet.full_defence and count_defenders(world, planet) >= planet.full_defence
    return 0 if is_restored else planet.fallen


def compute_invader_control(world: World, planet: Planet) -> int:
    """Return the percentage of `planet` that its invaders control."""
    if not list_invaders(world, planet):
        return 0
    return ground.compute_control_percent(count_fallen_defenders(world, planet), count_defenders(world, planet))


def list_available_invaders(world: World) -> Iterable[Army]:
    """Return the armies that are on another owner's planet and can still fight in this slot."""
    armies = world[Army].where(busy=False, wait=0)
    return (
        army
        for army in armies
        if army.is_present and any(army.units.values()) and world[Planet][army.at].owner != army.empire
    )


def list_enemy_armies(world: World, force: Army | Armada) -> list[Army]:
    """Return the armies that are present at the planet of `force` and do not belong to its empire."""
    armies = list_present_armies(world, force.at) if force.at else []
    return [army for army in armies if army.empire != force.empire]
