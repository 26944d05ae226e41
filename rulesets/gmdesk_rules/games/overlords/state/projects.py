"""Projects in progress.

A project stores its participants and progress; its other numbers are derived from the current sheets.
"""

from typing import Annotated

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Exact, Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.overlords.state.abilities import Skill
from gmdesk_rules.games.overlords.state.catalogue import ProductId, TechnologyId
from gmdesk_rules.games.overlords.state.characters import CharacterId, ParticipantId
from gmdesk_rules.games.overlords.state.facilities import LaboratoryId, ToolId
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.values import Amount

MAX_ITEM_COUNT = 10**6
MAX_PART_COUNT = 100

type ProductionId = Annotated[str, OwnedRef("overlords.productions")]
type ResearchId = Annotated[str, OwnedRef("overlords.research")]
type RitualId = Annotated[str, OwnedRef("overlords.rituals")]


class PowerStat(Choice):
    """The stats that supply the power for work, damage and shields."""

    MIGHT = "Might"
    CONDUCTIVITY = "Conductivity"
    SUPPRESSION = "Suppression"


class Project(Named):
    side: Annotated[str, Ref("sides", "cascade")] | None = field("Side", "Whose it is.", default=None)
    progress: Amount = field("Progress", default=0)
    paused: bool = field("Paused", "Phases pass it by.", default=False)


class Production(Project):
    table = "overlords.productions"
    noun = say("production")
    heading = say("Production")
    creation_verb = "produce"

    product: ProductId = field("Product")
    count: int = field("Count", default=1, ge=1, le=MAX_ITEM_COUNT)
    engineer: CharacterId = field("Engineer")
    tool: ToolId = field("Tool")
    skill: Skill | None = field("Skill", "Empty: the skill of the product's craft.", default=None)
    source: PowerStat | None = field("Work from", "Empty: the tool's power, or else the engineer's best.", default=None)
    parts: int = field(
        "Parts", "Made side by side, and fitted together at the end.", default=1, ge=1, le=MAX_PART_COUNT
    )
    awaits: TechnologyId | None = field("Waits for", "No work is done until the side knows it.", default=None)


class Research(Project):
    table = "overlords.research"
    noun = say("research")
    heading = say("Research")
    creation_verb = "research"

    technology: TechnologyId = field("Technology")
    lead: CharacterId = field("Lead scientist")
    assistants: list[ParticipantId] = field("Assistants", default_factory=list)
    laboratory: LaboratoryId = field("Laboratory")


class FailedRitual(Named):
    """A ritual whose check failed. Its mana is pending until it is dumped or detonates (OV-23)."""

    table = "overlords.rituals"
    noun = say("failed ritual")
    heading = say("Failed rituals")
    creation_verb = "ritual"

    leader: CharacterId = field("Leader")
    assistants: list[ParticipantId] = field("Assistants", default_factory=list)
    mana: Amount = field("Mana")
    size: Exact = field("Size", gt=0)
    total: int = field("Check's total", ge=-200, le=300)
