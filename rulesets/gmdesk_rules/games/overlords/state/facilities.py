"""Facilities for projects: tools, laboratories and ritual circles."""

from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Exact, Named, field
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.state.abilities import Modifier
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.values import OwnerId, Size

BREADTHS = tuple(Fraction(fifths, 5) for fifths in range(5, 0, -1))

type ToolId = Annotated[str, OwnedRef("overlords.tools")]
type LaboratoryId = Annotated[str, OwnedRef("overlords.laboratories")]
type CircleId = Annotated[str, OwnedRef("overlords.circles")]


def _validate_breadth(breadth: Fraction) -> Fraction:
    if breadth not in BREADTHS:
        raise ValueError(str(say("must be one of {breadths}", breadths=BREADTHS)))
    return breadth


type Breadth = Annotated[Exact, AfterValidator(_validate_breadth)]


class Facility(Named):
    side: OwnerId | None = field("Side", "Empty: anyone may use it.", default=None)
    size: Size = field("Size", default=Fraction(1))


class RatedFacility(Facility):
    """The fields that tools and laboratories share (OV-25)."""

    rating: Modifier = field("Rating", "What it lacks of a task's modifier adds to the difficulty.", default=10)
    breadth: Breadth = field(
        "Breadth",
        "It multiplies the work: 1 universal, 0.8 a wide range, 0.6 one line, 0.4 one type, 0.2 one thing.",
        default=Fraction(1),
    )
    mobile: bool = field("Mobile", "Its rating counts 6 less.", default=False)


class Tool(RatedFacility):
    table = "overlords.tools"
    noun = say("tool")
    heading = say("Tools")

    power: Modifier | None = field("Own power", "The modifier of its work. Empty: the engineer works.", default=None)
    suits: list[Annotated[str, OwnedRef("overlords.products", "clear")]] = field(
        "Suits", "The products that it can make. Empty: any.", default_factory=list
    )
    heart: bool = field("Heart", "Unlimited work, paid wholly in souls.", default=False)


class Laboratory(RatedFacility):
    table = "overlords.laboratories"
    noun = say("laboratory")
    heading = say("Laboratories")

    suits: list[Annotated[str, Ref("overlords.technologies", "clear")]] = field(
        "Suits", "The technologies that it can research. Empty: any.", default_factory=list
    )


class RitualCircle(Facility):
    table = "overlords.circles"
    noun = say("circle")
    heading = say("Ritual circles")

    quality: Modifier = field("Quality", "The ritual's bonus is the mean of this and the leader's skill.", default=10)
