"""Actions that advance phases."""

from collections.abc import Sequence

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import MissingValueError, RuleViolationError
from gmdesk_rules.engine.state.kinds import FieldType
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.overlords.actions.failed_rituals import create_detonation_stop
from gmdesk_rules.games.overlords.actions.field_types import hide_field_unless
from gmdesk_rules.games.overlords.procedures.fate import roll_madness_check
from gmdesk_rules.games.overlords.procedures.projects import advance_research, run_plant
from gmdesk_rules.games.overlords.procedures.rolling import check_dice_limit
from gmdesk_rules.games.overlords.queries.production import (
    ProductionPlan,
    find_production_halt_reason,
    list_running_productions,
)
from gmdesk_rules.games.overlords.queries.research import ResearchPlan, find_research_halt_reason
from gmdesk_rules.games.overlords.queries.units import find_fighter
from gmdesk_rules.games.overlords.rules.forecasts import MAX_FORECAST_PHASES
from gmdesk_rules.games.overlords.state.catalogue import Product, Technology
from gmdesk_rules.games.overlords.state.characters import Character, Pool
from gmdesk_rules.games.overlords.state.projects import (
    FailedRitual,
    Production,
    ProductionId,
    Project,
    Research,
    ResearchId,
)
from gmdesk_rules.games.overlords.state.settings import PhaseCounter


class AdvancePhases(Rolling):
    """Advance every project by a phase. Over several phases, it halts early when one finishes or a stop comes up."""

    verb = "phase"
    title = say("Next phase")
    rules = ("OV-08", "OV-23", "OV-24", "OV-26", "OV-28")
    positional = ("phases",)

    phases: int = field("Phases", default=1, ge=1, le=100)

    def apply(self, act: Act) -> None:
        projects: list[Project] = [*act.world[Production], *act.world[Research]]
        _run_phases(act, self.phases, projects)


class FinishProject(Rolling):
    """Run phases until one production or research ends. All other projects advance with it, and a stop halts it."""

    verb = "finish"
    title = say("Finish a project")
    rules = AdvancePhases.rules
    positional = ("production",)
    is_slow = True

    production: ProductionId | None = field("Production", default=None)
    research: ResearchId | None = field("Research", default=None)
    most: int = field("Phases at most", default=100, ge=1, le=MAX_FORECAST_PHASES)

    @classmethod
    @field_suggestion("production")
    def suggest_production(cls, world: World) -> str | None:
        """Suggest none while any research is running, because a production may be waiting for it."""
        return None if world[Research] else next(iter(world[Production].ids), None)

    @classmethod
    @field_suggestion("research")
    def suggest_research(cls, world: World) -> str | None:
        return next(iter(world[Research].ids), None)

    @classmethod
    @field_choices("research")
    def restrict_research(cls, world: World, production: str | None = None) -> FieldType | None:
        return hide_field_unless(not production)

    def apply(self, act: Act) -> None:
        project = act.world[Production].get(self.production) or act.world[Research].get(self.research)
        if project is None or (self.production and self.research):
            raise MissingValueError(say("Name either a production, or a research as research=NAME."))
        if reason := _find_blocking_reason(act.world, project):
            raise RuleViolationError(
                say("{name} cannot end as things stand: {reason}.", name=project.name, reason=reason)
            )
        start_phase = act.world.get_singleton(PhaseCounter).phase
        _run_phases(act, self.most, [project])
        phase_count = act.world.get_singleton(PhaseCounter).phase - start_phase
        text = say(
            "{name}: {result}. Phases: {phases}.",
            name=project.name,
            result=format_completion(act.world, project),
            phases=phase_count,
        )
        act.event(text, severity=Severity.ALERT)


def _find_blocking_reason(world: World, project: Production | Research) -> Message | None:
    """Return the reason why `project` can never end, or None. Waiting for a technology under research is not one."""
    if isinstance(project, Research):
        halt_reason, chance = find_research_halt_reason(world, project), ResearchPlan(world, project).chance
    else:
        halt_reason, chance = find_production_halt_reason(world, project), ProductionPlan(world, project).chance
        if halt_reason and not project.paused and world[Character][project.engineer].is_alive:
            for research in world[Research].where(technology=project.awaits, side=project.side):
                halt_reason = _find_blocking_reason(world, research)
    return halt_reason or (None if chance else say("its check cannot succeed"))


def _run_phases(act: Act, max_phases: int, awaited_projects: Sequence[Project]) -> None:
    """Run up to `max_phases` phases.

    Stop early if one of `awaited_projects` ends, or a failed ritual needs a decision.
    """
    world = act.world
    act.require_no_stops()
    projects: list[Production | Research] = [*world[Production], *world[Research]]
    progress_before = [project.progress for project in projects]
    for index in range(max_phases):
        act.report_progress(index, max_phases)
        act.count(say("Phases"))
        _run_phase(act)
        if world[FailedRitual] or any(_has_ended(world, project) for project in awaited_projects):
            break
        if index + 1 < max_phases and check_dice_limit(act):
            break
    for running_project, old_progress in zip(projects, progress_before, strict=True):
        _notify_progress(act, running_project, old_progress)
    for project in awaited_projects:
        act.record_outcome(
            say("{name}, {what}", name=project.name, what=project.noun), format_completion(world, project)
        )


def _notify_progress(act: Act, project: Production | Research, old_progress: int) -> None:
    """Tell the side of `project` its progress once per run of phases, to keep the post short."""
    if project.progress == old_progress or _has_ended(act.world, project):
        return
    if isinstance(project, Production):
        name = act.world[Product].get_name(project.product)
    else:
        name = act.world[Technology].get_name(project.technology)
    text = say("{name}: progress {before} → {after}.", name=name, before=old_progress, after=project.progress)
    act.tell([project.side], text)


def format_completion(world: World, project: Project) -> Message:
    return say("finished") if _has_ended(world, project) else say("unfinished")


def _has_ended(world: World, project: Project) -> bool:
    return project.id not in world[type(project)]


def _run_phase(act: Act) -> None:
    world = act.world
    phase_counter = world.get_singleton(PhaseCounter)
    phase_counter.phase += 1
    act.event(say("Phase {phase} begins.", phase=phase_counter.phase))
    # Lines and seats are allocated first, so that a finished project frees its share only in the next phase.
    plants: dict[str, list[ProductionPlan]] = {}
    for project in list_running_productions(world):
        plants.setdefault(project.engineer, []).append(ProductionPlan(world, project))
    research_plans = [
        ResearchPlan(world, research) for research in world[Research] if not find_research_halt_reason(world, research)
    ]
    for engineer, plans in plants.items():
        run_plant(act, world[Character][engineer], plans)
    for research_plan in research_plans:
        advance_research(act, research_plan)
    _roll_madness_checks(act)
    for ritual in world[FailedRitual]:
        create_detonation_stop(act, ritual)


def _roll_madness_checks(act: Act) -> None:
    """Roll for the characters outside encounters. Those in an encounter roll each turn instead."""
    characters = act.world[Character]
    for id, row in sorted(characters.saved_rows.items()):
        if (Pool.SANITY in row["lost"] or "fit" in row) and not find_fighter(act.world, characters[id]):
            roll_madness_check(act, characters[id])
