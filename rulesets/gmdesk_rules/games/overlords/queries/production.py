"""The derived values of a production project, from the current sheets and tools."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, format_exact_chance, say, say_plural
from gmdesk_rules.games.overlords.queries.checks import PlannedCheck, list_ability_terms
from gmdesk_rules.games.overlords.queries.designs import Blueprint
from gmdesk_rules.games.overlords.queries.phase_estimates import build_phases_step
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.rules import allocation, equipment, forecasts, production, scale, sizes
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.state.abilities import Skill, Stat
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.characters import Character, Fate
from gmdesk_rules.games.overlords.state.facilities import Tool
from gmdesk_rules.games.overlords.state.projects import PowerStat, Production
from gmdesk_rules.games.overlords.state.settings import HouseRules
from gmdesk_rules.games.overlords.state.stores import ResourceStore


def find_production_halt_reason(world: World, project: Production) -> Message | None:
    """Return the reason why phases skip `project`, or None if it is running."""
    if project.paused:
        return say("paused")
    if project.awaits and project.awaits not in get_store(world, project.side).technologies:
        return say("waits")
    return None if world[Character][project.engineer].fate is Fate.ALIVE else say("no hands")


def list_running_productions(world: World, **filters: str | None) -> list[Production]:
    return [
        project for project in world[Production].where(**filters) if find_production_halt_reason(world, project) is None
    ]


def build_plant_check(world: World, engineer: Character, projects: Sequence[Production]) -> PlannedCheck | None:
    """Return the check that keeps the lines of `engineer` working, or None if it cannot fail (OV-26).

    The Heart needs no check.
    """
    tools = [world[Tool][id] for id in dict.fromkeys(project.tool for project in projects)]
    size = sum((tool.size for tool in tools if not tool.heart), Fraction(0))
    if not size:
        return None
    difficulty = sizes.compute_size_difficulty(size, world.get_singleton(HouseRules).size_difficulty)
    lines_term = ModifierTerm(say("lines (size {size})", size=size), difficulty)
    planned_check = PlannedCheck(engineer, list_ability_terms(engineer, Skill.PRODUCTION), [lines_term], "OV-26")
    return planned_check if planned_check.chance < 1 else None


class ProductionPlan:
    """The derived values of a production project, which need not be saved yet."""

    def __init__(self, world: World, project: Production) -> None:
        self._world = world
        self.project = project
        self.product = world[Product][project.product]
        self.engineer = world[Character][project.engineer]
        self.tool = world[Tool][project.tool]
        self.blueprint = Blueprint(world, self.product)
        self.materials = self.blueprint.materials
        self.skill = project.skill or production.SKILL_BY_CRAFT[self.product.craft]
        self.unit_price = self.blueprint.price
        self.required_work = max(1, equipment.compute_required_work(self.unit_price * project.count, self.tool))
        self.line_share = self._compute_line_share()

    @cached_property
    def work_check(self) -> PlannedCheck:
        difficulty = self.blueprint.list_difficulty_terms(
            equipment.compute_rating_shortfall(self.tool, self.blueprint.complexity)
        )
        return PlannedCheck(self.engineer, list_ability_terms(self.engineer, self.skill), difficulty, "OV-24")

    @cached_property
    def fitting_check(self) -> PlannedCheck | None:
        """The check that completes a project made in parts (OV-26)."""
        if self.project.parts == 1:
            return None
        difficulty = [
            ModifierTerm(say("product"), self.blueprint.complexity),
            ModifierTerm(say("parts"), self.project.parts),
        ]
        return PlannedCheck(self.engineer, list_ability_terms(self.engineer, Skill.PRODUCTION), difficulty, "OV-26")

    @cached_property
    def plant_check(self) -> PlannedCheck | None:
        return build_plant_check(
            self._world,
            self.engineer,
            [*list_running_productions(self._world, engineer=self.engineer.id), self.project],
        )

    @cached_property
    def work_per_phase(self) -> int:
        """The progress that a success adds and a failure subtracts."""
        return (
            self.required_work
            if self.tool.heart
            else production.compute_work_per_phase(self._power_term.amount, self.line_share)
        )

    @property
    def chance(self) -> Fraction:
        return self.work_check.chance

    @property
    def remaining_successes(self) -> int:
        return forecasts.count_required_successes(self.required_work - self.project.progress, self.work_per_phase)

    @cached_property
    def expected_working_phases(self) -> Fraction | None:
        """The expected number of phases until completion, if the plant is never idle."""
        completed_steps = (
            forecasts.count_required_successes(self.required_work, self.work_per_phase) - self.remaining_successes
        )
        return forecasts.estimate_phases_with_setbacks(completed_steps, self.remaining_successes, self.chance)

    @property
    def expected_phases(self) -> Fraction | None:
        """The expected number of phases until completion, without the remaking of spoilt parts."""
        plant_chance = self.plant_check.chance if self.plant_check else 1
        if (
            self.expected_working_phases is None
            or not plant_chance
            or (self.fitting_check and not self.fitting_check.chance)
        ):
            return None
        return self.expected_working_phases / plant_chance

    def compute_cost(self, store: ResourceStore) -> production.ProductionCost:
        resources = {} if self.tool.heart else store.resources
        return production.compute_cost(self.unit_price, self.project.count, self.materials, resources)

    def list_summary_steps(self) -> Iterator[CalculationStep]:
        yield self.work_check.build_chance_step()
        yield build_phases_step(self.expected_phases, self.remaining_successes)

    def list_detail_steps(self) -> Iterator[CalculationStep]:
        yield self.work_check.build_difficulty_step()
        yield self.work_check.build_bonus_step()
        yield self.build_work_step()
        required_working = say(
            "price {price} × {count} × breadth {breadth}",
            price=self.unit_price,
            count=self.project.count,
            breadth=self.tool.breadth,
        )
        yield CalculationStep(say("Work needed"), self.required_work, required_working, "OV-25")
        for label, planned_check in ((say("Plant runs"), self.plant_check), (say("Parts fit"), self.fitting_check)):
            if planned_check:
                working = say("{skill}: {contest}", skill=Skill.PRODUCTION, contest=planned_check.summary)
                yield CalculationStep(label, format_exact_chance(planned_check.chance), working, planned_check.rule)

    def build_work_step(self) -> CalculationStep:
        if self.tool.heart:
            return CalculationStep(say("Work a phase"), say("unlimited"), self.tool.name, "OV-27")
        source, modifier = self._power_term
        working = say(
            "{source} {value} × size {size}", source=source, value=scale.compute_value(modifier), size=self.line_share
        )
        return CalculationStep(say("Work a phase"), self.work_per_phase, working, "OV-24")

    def build_cost_step(self, store: ResourceStore) -> CalculationStep:
        production_cost = self.compute_cost(store)
        reason: Value = say("all materials at hand")
        if self.tool.heart or not self.materials:
            reason = say("the full price")
        elif production_cost.missing_materials:
            reason = say(
                "in place of {materials}", materials=[material.name for material in production_cost.missing_materials]
            )
        working = say("{reason}; {souls} in store", reason=reason, souls=store.souls)
        return CalculationStep(say("Cost"), format_souls(production_cost.souls), working, "OV-27")

    def _compute_line_share(self) -> Fraction:
        """Return this project's share of the tool's size, which is split among the side's projects on that tool."""
        world, project = self._world, self.project
        others = [
            other
            for other in list_running_productions(world, tool=self.tool.id, side=project.side)
            if other.id != project.id
        ]
        products = [(Blueprint(world, world[Product][other.product]).size, other) for other in (project, *others)]
        requested_sizes = [
            production.compute_usable_line_size(self.tool.size, size, other.count, other.parts)
            for size, other in products
        ]
        return allocation.allocate_line_size(self.tool.size, requested_sizes)[0]

    @cached_property
    def _power_term(self) -> ModifierTerm:
        """The modifier from which the work per phase is computed, with its source."""
        if self.project.source is None and self.tool.power is not None:
            return ModifierTerm(say("the tool's power"), self.tool.power)
        stats = [Stat(power) for power in PowerStat if self.project.source in (None, power)]
        best = max(stats, key=self.engineer.get_modifier)
        return ModifierTerm(best, self.engineer.get_modifier(best))


def format_souls(souls: int) -> Message:
    return say_plural("{n} soul", "{n} souls", souls)
