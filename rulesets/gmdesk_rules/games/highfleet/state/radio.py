"""Ciphers, radiograms and intercepts."""

from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Entity, Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.state.positions import MapHex
from gmdesk_rules.games.highfleet.state.values import MAX_TEXT_LENGTH, CipherId, OwningSideId

CIPHER_FRAGMENT_COUNT = 4
DEFAULT_DELAY_MINUTES = 40

type Frequency = Annotated[int, Field(ge=26, le=109)]
type Delay = Annotated[int, Field(ge=30, le=45)]
type RadiogramText = Annotated[str, Field(min_length=1, max_length=MAX_TEXT_LENGTH)]


class Band(Choice):
    FIRST = "first"
    SECOND = "second"
    THIRD = "third"


class ReceptionState(Choice):
    COMING = "on its way"
    WAITING = "on the air"
    TAKING = "being taken down"
    HEARD = "heard"
    MISSED = "missed"


class Cipher(Named):
    table = "highfleet.ciphers"
    noun = say("cipher")
    heading = say("Ciphers")

    fragments: dict[Annotated[str, Ref("sides", "clear")], Annotated[int, Field(ge=0, le=CIPHER_FRAGMENT_COUNT)]] = (
        field("Fragments held", "By side, up to 4.", default_factory=dict)
    )
    sides: list[Annotated[str, Ref("sides", "clear")]] = field(
        "Known to", "The sides that made it or were given it.", default_factory=list
    )


class Radiogram(Entity):
    table = "highfleet.radiograms"
    noun = say("radiogram")
    heading = say("Radiograms")
    creation_verb = "send"

    text: RadiogramText = field("Text")
    frequency: Frequency = field("Frequency, MHz")
    cipher: CipherId | None = field("Cipher", default=None)
    sender: str = field("Sender", "The fleet's name at the time.")
    side: Annotated[str, Ref("sides", "clear")] | None = field("Side", default=None)
    origin: MapHex = field("Sent from")
    sent: int = field("Sent at", "Minutes since the campaign began.", ge=0)


class Intercept(Entity):
    """One radiogram as received by one fleet. The side keeps it after the fleet is removed."""

    table = "highfleet.intercepts"
    noun = say("intercept")
    heading = say("Intercepts")
    is_editable = False

    radiogram: Annotated[str, Ref(Radiogram.table, "cascade")]
    side: OwningSideId
    fleet: Annotated[str, Ref("highfleet.fleets", "clear")] | None = None
    listener: str
    """The fleet's name at the time."""
    arrives: int
    state: ReceptionState = ReceptionState.COMING
    taken: int = 0
    """The end time of the transcription, set when it starts."""
    bearing: int | None = None
    heard_at: Hex | None = None
    """Where the listener took the bearing."""
    tuned: bool = False
    """Whether the listener had the sender's cipher on that band."""
    wording: str = Field(default="", max_length=MAX_TEXT_LENGTH)
    """The master's replacement for the received text."""
