"""Beginning a production project, and splitting one."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, WizardPage
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say, say_plural
from gmdesk_rules.games.overlords.actions.field_types import NonNegativeAmountField
from gmdesk_rules.games.overlords.procedures.notifications import notify_lending_sides
from gmdesk_rules.games.overlords.procedures.requirements import require_alive, require_owned, require_possible
from gmdesk_rules.games.overlords.procedures.stores import ensure_store, pay_souls
from gmdesk_rules.games.overlords.queries.candidates import (
    build_side_character_ref,
    get_character_side,
    list_available_characters,
    list_open_designs,
    rank_characters,
    resolve_acting_side,
)
from gmdesk_rules.games.overlords.queries.naming import generate_unique_name
from gmdesk_rules.games.overlords.queries.production import ProductionPlan, format_souls
from gmdesk_rules.games.overlords.queries.production_candidates import (
    find_best_product,
    find_conflicting_production,
    find_fastest_tool,
    is_tool_suitable,
    list_suitable_tools,
)
from gmdesk_rules.games.overlords.state.abilities import Skill
from gmdesk_rules.games.overlords.state.catalogue import Material, Product, ProductId, Technology
from gmdesk_rules.games.overlords.state.characters import Character, CharacterId
from gmdesk_rules.games.overlords.state.facilities import Tool, ToolId
from gmdesk_rules.games.overlords.state.projects import (
    MAX_ITEM_COUNT,
    MAX_PART_COUNT,
    PowerStat,
    Production,
    ProductionId,
)
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.stores import ResourceStore, set_amount
from gmdesk_rules.games.overlords.state.values import MAX_AMOUNT


class BeginProduction(Action):
    """Begin making a product. What the side's resources do not cover is paid in souls now; each phase then brings
    a check, and the finished batch goes into the side's inventory.
    """

    verb = "produce"
    title = say("Production")
    rules = ("OV-24", "OV-25", "OV-26", "OV-27")
    positional = ("engineer", "product", "tool")
    wizard_pages = (
        WizardPage(say("Order"), ("engineer", "product", "count", "tool")),
        WizardPage(say("Method"), ("parts", "skill", "source", "side", "wait")),
    )

    # Declared first, though its page is the last, because a side selected in the pane affects every suggestion.
    side: SideId | None = field("For side", "It pays and receives. Empty: the engineer's.", default=None)
    engineer: CharacterId = field("Engineer", "He makes the check of each phase.")
    product: ProductId = field("Product")
    count: int = field("Count", "A batch can use more of a large line.", default=1, ge=1, le=MAX_ITEM_COUNT)
    tool: ToolId = field("Tool", "The Heart takes one success, and the full price in souls.")
    parts: int = field(
        "Parts", "Parts use more of a large line, but must fit at the end.", default=1, ge=1, le=MAX_PART_COUNT
    )
    skill: Skill | None = field("Skill", "Empty: the skill of the product's craft.", default=None)
    source: PowerStat | None = field("Work from", "Empty: the tool's power, or else the engineer's best.", default=None)
    wait: bool = field("Wait", "If its technology is unknown, it begins when that is researched.", default=True)

    @classmethod
    @field_suggestion("engineer")
    def suggest_engineer(cls, world: World, side: str | None = None) -> str | None:
        return next(iter(rank_characters(world, Skill.PHYSICS, list_available_characters(world, side))), None)

    @classmethod
    @field_choices("engineer")
    def list_engineers(cls, world: World, side: str | None = None) -> OwnedRef:
        return build_side_character_ref(world, side)

    @classmethod
    @field_suggestion("product")
    def suggest_product(cls, world: World, engineer: str, side: str | None = None) -> str | None:
        return find_best_product(world, world[Character][engineer], resolve_acting_side(world, side, engineer))

    @classmethod
    @field_choices("product")
    def list_products(cls, world: World, engineer: str | None = None, side: str | None = None) -> OwnedRef | None:
        if side is None and engineer is None:
            return None
        return OwnedRef(Product.table, among=list_open_designs(world, resolve_acting_side(world, side, engineer)))

    @classmethod
    @field_suggestion("tool")
    def suggest_tool(
        cls, world: World, engineer: str, product: str, count: int = 1, side: str | None = None
    ) -> str | None:
        item_count = min(max(count, 1), MAX_ITEM_COUNT)
        return find_fastest_tool(world, resolve_acting_side(world, side, engineer), engineer, product, item_count)

    @classmethod
    @field_choices("tool")
    def list_tools(cls, world: World, engineer: str, product: str | None = None, side: str | None = None) -> OwnedRef:
        tools = list_suitable_tools(world, resolve_acting_side(world, side, engineer), product)
        return OwnedRef(Tool.table, among=[tool.id for tool in tools])

    def apply(self, act: Act) -> None:
        world = act.world
        side = self.side or get_character_side(world, self.engineer)
        product = world[Product][self.product]
        name = generate_unique_name(world[Production], product.name, side)
        store = ensure_store(world, side)
        missing_technology = None if product.technology in store.technologies else product.technology
        field_values = {key: value for key, value in self.dump_row().items() if key != "wait"}
        project = Production.model_validate(
            field_values | {"name": name, "side": side, "awaits": missing_technology if self.wait else None}
        )
        plan = ProductionPlan(world, project)
        if plan.required_work > MAX_AMOUNT:
            raise RuleViolationError(say("A project may need at most {most} work.", most=MAX_AMOUNT))
        production_cost = plan.compute_cost(store)
        act.add_steps([*plan.list_summary_steps(), plan.build_cost_step(store)])
        if project.awaits:
            act.add_step(say("Waits for"), world[Technology].get_name(project.awaits), rule="OV-28")
        if production_cost.consumed_materials:
            consumed_texts = [
                say("{material} ×{count}", material=world[Material].get_name(id), count=unit_count)
                for id, unit_count in production_cost.consumed_materials.items()
            ]
            act.add_step(say("Uses up"), consumed_texts, rule="OV-27")
        act.add_steps(plan.list_detail_steps())
        require_owned(act, side, [product, plan.tool], "OV-24")
        require_alive(act, [plan.engineer])
        _require_prerequisites(act, plan, store)
        require_possible(act, [plan.work_check, plan.plant_check, plan.fitting_check])
        batch_text = say("{product} ×{count}", product=product.name, count=self.count)
        pay_souls(act, side, production_cost.souls, batch_text)
        for material, units in production_cost.consumed_materials.items():
            set_amount(store.resources, material, store.resources[material] - units)
        world[Production].add(project)
        cost = format_souls(production_cost.souls)
        act.event(
            say("{engineer} begins {order}, for {cost}.", engineer=plan.engineer.name, order=batch_text, cost=cost),
            "OV-24",
        )
        act.tell([side], say("Production begins: {order}, for {cost}.", order=batch_text, cost=cost), "OV-24")
        notify_lending_sides(act, side, [plan.engineer], "OV-24")


def _require_prerequisites(act: Act, plan: ProductionPlan, store: ResourceStore) -> None:
    product, engineer, tool = plan.product, plan.engineer, plan.tool
    act.require_no_violations(plan.blueprint.list_violations())
    if product.technology is not None and not plan.project.awaits:
        technology = act.world[Technology].get_name(product.technology)
        unknown_reason = say(
            "{product} needs {technology}, which is not researched.", product=product.name, technology=technology
        )
        act.require(product.technology in store.technologies, "OV-28", unknown_reason)
    act.require(
        is_tool_suitable(tool, product.id),
        "OV-25",
        say("{tool} is not made for {product}.", tool=tool.name, product=product.name),
    )
    act.require(
        not engineer.controller or plan.skill in engineer.skills,
        "OV-24",
        say("{name} is a controller, and has not bought {skill}.", name=engineer.name, skill=plan.skill),
    )
    if conflicting_project := find_conflicting_production(act.world, engineer.id, tool.id, product.id):
        busy_reason = say(
            "{name} already makes {other} on {tool}: one type an operator.",
            name=engineer.name,
            other=conflicting_project.name,
            tool=tool.name,
        )
        act.require(False, "OV-24", busy_reason)


class SplitProduction(Action):
    """Split a production project into parts that a large line makes side by side. They must fit at the end."""

    verb = "divide"
    title = say("Split a project")
    rules = ("OV-26",)
    positional = ("project", "parts")

    project: ProductionId = field("Project")
    parts: int = field("Parts", "1 makes it whole again.", default=2, ge=1, le=MAX_PART_COUNT)

    @classmethod
    @field_choices("parts")
    def build_parts_field(cls, world: World, project: str) -> NonNegativeAmountField:
        return NonNegativeAmountField(world[Production][project].parts)

    def apply(self, act: Act) -> None:
        project = act.world[Production][self.project]
        is_reduced, project.parts = self.parts < project.parts, self.parts
        plan = ProductionPlan(act.world, project)
        act.add_steps([*plan.list_summary_steps(), *plan.list_detail_steps()])
        reason = say("The parts of {name} are begun, so they cannot be fewer.", name=project.name)
        act.require(not (is_reduced and project.progress), "OV-26", reason)
        require_possible(act, [plan.fitting_check])
        text = say_plural(
            "{name} is made in {n} part.", "{name} is made in {n} parts.", self.parts, name=plan.product.name
        )
        act.event(text, "OV-26", audience=[project.side])
