"""The catalogue: technologies, materials and products."""

from fractions import Fraction
from typing import Annotated

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.overlords.state.abilities import Modifier, Skill, Stat
from gmdesk_rules.games.overlords.state.facilities import Breadth
from gmdesk_rules.games.overlords.state.gear import DamageType, GearFitting, GearFlag, ProductForm
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.values import MAX_AMOUNT, Amount, OwnerId, Size

type TechnologyId = Annotated[str, Ref("overlords.technologies")]
type MaterialId = Annotated[str, Ref("overlords.materials")]
type ProductId = Annotated[str, OwnedRef("overlords.products")]


class Craft(Choice):
    HARDWARE = "hardware"
    CIRCUITS = "control circuits"
    LIFE = "life"
    MAGIC = "magic"
    MANIFESTATION = "manifestation"


class Technology(Named):
    table = "overlords.technologies"
    noun = say("technology")
    heading = say("Technologies")
    is_in_setup = True

    skill: Skill = field("Science", "The skill that the lead scientist checks.", default=Skill.PHYSICS)
    difficulty: Modifier = field("Difficulty", default=12)
    pool: int = field("Pool", "The research points that it takes.", default=100, ge=1, le=MAX_AMOUNT)
    needs: list[TechnologyId] = field("Needs", "Technologies that must be known first.", default_factory=list)
    shields: bool = field("Shields", "It lets a side's fighters raise shields.", default=False)


class Material(Named):
    table = "overlords.materials"
    noun = say("material")
    heading = say("Materials")
    is_in_setup = True

    minimum_difficulty: Modifier = field("Minimum difficulty", "Nothing is made of it more easily.", default=0)
    rare: bool = field("Rare", "Counted, one unit an item. Others are just present or absent.", default=False)


class Product(Named):
    """A product with a `form` is a design.

    Its price and complexity are derived from its stats or, for a ship, from its compartments.
    """

    table = "overlords.products"
    noun = say("product")
    heading = say("Products")
    is_in_setup = True

    modifier: Modifier = field("Highest modifier", "The complexity of a product without stats.", default=10)
    size: Size = field("Size", default=Fraction(1))
    price: Amount | None = field("Price", "In souls. Empty: by its modifiers and its size.", default=None)
    craft: Craft = field("Craft", "It sets the engineer's skill.", default=Craft.HARDWARE)
    materials: list[MaterialId] = field("Materials", "Each covers an equal share of the price.", default_factory=list)
    technology: TechnologyId | None = field("Technology", "What a side must know to make it.", default=None)
    side: OwnerId | None = field("Side", "Whose design it is. Empty: anyone's.", default=None)
    form: ProductForm | None = field("Form", "Empty: goods with no use in the rules.", default=None)
    flags: list[GearFlag] = field("Flags", default_factory=list)
    overclocked: Stat | None = field("Overclocked", "Empty: its power.", default=None)
    damage: DamageType | None = field("Damage type", "Empty: kinetic, mana or psi, by its power.", default=None)
    energy_percent: int = field("Energy, %", "What energy damage deals to each layer.", default=50, ge=50, le=1000)
    powered: bool = field("Powered", "Its Toughness and Mobility replace the wearer's.", default=False)
    controller: Modifier | None = field("Controller", "The armour's own combat skills.", default=None)
    rating: Modifier | None = field("Rating", default=None)
    breadth: Breadth = field("Breadth", default=Fraction(1))
    mobile: bool = field("Mobile", "Its rating counts 6 less.", default=False)
    fittings: list[GearFitting] = field("Fittings", "What it lets its bearer do.", default_factory=list)
    stats: dict[Stat, Modifier] = field("Stat", "A modifier. Empty is not bought.", default_factory=dict)
