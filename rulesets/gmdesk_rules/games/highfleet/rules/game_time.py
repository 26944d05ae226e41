"""Parsing and formatting of rounds and times (HF-01). A time is in whole minutes since the campaign began."""

import re

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.name_index import truncate_text
from gmdesk_rules.engine.text import Message, format_in_every_language, say
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_HOUR, MINUTES_PER_ROUND

_MAX_DURATION_HOURS = 10_000
_TIME_PATTERN = re.compile(
    r"(?:(?P<ahead>\+)|[r\N{CYRILLIC SMALL LETTER ER}](?P<round>[0-9]{1,7})\s+)?"
    r"(?P<hours>[0-9]{1,5})(?::(?P<minutes>[0-5][0-9]))?"
)


def compute_round_number(time: int) -> int:
    return time // MINUTES_PER_ROUND + 1


def compute_round_end(time: int) -> int:
    return compute_round_number(time) * MINUTES_PER_ROUND


def format_clock_time(minutes: int) -> str:
    return f"{minutes // MINUTES_PER_HOUR:02}:{minutes % MINUTES_PER_HOUR:02}"


def describe_time(time: int) -> Message:
    return say("R{round} {time}", round=compute_round_number(time), time=format_clock_time(time % MINUTES_PER_ROUND))


def describe_duration(minutes: int) -> Message:
    hours, extra_minutes = divmod(minutes, MINUTES_PER_HOUR)
    if not hours:
        return say("{minutes} min", minutes=extra_minutes)
    return (
        say("{hours} h {minutes} min", hours=hours, minutes=extra_minutes)
        if extra_minutes
        else say("{hours} h", hours=hours)
    )


def parse_duration(text: str) -> int:
    """Return the minutes of a duration such as `2` or `2:30`."""
    match = _TIME_PATTERN.fullmatch(text.strip())
    if not match or match["round"] or int(match["hours"]) > _MAX_DURATION_HOURS:
        raise InputError(say("“{text}” is not a length of time. Write hours: 2 or 2:30.", text=truncate_text(text)))
    return int(match["hours"]) * MINUTES_PER_HOUR + int(match["minutes"] or 0)


def parse_time(text: str, now: int) -> int:
    """Return the time of `15:00` (in the current round), `R4 02:00`, `+2:30` (after `now`) or `end` (of the round)."""
    normalized_text = text.strip().lower()
    if normalized_text in format_in_every_language(say("end")):
        return compute_round_end(now)
    match = _TIME_PATTERN.fullmatch(normalized_text)
    if not match:
        raise InputError(say("“{text}” is not a time. Write 15:00, R4 02:00, +2:30 or end.", text=truncate_text(text)))
    minutes = int(match["hours"]) * MINUTES_PER_HOUR + int(match["minutes"] or 0)
    if match["ahead"]:
        return now + minutes
    if minutes > MINUTES_PER_ROUND:
        raise InputError(
            say(
                "A round ends at {end}. For a later time, write R4 02:00 or +40.",
                end=format_clock_time(MINUTES_PER_ROUND),
            )
        )
    return (int(match["round"] or compute_round_number(now)) - 1) * MINUTES_PER_ROUND + minutes
