"""Beginning a research project."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, WizardPage
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say, say_plural
from gmdesk_rules.games.overlords.procedures.notifications import notify_lending_sides
from gmdesk_rules.games.overlords.procedures.requirements import require_alive, require_owned, require_possible
from gmdesk_rules.games.overlords.queries.candidates import (
    build_side_character_ref,
    get_character_side,
    list_allies,
    list_available_characters,
    rank_characters,
    resolve_acting_side,
)
from gmdesk_rules.games.overlords.queries.naming import generate_unique_name
from gmdesk_rules.games.overlords.queries.research import ResearchPlan
from gmdesk_rules.games.overlords.queries.research_candidates import (
    count_projects_by_scientist,
    find_best_technology,
    find_fastest_laboratory,
    is_laboratory_suitable,
    list_free_scientists,
    list_suitable_laboratories,
    plan_with_best_team,
)
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.catalogue import Technology, TechnologyId
from gmdesk_rules.games.overlords.state.characters import Character, CharacterId
from gmdesk_rules.games.overlords.state.facilities import Laboratory, LaboratoryId
from gmdesk_rules.games.overlords.state.limits import MAX_TEAM_SIZE, BoundedListField
from gmdesk_rules.games.overlords.state.projects import Research
from gmdesk_rules.games.overlords.state.references import OwnedRef


class BeginResearch(Action):
    """Begin researching a technology. Each phase brings the lead's checks, and a full pool grants it to the side."""

    verb = "research"
    title = say("Research")
    rules = ("OV-28", "OV-25", "OV-04")
    positional = ("lead", "technology", "laboratory")
    wizard_pages = (
        WizardPage(say("Subject"), ("lead", "technology", "laboratory")),
        WizardPage(say("Team"), ("assistants", "side")),
    )

    # Declared first, though its page is the last, because a side selected in the pane affects every suggestion.
    side: SideId | None = field("For side", "It gets the technology. Empty: the lead's.", default=None)
    lead: CharacterId = field("Lead scientist", "He checks the science and Complexity each phase.")
    technology: TechnologyId = field("Technology")
    laboratory: LaboratoryId = field("Laboratory", "Its size is the number of seats.")
    assistants: list[CharacterId] = field("Assistants", "Each with a seat adds his Performance.", default_factory=list)

    @classmethod
    @field_suggestion("lead")
    def suggest_lead(cls, world: World, side: str | None = None) -> str | None:
        ranked_ids = rank_characters(world, Stat.COMPLEXITY, list_available_characters(world, side))
        return next(iter(list_free_scientists(world, ranked_ids, 1) or ranked_ids), None)

    @classmethod
    @field_choices("lead")
    def list_leads(cls, world: World, side: str | None = None) -> OwnedRef:
        return build_side_character_ref(world, side)

    @classmethod
    @field_suggestion("technology")
    def suggest_technology(cls, world: World, lead: str, side: str | None = None) -> str | None:
        return find_best_technology(world, world[Character][lead], resolve_acting_side(world, side, lead))

    @classmethod
    @field_suggestion("laboratory")
    def suggest_laboratory(cls, world: World, lead: str, technology: str, side: str | None = None) -> str | None:
        return find_fastest_laboratory(world, resolve_acting_side(world, side, lead), lead, technology)

    @classmethod
    @field_choices("laboratory")
    def list_laboratories(
        cls, world: World, lead: str, technology: str | None = None, side: str | None = None
    ) -> OwnedRef:
        laboratories = list_suitable_laboratories(world, resolve_acting_side(world, side, lead), technology)
        return OwnedRef(Laboratory.table, among=[laboratory.id for laboratory in laboratories])

    @classmethod
    @field_suggestion("assistants")
    def suggest_assistants(
        cls, world: World, lead: str, technology: str, laboratory: str, side: str | None = None
    ) -> list[str] | None:
        acting_side = resolve_acting_side(world, side, lead)
        plan = plan_with_best_team(world, acting_side, lead, technology, world[Laboratory][laboratory])
        return [scientist.id for scientist in plan.seated_scientists if scientist is not plan.lead] or None

    @classmethod
    @field_choices("assistants")
    def list_assistants(cls, world: World, lead: str) -> BoundedListField:
        return BoundedListField(OwnedRef(Character.table, among=list_allies(world, lead)), MAX_TEAM_SIZE)

    def apply(self, act: Act) -> None:
        world = act.world
        side = self.side or get_character_side(world, self.lead)
        technology = world[Technology][self.technology]
        name = generate_unique_name(world[Research], technology.name, side)
        project = Research.model_validate(self.dump_row() | {"name": name, "side": side})
        plan = ResearchPlan(world, project)
        act.add_steps(plan.list_steps())
        require_owned(act, side, [plan.laboratory], "OV-28")
        require_alive(act, [plan.lead, *plan.assistants])
        _require_researchable(act, technology, side)
        unsuitable_reason = say(
            "{laboratory} is not made for {technology}.", laboratory=plan.laboratory.name, technology=technology.name
        )
        act.require(is_laboratory_suitable(plan.laboratory, technology.id), "OV-25", unsuitable_reason)
        act.require(
            plan.seated_scientists, "OV-28", say("{laboratory} has no free seat.", laboratory=plan.laboratory.name)
        )
        project_counts = count_projects_by_scientist(world)
        for scientist in plan.seated_scientists:
            busy_reason = say_plural(
                "{name} has {n} stream of thought, and other research takes it.",
                "{name} has {n} streams of thought, and other research takes them all.",
                scientist.streams,
                name=scientist.name,
            )
            act.require(project_counts[scientist.id] < scientist.streams, "OV-04", busy_reason)
        require_possible(act, plan.phase_checks)
        no_points_reason = say("The team's Performance adds 0 points a phase, so the research cannot end.")
        act.require(plan.points_per_success or not plan.seated_scientists, "OV-28", no_points_reason)
        world[Research].add(project)
        act.event(
            say("{lead} begins to research {technology}.", lead=plan.lead.name, technology=technology.name), "OV-28"
        )
        act.tell([side], say("Research begins: {technology}.", technology=technology.name), "OV-28")
        notify_lending_sides(act, side, [plan.lead, *plan.assistants], "OV-28")


def _require_researchable(act: Act, technology: Technology, side: str | None) -> None:
    known_ids = get_store(act.world, side).technologies
    act.require(
        technology.id not in known_ids, "OV-28", say("{technology} is already known.", technology=technology.name)
    )
    running_projects = act.world[Research].where(side=side, technology=technology.id)
    act.require(
        not running_projects, "OV-28", say("{technology} is already being researched.", technology=technology.name)
    )
    missing = [act.world[Technology].get_name(id) for id in technology.needs if id not in known_ids]
    act.require(
        not missing, "OV-28", say("{technology} needs {missing} first.", technology=technology.name, missing=missing)
    )
