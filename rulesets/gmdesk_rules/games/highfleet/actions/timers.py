"""Actions that add reminders and change timers."""

from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.order_submission import parse_future_time
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.state.timers import Timer, TimerKind
from gmdesk_rules.games.highfleet.state.values import MAX_TEXT_LENGTH

type TimerId = Annotated[str, Ref(Timer.table)]


class AddReminder(Action):
    """Have the clock stop at a time, with a note for the master alone."""

    verb = "remind"
    title = say("Reminder")
    rules = ("HF-01",)
    positional = ("when", "notes")

    when: str = field("When", "15:00, +2:30, end, or in quotes R4 02:00.", max_length=40)
    notes: str = field("Text", min_length=1, max_length=MAX_TEXT_LENGTH)

    @classmethod
    @field_suggestion("when")
    def suggest_round_end(cls, world: World) -> str:
        return "end"

    def apply(self, act: Act) -> None:
        simulation, due = SimulationContext(act), parse_future_time(act.world, self.when)
        simulation.schedule_timer(
            Timer(
                id=f"reminder-{simulation.allocate_number('reminders')}",
                kind=TimerKind.REMINDER,
                due=due,
                notes=self.notes,
            )
        )
        act.event(say("Reminder for {time}: {text}", time=describe_time(due), text=self.notes))


class SetTimer(Action):
    """Set when a timer runs out. With no time, a reminder is dropped, and detection or informers raise no alarm."""

    verb = "retime"
    title = say("Set a timer")
    rules = ("HF-16", "HF-17")
    positional = ("timer", "when")
    is_override = True

    timer: TimerId = field("Timer")
    when: str = field(
        "When", "15:00, R4 02:00 or +2:30. +0 ends it when the clock next runs.", default="", max_length=40
    )

    def apply(self, act: Act) -> None:
        timer = act.world[Timer][self.timer]
        if self.when:
            timer.due, timer.left = parse_future_time(act.world, self.when), 0
            act.event(say("The timer ({kind}) now runs out at {time}.", kind=timer.kind, time=describe_time(timer.due)))
            return
        if timer.kind is TimerKind.REMINDER:
            act.world[Timer].remove(timer.id)
        elif timer.kind in (TimerKind.DETECTION, TimerKind.INFORMERS):
            timer.due, timer.left = None, 0
        else:
            raise InputError(say("This timer must run out some time. +0 ends it when the clock next runs."))
        act.event(say("The timer ({kind}) is called off.", kind=timer.kind))


ACTIONS = (AddReminder, SetTimer)
