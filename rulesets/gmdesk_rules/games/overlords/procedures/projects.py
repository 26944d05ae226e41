"""One phase of production (OV-24, OV-26) and of research (OV-28)."""

from collections.abc import Sequence

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.text import Message, say, say_plural
from gmdesk_rules.games.overlords.messages import format_check_result, format_verdict
from gmdesk_rules.games.overlords.procedures.rolling import get_result_severity, roll_check
from gmdesk_rules.games.overlords.procedures.stores import add_to_inventory, ensure_store, grant_technology
from gmdesk_rules.games.overlords.queries.checks import PlannedCheck, format_terms
from gmdesk_rules.games.overlords.queries.production import ProductionPlan, build_plant_check
from gmdesk_rules.games.overlords.queries.research import ResearchPlan
from gmdesk_rules.games.overlords.rules import production
from gmdesk_rules.games.overlords.rules.checks import CheckResult
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.projects import Production, Project, Research


def _roll_project_check(act: Act, planned_check: PlannedCheck) -> CheckResult:
    act.add_steps(
        [planned_check.build_chance_step(), planned_check.build_difficulty_step(), planned_check.build_bonus_step()]
    )
    return roll_check(act, planned_check)


def run_plant(act: Act, engineer: Character, plans: Sequence[ProductionPlan]) -> None:
    if planned_check := build_plant_check(act.world, engineer, [plan.project for plan in plans]):
        result = _roll_project_check(act, planned_check)
        act.event(
            say("{name} organises the plant: {outcome}", name=engineer.name, outcome=format_check_result(result)),
            "OV-26",
            get_result_severity(result.is_success),
        )
        if not result.is_success:
            for plan in plans:
                idle_text = say("{name}: the plant stands idle.", name=plan.product.name)
                act.event(idle_text, "OV-26", Severity.BAD, audience=[plan.project.side])
            return
    for plan in plans:
        _advance_production(act, plan)


def _format_progress(
    project: Project, old_progress: int, required_work: int, check_results: Sequence[Message]
) -> Message:
    return say(
        "{name}: {before} → {after} of {needed}; {how}",
        name=project.name,
        before=old_progress,
        after=project.progress,
        needed=required_work,
        how=check_results,
    )


def _advance_production(act: Act, plan: ProductionPlan) -> None:
    project, old_progress = plan.project, plan.project.progress
    result = _roll_project_check(act, plan.work_check)
    act.add_steps([plan.build_work_step()])
    project.progress = min(
        plan.required_work, production.compute_next_progress(old_progress, plan.work_per_phase, result.is_success)
    )
    act.event(
        _format_progress(project, old_progress, plan.required_work, [format_check_result(result)]),
        "OV-24",
        get_result_severity(result.is_success),
    )
    if project.progress == plan.required_work and _roll_fitting_check(act, plan):
        add_to_inventory(act, project.side, project.product, project.count)
        act.world[Production].remove(project.id)
        completion_text = say("Made: {product} ×{count}.", product=plan.product.name, count=project.count)
        act.event(completion_text, "OV-24", Severity.GOOD, audience=[project.side])


def _roll_fitting_check(act: Act, plan: ProductionPlan) -> bool:
    if plan.fitting_check is None:
        return True
    project, result = plan.project, _roll_project_check(act, plan.fitting_check)
    act.event(
        say("{name}, fitting the parts: {outcome}", name=project.name, outcome=format_check_result(result)),
        "OV-26",
        get_result_severity(result.is_success),
    )
    if spoilt_count := production.count_spoilt_parts(result.margin, project.parts):
        project.progress = production.compute_retained_progress(plan.required_work, project.parts, spoilt_count)
        text = say_plural(
            "{name}: {n} part of {parts} starts again.",
            "{name}: {n} parts of {parts} start again.",
            spoilt_count,
            name=plan.product.name,
            parts=project.parts,
        )
        act.add_step(say("Progress"), project.progress, say("of {needed}", needed=plan.required_work), "OV-26")
        act.event(text, "OV-26", Severity.BAD, audience=[project.side])
    return result.is_success


def advance_research(act: Act, plan: ResearchPlan) -> None:
    project, old_progress = plan.project, plan.project.progress
    act.add_steps([plan.build_chance_step(), plan.phase_checks[0].build_difficulty_step(), plan.build_points_step()])
    results = [roll_check(act, planned_check, format_terms(planned_check.bonus)) for planned_check in plan.phase_checks]
    is_success = all(result.is_success for result in results)
    if is_success:
        project.progress = min(plan.required_work, old_progress + plan.points_per_success)
    check_results = [
        say(
            "{total} vs {difficulty}: {verdict}",
            total=check_result.total,
            difficulty=check_result.difficulty,
            verdict=format_verdict(check_result),
        )
        for check_result in results
    ]
    act.event(
        _format_progress(project, old_progress, plan.required_work, check_results),
        "OV-28",
        get_result_severity(is_success),
    )
    if project.progress >= plan.required_work:
        grant_technology(ensure_store(act.world, project.side), project.technology)
        act.world[Research].remove(project.id)
        act.event(
            say("Researched: {technology}.", technology=plan.technology.name),
            "OV-28",
            Severity.GOOD,
            audience=[project.side],
        )
