"""Timers and alarms."""

from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.kinds import AnyRef, Ref
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.state.values import MAX_TEXT_LENGTH, Count, GameTime, OwningSideId


class TimerKind(Choice):
    DETECTION = "detection"
    INFORMERS = "informers"
    ALARM = "alarm"
    SURVIVORS = "survivors"
    PRESSED = "pressed crew"
    WOUND = "wound"
    PARKED = "parked aircraft"
    REMINDER = "reminder"


class Timer(Entity):
    """If `due` is None, the timer is paused with `left` minutes remaining, or has expired if `left` is 0."""

    table = "highfleet.timers"
    noun = say("timer")
    heading = say("Timers")
    is_editable = False

    kind: TimerKind
    about: Annotated[str, AnyRef()] | None = None
    side: OwningSideId | None = None
    """The side that the timer affects."""
    fleet: Annotated[str, Ref("highfleet.fleets", "cascade")] | None = None
    due: GameTime | None = None
    left: GameTime = 0
    heads: Count = 0
    notes: str = Field(default="", max_length=MAX_TEXT_LENGTH)


class Alarm(Entity):
    """An alarm gives the faction `side` only a position and a time."""

    table = "highfleet.alarms"
    noun = say("alarm")
    heading = say("Alarms")
    is_editable = False

    side: OwningSideId
    at: Hex
    raised: GameTime
    sighted: bool = True
    """False if it was raised by a strike of unknown origin, and so provides no target for a launch."""
