"""The compartments of which a ship's design is made (OV-32)."""

from fractions import Fraction
from typing import Annotated

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.overlords.state.abilities import Modifier, Stat
from gmdesk_rules.games.overlords.state.values import Size

type CompartmentId = Annotated[str, Ref("overlords.compartments", "clear")]


class CompartmentPurpose(Choice):
    BRIDGE = "bridge"
    ENGINE = "engine"
    STRUCTURE = "structure"
    CORRIDOR = "corridor"
    BAY = "bay"
    REACTOR = "reactor"
    DAMPER = "damper"
    QUARTERS = "quarters"


class Compartment(Named):
    table = "overlords.compartments"
    noun = say("compartment")
    heading = say("Compartments")
    creation_verb = "compartment"

    ship: Annotated[str, Ref("overlords.products", "cascade")] = field("Ship")
    purpose: CompartmentPurpose = field("Use", default=CompartmentPurpose.CORRIDOR)
    size: Size = field("Size", "How many bodies of size 1 it holds.", default=Fraction(4))
    quality: Modifier | None = field("Quality", "It rates the equipment.", default=None)
    links: list[CompartmentId] = field("Links", "A link works both ways.", default_factory=list)
    stats: dict[Stat, Modifier] = field("Stat", "A modifier. Empty is not bought.", default_factory=dict)
