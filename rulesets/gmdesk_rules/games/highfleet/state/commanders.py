"""The players' commanders, with their classes and traits."""

from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH, Named, field
from gmdesk_rules.engine.state.number_fields import Balance
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.state.values import MAX_GOLD, MAX_TEXT_LENGTH, Count

STARTING_GOLD = 175_000
MAX_STANDING = 2

type Standing = Annotated[int, Field(ge=-MAX_STANDING, le=MAX_STANDING)]
type _TraitId = Annotated[str, Ref("highfleet.traits", "clear")]


class Trait(Named):
    """A scale between two opposite reputations."""

    table = "highfleet.traits"
    noun = say("trait")
    heading = say("Traits")
    is_in_setup = True

    high: str = field("Reputation at +2", "Such as merciful.", min_length=1, max_length=MAX_NAME_LENGTH)
    low: str = field("Reputation at -2", "Such as cruel.", min_length=1, max_length=MAX_NAME_LENGTH)


class CommanderClass(Named):
    table = "highfleet.commander_classes"
    noun = say("commander class")
    heading = say("Commander classes")
    is_in_setup = True

    ships: list[Annotated[str, Ref("highfleet.ship_classes", "clear")]] = field(
        "Starting ships", "The classes open to a starting fleet. Empty: all.", default_factory=list
    )
    ship_discount: int = field("Off starting ships, %", default=0, ge=0, le=100)
    crew_discount: int = field("Off hiring crew, %", default=0, ge=0, le=100)
    parts: Count = field("Spare parts", "Given with the first fleet.", default=0)
    forecasts: bool = field("Forecasts demand", "Learns what nearby cities will want next round.", default=False)


class CommanderStatus(Choice):
    ABOARD = "aboard"
    STRANDED = "stranded"
    CAPTIVE = "captive"
    DEAD = "dead"


class Commander(Named):
    """A side's tarkhan, who holds its gold."""

    table = "highfleet.commanders"
    noun = say("commander")
    heading = say("Commanders")
    creation_verb = "commander"

    side: SideId = field("Side")
    commander_class: Annotated[str, Ref(CommanderClass.table)] | None = field("Class", default=None)
    gold: Balance = field("Gold", default=STARTING_GOLD, ge=-MAX_GOLD, le=MAX_GOLD)
    flagship: Annotated[str, Ref("highfleet.ships", "clear")] | None = field("Flagship", default=None)
    traits: dict[_TraitId, Standing] = field(
        "Traits", "2 and -2 are extreme, 1 and -1 moderate, 0 no reputation.", default_factory=dict
    )
    strain: dict[_TraitId, Count] = field("Points against traits", default_factory=dict)
    health: CommanderStatus = field("State", default=CommanderStatus.ABOARD)
    wounded: bool = field("Wounded", "His flagship sits out battles.", default=False)
    notes: str = field("Notes", "For the master alone.", default="", max_length=MAX_TEXT_LENGTH)
