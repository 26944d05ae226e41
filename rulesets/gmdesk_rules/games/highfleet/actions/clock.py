"""The action that runs the clock."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.procedures.clock.simulation import ClockSimulation
from gmdesk_rules.games.highfleet.queries.stops import should_stop_clock
from gmdesk_rules.games.highfleet.rules.game_time import compute_round_end, describe_duration, describe_time, parse_time
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_ROUND

_MAX_ROUND_COUNT = 20


class RunClock(Rolling):
    """Run the clock for all sides: to the next event, to a time, or to the round's end. A stop ends the run early."""

    verb = "run"
    title = say("Run the clock")
    rules = ("HF-01", "HF-03", "HF-07", "HF-12", "HF-16", "HF-17", "HF-20", "HF-21", "HF-23", "HF-46")
    positional = ("until",)
    is_slow = True

    until: str = field("Until", "15:00, R4 02:00, +2:30 or end. Empty: the next event.", default="", max_length=40)

    def apply(self, act: Act) -> None:
        clock = act.world.get_singleton(Clock)
        start_time = clock.now
        end_time = self._compute_end_time(start_time)
        for battle in act.world[Battle]:
            act.require(False, "HF-25", say("The battle at {hex} is not over.", hex=str(battle.at)))
        blocking_stops = [
            stop for stop in act.world[Stop].where(game="highfleet") if should_stop_clock(act.world, stop.topic)
        ]
        for stop in blocking_stops[:1]:
            reason = say("Stop {number} waits for an answer: {question}", number=stop.id, question=stop.question)
            act.require(False, "HF-01", reason)
        ClockSimulation(act).run_until(end_time, to_next_event=not self.until)
        if not act.events or act.events[-1].when != describe_time(clock.now):
            act.event(say("The clock has run for {time}.", time=describe_duration(clock.now - start_time)), "HF-01")

    def _compute_end_time(self, now: int) -> int:
        end_time = parse_time(self.until, now) if self.until else compute_round_end(now)
        if end_time <= now:
            raise InputError(say("It is already {now}, and the clock runs only forward.", now=describe_time(now)))
        if end_time - now > _MAX_ROUND_COUNT * MINUTES_PER_ROUND:
            raise InputError(say("One run may take at most {most} rounds.", most=_MAX_ROUND_COUNT))
        return end_time


ACTIONS = (RunClock,)
