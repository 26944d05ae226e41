"""The Projects pane: projects in progress, then the stores and the facilities."""

from collections.abc import Iterable, Iterator
from functools import partial

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, format_percent, say
from gmdesk_rules.engine.views.details import create_dim_span
from gmdesk_rules.engine.views.lines import Gauge, Line, Span, TextStyle, create_side_span, get_side_style
from gmdesk_rules.engine.views.panes import (
    Column,
    Detail,
    EditableCell,
    Item,
    Listing,
    Shortcut,
    View,
    create_edit_cell,
)
from gmdesk_rules.engine.views.setup import build_plain_detail
from gmdesk_rules.games.overlords.queries.holdings import list_owned_ids
from gmdesk_rules.games.overlords.queries.phase_estimates import format_phase_estimate
from gmdesk_rules.games.overlords.queries.production import ProductionPlan, find_production_halt_reason
from gmdesk_rules.games.overlords.queries.research import ResearchPlan, find_research_halt_reason
from gmdesk_rules.games.overlords.queries.rituals import RitualBacklash
from gmdesk_rules.games.overlords.state.catalogue import Technology
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.projects import FailedRitual, Production, Research
from gmdesk_rules.games.overlords.state.references import DEAD_MARK
from gmdesk_rules.games.overlords.views.details import DETAIL_LAYOUT, LABEL_WIDTH, format_names, list_step_lines
from gmdesk_rules.games.overlords.views.facilities import build_facility_listings
from gmdesk_rules.games.overlords.views.numbers import format_compact_number
from gmdesk_rules.games.overlords.views.shortcuts import PROJECT_SHORTCUTS
from gmdesk_rules.games.overlords.views.stores import build_store_listings

_FINISH_SHORTCUT = Shortcut("f", "finish", say("finish"))
_PROGRESS_COLUMNS = (
    Column(say("Side"), 8, spare=2),
    Column(say("Done"), 5),
    Column(say("Chance"), 6, right=True, spare=1),
    Column(say("Phases"), 6, right=True),
)


def build_projects_view(world: World, side: Side | None = None) -> View:
    """Return the pane for the master, or for `side` if it is given."""
    viewer = side.id if side else None
    productions = Listing(
        Production,
        [Column(say("Production")), *_PROGRESS_COLUMNS],
        lambda project: _build_project_row(world, ProductionPlan(world, project), viewer),
        partial(_build_production_detail, world, viewer),
        [*PROJECT_SHORTCUTS, _FINISH_SHORTCUT, Shortcut("x", "divide", say("split"))],
        ids=list_owned_ids(world, Production, viewer) if viewer else None,
    )
    research = Listing(
        Research,
        [Column(say("Research")), *_PROGRESS_COLUMNS],
        lambda project: _build_project_row(world, ResearchPlan(world, project), viewer),
        partial(_build_research_detail, world, viewer),
        [*PROJECT_SHORTCUTS, _FINISH_SHORTCUT],
        ids=list_owned_ids(world, Research, viewer) if viewer else None,
    )
    rituals = Listing(
        FailedRitual,
        [Column(say("Failed ritual")), Column(say("Mana"), 8, right=True), Column(say("Excess"), 8, right=True)],
        lambda ritual: [
            Span(ritual.name, TextStyle.WARN),
            format_compact_number(ritual.mana, 8),
            format_compact_number(RitualBacklash.from_ritual(world, ritual).excess_mana, 8),
        ],
        partial(_build_ritual_detail, world, viewer),
        [*PROJECT_SHORTCUTS, Shortcut("x", "dump", say("dump"))],
        ids=[
            failed_ritual.id
            for failed_ritual in world[FailedRitual]
            if viewer in (None, world[Character][failed_ritual.leader].side)
        ],
    )
    ritual_listings = [rituals] if rituals.ids else []
    return [
        *ritual_listings,
        productions,
        research,
        *build_store_listings(world, viewer),
        *build_facility_listings(world, viewer),
    ]


def _get_project_title(plan: ProductionPlan | ResearchPlan, viewer: str | None) -> str:
    """Return the project's name for the master, and its product or technology for a side, because the master may rename
    it.
    """
    if viewer is None:
        return plan.project.name
    return plan.product.name if isinstance(plan, ProductionPlan) else plan.technology.name


def _can_see_calculation(viewer: str | None, characters: Iterable[Character]) -> bool:
    """Return whether `viewer` may see a calculation that uses the sheets of `characters`."""
    return viewer is None or all(character.side == viewer for character in characters)


def _build_project_row(world: World, plan: ProductionPlan | ResearchPlan, viewer: str | None) -> list[Line]:
    project = plan.project
    name: Value = _get_project_title(plan, viewer)
    lead = plan.engineer if isinstance(plan, ProductionPlan) else plan.lead
    if not lead.is_alive:
        name = f"{DEAD_MARK} {name}"
    if isinstance(project, Production) and project.count > 1:
        name = say("{product} ×{count}", product=name, count=project.count)
    halt_reason = (
        find_production_halt_reason(world, project)
        if isinstance(project, Production)
        else find_research_halt_reason(world, project)
    )
    phases = Span(
        format_phase_estimate(plan.expected_phases), TextStyle.BAD if plan.expected_phases is None else TextStyle.PLAIN
    )
    return [
        Span(name, get_side_style(world, project.side) if project.side else TextStyle.PLAIN),
        create_side_span(world, project.side),
        Gauge(project.progress, plan.required_work, 5, TextStyle.GOOD),
        format_percent(plan.chance),
        create_dim_span(halt_reason) if halt_reason else phases,
    ]


def _build_production_detail(world: World, viewer: str | None, project: Production) -> Detail:
    plan = ProductionPlan(world, project)
    parts = Item(
        DETAIL_LAYOUT.create_line(say("Parts"), Span(project.parts)),
        EditableCell("divide", {"project": project.id}, "parts", project.parts),
    )
    lines = [
        *_list_status_items(world, plan),
        DETAIL_LAYOUT.create_setting(project, "engineer", say("Engineer"), plan.engineer.marked_name),
        DETAIL_LAYOUT.create_setting(project, "tool", say("Tool"), plan.tool.name),
        parts,
        *_list_awaited_items(world, project),
        "",
        *list_step_lines(
            [*plan.list_summary_steps(), *plan.list_detail_steps()]
            if _can_see_calculation(viewer, [plan.engineer])
            else []
        ),
    ]
    return Detail(_get_project_title(plan, viewer), lines)


def _list_awaited_items(world: World, project: Production) -> Iterator[Item]:
    if project.awaits and find_production_halt_reason(world, project):
        yield DETAIL_LAYOUT.create_setting(
            project, "awaits", say("Waits for"), world[Technology].get_name(project.awaits)
        )


def _build_research_detail(world: World, viewer: str | None, project: Research) -> Detail:
    plan = ResearchPlan(world, project)
    lines = [
        *_list_status_items(world, plan),
        DETAIL_LAYOUT.create_setting(project, "lead", say("Lead"), plan.lead.marked_name),
        DETAIL_LAYOUT.create_setting(project, "assistants", say("Assistants"), format_names(plan.assistants)),
        DETAIL_LAYOUT.create_setting(project, "laboratory", say("Laboratory"), plan.laboratory.name),
        "",
        *list_step_lines(plan.list_steps() if _can_see_calculation(viewer, [plan.lead, *plan.assistants]) else []),
    ]
    return Detail(_get_project_title(plan, viewer), lines)


def _build_ritual_detail(world: World, viewer: str | None, ritual: FailedRitual) -> Detail:
    backlash = RitualBacklash.from_ritual(world, ritual)
    lines = [
        Span(say("It detonates next phase unless it is dumped."), TextStyle.WARN),
        *list_step_lines(backlash.list_steps()),
        "",
        backlash.outward_label,
        backlash.auras_label if _can_see_calculation(viewer, backlash.mages) else "",
        "",
        *build_plain_detail(world, ritual).lines,
    ]
    return Detail(ritual.name, lines)


def _list_status_items(world: World, plan: ProductionPlan | ResearchPlan) -> Iterator[Item]:
    project = plan.project
    progress_span = Span(
        f" {format_compact_number(project.progress, 6)}/{format_compact_number(plan.required_work, 6)}",
        TextStyle.STRONG,
    )
    progress: Line = [
        Span(say("Progress"), TextStyle.DIM, LABEL_WIDTH),
        Gauge(project.progress, plan.required_work, 8, TextStyle.GOOD),
        progress_span,
    ]
    yield Item(progress, create_edit_cell(project, "progress", project.progress))
    yield DETAIL_LAYOUT.create_setting(project, "paused", say("Paused"), say("yes") if project.paused else say("no"))
    yield DETAIL_LAYOUT.create_setting(project, "side", say("Side"), create_side_span(world, project.side).text)
