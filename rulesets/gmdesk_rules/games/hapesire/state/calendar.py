"""Turns, the six slots of the war phase, and what was fought in them (HP-02)."""

from typing import Annotated

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Entity, SavedMessage, Singleton, field
from gmdesk_rules.engine.text import say

SLOTS_PER_TURN = 6


class SpaceCalendar(Singleton):
    table = "hapesire.calendar"
    noun = say("space calendar")
    heading = say("Hapesire: calendar")
    is_in_setup = True

    turn: int = field("Turn", default=1, ge=1, le=10**6)
    slot: int = field("Slot", "Of the war phase, from 0 to 5.", default=0, ge=0, lt=SLOTS_PER_TURN)


class WarSlot(Entity):
    """A sixth of the war phase. Its id is its number."""

    table = "hapesire.slots"
    noun = say("slot")
    heading = say("Slots")
    is_editable = False

    number: int


class Engagement(Entity):
    """An event of this turn's war phase, with the empires that can see it."""

    table = "hapesire.engagements"
    noun = say("engagement")
    heading = say("Engagements")
    is_editable = False

    slot: int
    text: SavedMessage
    empires: list[Annotated[str, Ref("hapesire.empires", "clear")]]
