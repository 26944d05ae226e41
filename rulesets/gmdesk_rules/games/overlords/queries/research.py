"""The derived values of a research project, from the current sheets and laboratories."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from math import prod

from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, format_exact_chance, format_percent, say, say_plural
from gmdesk_rules.games.overlords.queries.checks import (
    PlannedCheck,
    filter_nonzero_terms,
    format_terms,
    list_ability_terms,
    list_team_members,
)
from gmdesk_rules.games.overlords.queries.phase_estimates import build_phases_step
from gmdesk_rules.games.overlords.rules import allocation, checks, equipment, forecasts, research
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.catalogue import Technology
from gmdesk_rules.games.overlords.state.characters import Character, Fate
from gmdesk_rules.games.overlords.state.facilities import Laboratory
from gmdesk_rules.games.overlords.state.projects import Research
from gmdesk_rules.games.overlords.state.settings import HouseRules, ResearchCheckRule


def find_research_halt_reason(world: World, project: Research) -> Message | None:
    """Return the reason why phases skip `project`, or None if it is running."""
    if project.paused:
        return say("paused")
    return None if world[Character][project.lead].fate is Fate.ALIVE else say("no hands")


def _list_living_assistants(world: World, project: Research) -> list[Character]:
    return [
        scientist for scientist in list_team_members(world, project.lead, project.assistants)[1:] if scientist.is_alive
    ]


def _count_allocated_seats(world: World, project: Research, laboratory: Laboratory) -> int:
    """Return the seats of `project` among the side's projects in `laboratory`.

    A project that is not saved yet comes last.
    """
    projects = {
        other.id: other
        for other in world[Research].where(laboratory=laboratory.id, side=project.side)
        if not find_research_halt_reason(world, other)
    }
    projects[project.id] = project
    team_sizes = [1 + len(_list_living_assistants(world, other)) for other in projects.values()]
    return dict(
        zip(projects, allocation.allocate_seats(research.count_seats(laboratory.size), team_sizes), strict=True)
    )[project.id]


class ResearchPlan:
    """The derived values of a research project, which need not be saved yet."""

    def __init__(self, world: World, project: Research) -> None:
        self._rule = world.get_singleton(HouseRules).research_check
        self.project = project
        self.technology = world[Technology][project.technology]
        self.laboratory = world[Laboratory][project.laboratory]
        self.lead, *self.assistants = list_team_members(world, project.lead, project.assistants)
        self._living_assistants = _list_living_assistants(world, project)
        self.seated_scientists = research.select_seated_scientists(
            self.lead, self._living_assistants, _count_allocated_seats(world, project, self.laboratory)
        )
        self.points_per_success = research.compute_research_points(self.seated_scientists)
        self.required_work = equipment.compute_required_work(self.technology.pool, self.laboratory)

    @cached_property
    def phase_checks(self) -> list[PlannedCheck]:
        """The checks of one phase. All must succeed."""
        base = self.technology.difficulty
        shortfall_term = ModifierTerm(
            say("laboratory lacks"), equipment.compute_rating_shortfall(self.laboratory, base)
        )
        difficulty = [ModifierTerm(say("technology"), base), *filter_nonzero_terms(shortfall_term)]
        skill = list_ability_terms(self.lead, self.technology.skill)
        complexity = list_ability_terms(self.lead, Stat.COMPLEXITY)
        if self._rule is ResearchCheckRule.BOTH:
            return [PlannedCheck(self.lead, bonus, difficulty, "OV-28") for bonus in (skill, complexity)]
        mean = research.compute_mean_bonus(checks.sum_terms(skill), checks.sum_terms(complexity))
        source = say("mean ({terms})", terms=format_terms([*skill, *complexity]))
        return [PlannedCheck(self.lead, [ModifierTerm(source, mean)], difficulty, "OV-28")]

    @property
    def chance(self) -> Fraction:
        return prod((planned_check.chance for planned_check in self.phase_checks), start=Fraction(1))

    @property
    def remaining_successes(self) -> int:
        return forecasts.count_required_successes(
            self.required_work - self.project.progress, max(1, self.points_per_success)
        )

    @property
    def expected_phases(self) -> Fraction | None:
        return (
            forecasts.estimate_phases_without_setbacks(self.remaining_successes, self.chance)
            if self.points_per_success
            else None
        )

    def build_chance_step(self) -> CalculationStep:
        working = [
            say("{bonus}: {chance}", bonus=format_terms(check.bonus), chance=format_percent(check.chance))
            for check in self.phase_checks
        ]
        return CalculationStep(say("Chance"), format_exact_chance(self.chance), working, "OV-28")

    def build_points_step(self) -> CalculationStep:
        working = [
            say("{name} {points}", name=scientist.name, points=research.compute_performance(scientist))
            for scientist in self.seated_scientists
        ]
        return CalculationStep(say("Points gained"), self.points_per_success, working, "OV-28")

    def list_steps(self) -> Iterator[CalculationStep]:
        yield self.build_chance_step()
        yield build_phases_step(self.expected_phases, self.remaining_successes)
        yield self.phase_checks[0].build_difficulty_step()
        yield self.build_points_step()
        required_working = say(
            "pool {pool} × breadth {breadth}", pool=self.technology.pool, breadth=self.laboratory.breadth
        )
        yield CalculationStep(say("Points needed"), self.required_work, required_working, "OV-25")
        seated_ids = {scientist.id for scientist in self.seated_scientists}
        if unseated_names := [
            member.name for member in (self.lead, *self._living_assistants) if member.id not in seated_ids
        ]:
            seat_working = say_plural(
                "the laboratory has {n} seat",
                "the laboratory has {n} seats",
                research.count_seats(self.laboratory.size),
            )
            yield CalculationStep(say("No seat for"), unseated_names, seat_working, "OV-28")
