"""The turn and the table, and the house rule."""

from typing import Annotated

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Singleton, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.airships.state.pieces import MAX_TABLE_SIZE


class SkirmishPhase(Choice):
    DEPLOYMENT = "deployment"
    MOVEMENT = "movement"
    FIRE = "firing"


class HitTable(Choice):
    BOOK = "book"
    WARHAMMER = "warhammer"


class Skirmish(Singleton):
    table = "airships.skirmish"
    noun = say("skirmish")
    heading = say("Airships: table and turn")
    is_in_setup = True

    width: int = field("Table width", "In units.", default=72, ge=10, le=MAX_TABLE_SIZE)
    depth: int = field("Table depth", "In units.", default=48, ge=10, le=MAX_TABLE_SIZE)
    turn: int = field("Turn number", default=1, ge=1, le=10**6)
    phase: SkirmishPhase = field("Phase", default=SkirmishPhase.DEPLOYMENT)
    order: list[Annotated[str, Ref("sides", "clear")]] = field(
        "Order of movement", "The side that lost the initiative comes first.", default_factory=list
    )


class SkirmishHouseRules(Singleton):
    table = "airships.house_rules"
    noun = say("airship rules")
    heading = say("Airships: house rules")
    is_in_setup = True

    hit_table: HitTable = field(
        "Hit table", "A gun hits on 6 − skill as in the book, or on 7 − skill (AS-07).", default=HitTable.BOOK
    )
