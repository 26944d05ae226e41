"""Messages for the current game time."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.rules.game_time import describe_time, format_clock_time
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_ROUND


def describe_current_time(world: World) -> Message:
    return describe_time(world.get_singleton(Clock).now)


def describe_round_progress(world: World) -> Message:
    clock = world.get_singleton(Clock)
    return say(
        "Round {round} · {time}/{end}",
        round=clock.round,
        time=format_clock_time(clock.minute),
        end=format_clock_time(MINUTES_PER_ROUND),
    )
