"""Efficiency, contentment, income and tribute (HP-17, HP-19)."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.hapesire.rules import raids
from gmdesk_rules.games.hapesire.state.calendar import SpaceCalendar
from gmdesk_rules.games.hapesire.state.catalogue import SpaceConstants
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation, Standing


def compute_efficiency(planet: Planet) -> int:
    """Return the WP of `planet` after the plunder penalty (HP-17)."""
    return max(planet.efficiency - raids.PLUNDERED_PENALTY * bool(planet.plundered), 0)


def compute_contentment(world: World, planet: Planet) -> int:
    """Return the contentment of `planet` after its own and its owner's penalties (HP-17)."""
    penalty = raids.PLUNDERED_PENALTY * bool(planet.plundered)
    if owner := world[Empire].get(planet.owner):
        penalty += raids.OUTRAGE_PENALTY * bool(owner.outrage) + raids.DISTRUST_PENALTY * bool(owner.distrust)
    return max(planet.contentment - penalty, 0)


def compute_income(world: World, planet: Planet, *, with_contentment: bool = True, share_percent: int = 100) -> int:
    """Return `share_percent` of the PR per turn of `planet`, scaled by contentment if `with_contentment` (HP-17)."""
    if not planet.population:
        return 0
    hundredths = (
        planet.pp * compute_efficiency(planet) * world.get_singleton(SpaceConstants).pp_yield
        + 100 * planet.other_income
    )
    return hundredths * (compute_contentment(world, planet) if with_contentment else 100) * share_percent // 100**3


def compute_tribute(world: World, relation: Relation) -> int:
    if relation.standing is not Standing.PROTECTORATE:
        return 0
    return compute_income(world, world[Planet][relation.planet], share_percent=relation.share)


def compute_revenue(world: World, empire: Empire) -> tuple[int, int]:
    """Return the PR per turn of `empire`: the income of its planets, and the tribute of its protectorates."""
    return (
        sum(compute_income(world, planet) for planet in world[Planet].where(owner=empire.id)),
        sum(compute_tribute(world, relation) for relation in world[Relation].where(empire=empire.id)),
    )


def compute_available_loot(world: World, planet: Planet) -> int:
    """Return the PR that can still be plundered from `planet` in this turn (HP-17)."""
    if world.get_singleton(SpaceCalendar).turn <= planet.bare_until:
        return 0
    return max(compute_income(world, planet, with_contentment=False) - planet.looted, 0)
