"""Gear design, and the parts that ship design shares with it."""

from fractions import Fraction
from math import floor
from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, WizardPage
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.kinds import ChoiceField, FieldType
from gmdesk_rules.engine.state.models import Row, field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.actions.field_types import hide_field_unless
from gmdesk_rules.games.overlords.queries.designs import Blueprint
from gmdesk_rules.games.overlords.queries.naming import choose_design_name
from gmdesk_rules.games.overlords.queries.production import format_souls
from gmdesk_rules.games.overlords.rules import gear
from gmdesk_rules.games.overlords.state.abilities import Modifier, Stat
from gmdesk_rules.games.overlords.state.catalogue import Craft, MaterialId, Product, TechnologyId
from gmdesk_rules.games.overlords.state.facilities import Breadth
from gmdesk_rules.games.overlords.state.gear import WEAPON_FORMS, DamageType, GearFitting, GearFlag, ProductForm
from gmdesk_rules.games.overlords.state.values import Name, Size

SUGGESTED_MODIFIER = 10
STAT_BY_FIELD_NAME = {stat.lower(): stat for stat in Stat}
_DEFAULT_CRAFT_BY_FORM = {ProductForm.MAGIC: Craft.MAGIC, ProductForm.PSIONIC: Craft.MANIFESTATION}

type _GearForm = Annotated[
    ProductForm, ChoiceField({form.value: form for form in ProductForm if form is not ProductForm.SHIP}, say("form"))
]


class DesignAction(Action):
    """An action with one field for each stat that it can buy, named after the stat."""

    def _dump_stats(self) -> Row:
        return {
            STAT_BY_FIELD_NAME[name].value: modifier
            for name, modifier in self.dump_row().items()
            if name in STAT_BY_FIELD_NAME
        }

    def _dump_other_fields(self) -> Row:
        return {name: value for name, value in self.dump_row().items() if name not in STAT_BY_FIELD_NAME}


def add_design(act: Act, product: Product) -> Product:
    """Add `product`, unless a design that its side may use has the same name.

    Another side's private design may have it.
    """
    duplicate_reason = product.describe_duplicate_name()
    namesakes = act.world[Product].where(name=product.name)
    act.require(not any(namesake.side in (None, product.side) for namesake in namesakes), "", duplicate_reason)
    return act.world[Product].add(product)


class DesignGear(DesignAction):
    """Design a weapon, armour, a tool or a vehicle. Its price and its difficulty follow from its stats and size."""

    verb = "devise"
    title = say("Design gear")
    rules = ("OV-29", "OV-30", "OV-31", "OV-21", "OV-25")
    positional = ("form", "name")
    wizard_pages = (
        WizardPage(say("Design"), ("form", "name", "size", "side")),
        WizardPage(
            say("Stats"),
            (
                "might",
                "mobility",
                "toughness",
                "conductivity",
                "capacity",
                "stability",
                "suppression",
                "will",
                "rating",
                "controller",
            ),
        ),
        WizardPage(
            say("Flags"),
            ("flags", "overclocked", "damage", "energy_percent", "powered", "breadth", "mobile", "fittings"),
        ),
        WizardPage(say("Making"), ("technology", "materials", "craft")),
    )

    form: _GearForm = field("Form", default=ProductForm.RANGED)
    name: Name | None = field("Name", "Empty: a default name.", default=None)
    size: Size = field("Size", default=Fraction(1))
    side: SideId | None = field("Side", "Whose design it is. Empty: anyone's.", default=None)
    might: Modifier | None = field("Might", default=None)
    mobility: Modifier | None = field("Mobility", default=None)
    toughness: Modifier | None = field("Toughness", default=None)
    conductivity: Modifier | None = field("Conductivity", default=None)
    capacity: Modifier | None = field("Capacity", default=None)
    stability: Modifier | None = field("Stability", default=None)
    suppression: Modifier | None = field("Suppression", default=None)
    will: Modifier | None = field("Will", default=None)
    rating: Modifier | None = field("Rating", default=None)
    controller: Modifier | None = field("Controller", "The armour's own combat skills.", default=None)
    flags: list[GearFlag] = field(
        "Flags", "disposable +6, single-shot +4, limited +2, overclock +2.", default_factory=list
    )
    overclocked: Stat | None = field("Overclocked", "Empty: its power.", default=None)
    damage: DamageType | None = field("Damage type", "Empty: kinetic, mana or psi, by its power.", default=None)
    energy_percent: int = field("Energy, %", "What energy damage deals to each layer.", default=50, ge=50, le=1000)
    powered: bool = field("Powered", "Its Toughness and Mobility replace the wearer's.", default=False)
    breadth: Breadth = field("Breadth", default=Fraction(1))
    mobile: bool = field("Mobile", "Its rating counts 6 less.", default=False)
    fittings: list[GearFitting] = field("Fittings", "What it lets its bearer do.", default_factory=list)
    technology: TechnologyId | None = field("Technology", "What a side must know to make it.", default=None)
    materials: list[MaterialId] = field("Materials", "Each covers an equal share of the price.", default_factory=list)
    craft: Craft | None = field("Craft", "It sets the engineer's skill.", default=None)

    @classmethod
    @field_suggestion("might")
    def suggest_might(cls, world: World, form: ProductForm = ProductForm.RANGED) -> int | None:
        return _suggest_required_stat(form, Stat.MIGHT)

    @classmethod
    @field_suggestion("mobility")
    def suggest_mobility(cls, world: World, form: ProductForm = ProductForm.RANGED) -> int | None:
        return _suggest_required_stat(form, Stat.MOBILITY)

    @classmethod
    @field_suggestion("toughness")
    def suggest_toughness(cls, world: World, form: ProductForm = ProductForm.RANGED) -> int | None:
        return _suggest_required_stat(form, Stat.TOUGHNESS)

    @classmethod
    @field_suggestion("conductivity")
    def suggest_conductivity(cls, world: World, form: ProductForm = ProductForm.RANGED) -> int | None:
        return _suggest_required_stat(form, Stat.CONDUCTIVITY)

    @classmethod
    @field_suggestion("suppression")
    def suggest_suppression(cls, world: World, form: ProductForm = ProductForm.RANGED) -> int | None:
        return _suggest_required_stat(form, Stat.SUPPRESSION)

    @classmethod
    @field_suggestion("rating")
    def suggest_rating(cls, world: World) -> int:
        return SUGGESTED_MODIFIER

    @classmethod
    @field_choices("might")
    def restrict_might(cls, world: World, form: ProductForm) -> FieldType | None:
        return hide_field_unless(Stat.MIGHT in gear.APPLICABLE_STATS_BY_FORM[form])

    @classmethod
    @field_choices("mobility")
    def restrict_mobility(cls, world: World, form: ProductForm) -> FieldType | None:
        return hide_field_unless(Stat.MOBILITY in gear.APPLICABLE_STATS_BY_FORM[form])

    @classmethod
    @field_choices("toughness")
    def restrict_toughness(cls, world: World, form: ProductForm) -> FieldType | None:
        return hide_field_unless(Stat.TOUGHNESS in gear.APPLICABLE_STATS_BY_FORM[form])

    @classmethod
    @field_choices("conductivity")
    def restrict_conductivity(cls, world: World, form: ProductForm) -> FieldType | None:
        return hide_field_unless(Stat.CONDUCTIVITY in gear.APPLICABLE_STATS_BY_FORM[form])

    @classmethod
    @field_choices("capacity")
    def restrict_capacity(cls, world: World, form: ProductForm) -> FieldType | None:
        return hide_field_unless(Stat.CAPACITY in gear.APPLICABLE_STATS_BY_FORM[form])

    @classmethod
    @field_choices("stability")
    def restrict_stability(cls, world: World, form: ProductForm) -> FieldType | None:
        return hide_field_unless(Stat.STABILITY in gear.APPLICABLE_STATS_BY_FORM[form])

    @classmethod
    @field_choices("suppression")
    def restrict_suppression(cls, world: World, form: ProductForm) -> FieldType | None:
        return hide_field_unless(Stat.SUPPRESSION in gear.APPLICABLE_STATS_BY_FORM[form])

    @classmethod
    @field_choices("will")
    def restrict_will(cls, world: World, form: ProductForm) -> FieldType | None:
        return hide_field_unless(Stat.WILL in gear.APPLICABLE_STATS_BY_FORM[form])

    @classmethod
    @field_choices("rating", "breadth", "mobile")
    def restrict_tool_fields(cls, world: World, form: ProductForm) -> FieldType | None:
        return hide_field_unless(form is ProductForm.TOOL)

    @classmethod
    @field_choices("powered", "controller")
    def restrict_armour_fields(cls, world: World, form: ProductForm) -> FieldType | None:
        return hide_field_unless(form is ProductForm.ARMOUR)

    @classmethod
    @field_choices("damage")
    def restrict_damage(cls, world: World, form: ProductForm) -> FieldType | None:
        return hide_field_unless(form in (*WEAPON_FORMS, ProductForm.VEHICLE))

    @classmethod
    @field_choices("overclocked")
    def restrict_overclocked(
        cls, world: World, form: ProductForm, flags: list[GearFlag] | None = None
    ) -> FieldType | None:
        return hide_field_unless(GearFlag.OVERCLOCK in (flags or ()))

    @classmethod
    @field_choices("energy_percent")
    def restrict_energy_percent(
        cls, world: World, form: ProductForm, damage: DamageType | None = None
    ) -> FieldType | None:
        return hide_field_unless(damage is DamageType.ENERGY)

    def apply(self, act: Act) -> None:
        craft = self.craft or _DEFAULT_CRAFT_BY_FORM.get(self.form, Craft.HARDWARE)
        name = choose_design_name(act.world, self.name, self.side)
        product = Product.model_validate(
            self._dump_other_fields() | {"name": name, "stats": self._dump_stats(), "craft": craft}
        )
        blueprint = Blueprint(act.world, product)
        act.add_steps(blueprint.list_steps())
        act.require_no_violations(blueprint.list_violations())
        add_design(act, product)
        act.event(
            say("Designed: {name}, for {cost} apiece.", name=product.name, cost=format_souls(floor(blueprint.price))),
            "OV-30",
            audience=[product.side],
        )


def _suggest_required_stat(form: ProductForm, stat: Stat) -> int | None:
    return SUGGESTED_MODIFIER if stat in gear.REQUIRED_STATS_BY_FORM.get(form, ()) else None
