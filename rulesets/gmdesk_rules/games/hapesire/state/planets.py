"""Planets, and the relations of empires with the primitive ones."""

from fractions import Fraction
from typing import Annotated, Self

from pydantic import model_validator

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Entity, Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.hapesire.state.values import (
    BuildingId,
    CivilisationId,
    Count,
    CountsByTroopType,
    EmpireId,
    Millions,
    Modifier,
    Price,
    SmallCount,
)


class Planet(Named):
    table = "hapesire.planets"
    noun = say("planet")
    heading = say("Planets")
    creation_verb = "chart"

    owner: EmpireId | None = field("Owner", "Empty: it is independent.", default=None)
    civilisation: CivilisationId | None = field("Civilisation", "Empty unless it is primitive.", default=None)
    x: int = field("X", "In light years.", default=0, ge=-(10**4), le=10**4)
    y: int = field("Y", "In light years.", default=0, ge=-(10**4), le=10**4)
    population: Millions = field("Population", "In millions.", default=Fraction(100))
    pp: Count = field("PP", default=10)
    efficiency: int = field("WP", "Industrial efficiency, in percent.", default=50, ge=0, le=1000)
    contentment: int = field("Contentment", "In percent. It scales the income.", default=100, ge=0, le=1000)
    other_income: Price = field("Other income", "PR a turn, besides what PP and WP give.", default=0)
    buildings: dict[BuildingId, Count] = field("Buildings", default_factory=dict)
    garrison: CountsByTroopType = field("Garrison", default_factory=dict)
    war: Modifier = field("Natives' War", "The skill of troops here that serve no empire.", default=0)
    unrest: SmallCount = field("Unrest", "The chance of a revolt each turn, in percent.", default=0)
    rebels: CountsByTroopType = field("Rebels", "Who rises in a revolt.", default_factory=dict)
    invader: Annotated[str, Ref("hapesire.armies", "clear")] | None = field("Invader", default=None)
    earlier_invaders: list[Annotated[str, Ref("hapesire.armies", "clear")]] = field(
        "Earlier invaders", default_factory=list
    )
    fallen: int = field(
        "Fallen", "Defenders that invaders have destroyed since the defence was whole.", default=0, ge=0
    )
    full_defence: int | None = field("Full defence", "The defenders' number before those losses.", default=None, ge=0)
    plundered: SmallCount = field("Plundered", "Turns left of the penalty.", default=0)
    looted: int = field("Looted", "PR carried off this turn.", default=0, ge=0)
    bare_until: int = field("Bare until", "The last turn in which it yields no plunder.", default=0, ge=0)
    enlightening: SmallCount = field("Enlightenment", "Steps paid for and still to come.", default=0)
    notes: str = field("Notes", default="")

    @model_validator(mode="after")
    def _validate_unrest_has_rebels(self) -> Self:
        if self.unrest and not any(self.rebels.values()):
            raise ValueError(str(say("unrest needs rebels to rise")))
        return self


class Standing(Choice):
    HOSTILE = "hostile"
    ALOOF = "aloof"
    TRADE = "trading"
    PROTECTORATE = "protectorate"


class Relation(Entity):
    """The state of an empire's contact with a primitive planet (HP-20)."""

    table = "hapesire.relations"
    noun = say("relation")
    heading = say("Relations")
    creation_verb = "contact"

    planet: Annotated[str, Ref(Planet.table, "cascade")] = field("Planet")
    empire: Annotated[str, Ref("hapesire.empires", "cascade")] = field("Empire")
    standing: Standing = field("Standing", default=Standing.PROTECTORATE)
    share: SmallCount = field("Tribute", "The protector's share of the income, in percent.", default=0)
    freighters: Count = field("Freighters", "How many may trade there.", default=0)
    turns: int = field("Unbroken turns", default=0, ge=0, le=10**6)
    annexing: SmallCount = field("Annexed in", "Turns left of a fast annexation.", default=0)
    tried: bool = field("Tried this turn", default=False)
