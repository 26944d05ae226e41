"""The pieces on the table: airships, and tokens for small craft."""

from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, NonNegativeInt

from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.fields import OpaqueField
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Exact, Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.designs import MAX_ALTITUDE, DesignId, FiringArc

MAX_TABLE_SIZE = 1000
HUNDREDTHS_PER_UNIT = 100


def round_to_hundredths(units: Fraction) -> Fraction:
    """Round a coordinate, so that a save never depends on a machine's floating-point trigonometry."""
    return Fraction(round(units * HUNDREDTHS_PER_UNIT), HUNDREDTHS_PER_UNIT)


type Coordinate = Annotated[Exact, AfterValidator(round_to_hundredths)]


class AirshipFate(Choice):
    GROUNDED = "ground battery"
    CRASHED = "crashed"
    LOST = "lost aloft"


class TablePiece(Named):
    """Base class of the entities that have a position on the table."""

    side: SideId = field("Side")
    x: Coordinate = field("X", "Units from the left edge.", default=Fraction(0), ge=0, le=MAX_TABLE_SIZE)
    y: Coordinate = field("Y", "Units from the top edge.", default=Fraction(0), ge=0, le=MAX_TABLE_SIZE)
    course: int = field("Course", "Degrees clockwise from the top of the table.", default=0, ge=0, le=359)
    altitude: int = field("Altitude", "From 0, the ground, to 7, the stratosphere.", default=3, ge=0, le=MAX_ALTITUDE)
    notes: str = field("Notes", "For the master alone.", default="")


class Airship(TablePiece):
    table = "airships.ships"
    noun = say("airship")
    heading = say("Airships")
    creation_verb = "deploy"

    design: DesignId = field("Design")
    struck: dict[SheetSection, NonNegativeInt] = field("Boxes struck", default_factory=dict)
    runaway: bool = field("Runaway", "Its levitator is out of control (AS-12).", default=False)
    fate: AirshipFate | None = field("Fate", "How its fall or its runaway ended. Empty while it flies.", default=None)
    moved: bool = field("Has moved this turn", default=False)

    fresh: Annotated[dict[SheetSection, NonNegativeInt], OpaqueField()] = field(
        "Boxes struck this phase", default_factory=dict
    )
    """The pending hits. They are added to `struck` when the fire phase ends, which makes fire simultaneous."""
    silenced: Annotated[list[str], OpaqueField()] = field("Guns lost", default_factory=list)
    """The mount that its owner chose for each heavy box, in order."""
    fired: Annotated[dict[str, NonNegativeInt], OpaqueField()] = field("Guns fired", default_factory=dict)
    targets: Annotated[dict[str, FiringArc], OpaqueField()] = field("Targets", default_factory=dict)
    """The id of each ship that it has fired at in this turn, with the arc used."""


class SmallCraft(TablePiece):
    """A token. The book has no rules for small craft, so it has no sheet (AS-14)."""

    table = "airships.craft"
    noun = say("small craft")
    heading = say("Small craft")
    creation_verb = "sortie"


type AirshipId = Annotated[str, Ref(Airship.table)]
type CraftId = Annotated[str, Ref(SmallCraft.table)]
