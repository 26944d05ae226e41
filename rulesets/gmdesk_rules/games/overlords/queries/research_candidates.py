"""The technologies, laboratories and teams that the research wizard offers."""

from collections import Counter
from fractions import Fraction

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.overlords.queries.candidates import list_allies, list_available_facilities, rank_characters
from gmdesk_rules.games.overlords.queries.research import ResearchPlan
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.rules import research
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.catalogue import Technology
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.facilities import Laboratory
from gmdesk_rules.games.overlords.state.limits import MAX_TEAM_SIZE
from gmdesk_rules.games.overlords.state.projects import Production, Research

_MAX_COMPARED_LABORATORIES = 12


def is_laboratory_suitable(laboratory: Laboratory, technology: str) -> bool:
    return not laboratory.suits or technology in laboratory.suits


def count_projects_by_scientist(world: World) -> Counter[str]:
    """Return the number of unpaused research projects of each scientist, by id."""
    rows = (row for row in world[Research].saved_rows.values() if not row["paused"])
    return Counter(scientist for row in rows for scientist in {row["lead"], *row["assistants"]})


def list_free_scientists(world: World, candidates: list[str], max_count: int) -> list[str]:
    """Return the first `max_count` of `candidates` that have an unused stream of thought."""
    project_counts, rows = count_projects_by_scientist(world), world[Character].saved_rows
    return [id for id in candidates if project_counts[id] < rows[id]["streams"]][:max_count]


def list_suitable_laboratories(world: World, side: str | None, technology_id: str | None) -> list[Laboratory]:
    """Return the laboratories available to `side` that can research `technology_id`, or all of them if it is None."""
    return [
        laboratory
        for laboratory in list_available_facilities(world, Laboratory, side)
        if technology_id is None or is_laboratory_suitable(laboratory, technology_id)
    ]


def find_best_technology(world: World, lead: Character, side: str | None) -> str | None:
    """Return the id of a technology that `side` can research: one that its production awaits, or else the easiest for
    `lead`.
    """
    known_ids = set(get_store(world, side).technologies)
    unavailable_ids = known_ids | {project.technology for project in world[Research].where(side=side)}
    awaited_ids = _collect_awaited_technologies(world, side)

    def score_technology(technology: Technology) -> tuple[bool, bool, int]:
        is_open = technology.id not in unavailable_ids and known_ids.issuperset(technology.needs)
        return is_open, technology.id in awaited_ids, lead.get_modifier(technology.skill) - technology.difficulty

    best = max(world[Technology], key=score_technology, default=None)
    return best.id if best else None


def _collect_awaited_technologies(world: World, side: str | None) -> set[str]:
    """Return the ids of the technologies that the production of `side` awaits, with their transitive prerequisites."""
    awaited_ids: set[str] = set()
    frontier = {project.awaits for project in world[Production].where(side=side) if project.awaits}
    while frontier:
        awaited_ids |= frontier
        frontier = {prerequisite for id in frontier for prerequisite in world[Technology][id].needs} - awaited_ids
    return awaited_ids


def plan_with_best_team(
    world: World, side: str | None, lead_id: str, technology_id: str, laboratory: Laboratory
) -> ResearchPlan:
    """Return a plan whose assistants are the lead's free allies with the highest Performance.

    The other projects of `side` in `laboratory` may leave some of them without a seat.
    """
    ranked_ids = rank_characters(world, Stat.PERFORMANCE, list_allies(world, lead_id))
    max_assistant_count = min(research.count_seats(laboratory.size) - 1, MAX_TEAM_SIZE)
    project = Research(
        name=laboratory.name,
        side=side,
        technology=technology_id,
        lead=lead_id,
        assistants=list_free_scientists(world, ranked_ids, max_assistant_count),
        laboratory=laboratory.id,
    )
    return ResearchPlan(world, project)


def find_fastest_laboratory(world: World, side: str | None, lead_id: str, technology_id: str) -> str | None:
    def get_sort_key(laboratory: Laboratory) -> tuple[bool, Fraction]:
        phases = plan_with_best_team(world, side, lead_id, technology_id, laboratory).expected_phases
        return phases is None, phases or Fraction(0)

    laboratories = list_suitable_laboratories(world, side, technology_id)[:_MAX_COMPARED_LABORATORIES]
    best = min(laboratories, key=get_sort_key, default=None)
    return best.id if best else None
