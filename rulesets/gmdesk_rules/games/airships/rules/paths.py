"""The parser of paths.

`3 r45 2 l 1 b2` is 3 ahead, 45° to starboard, 2 ahead, the sharpest turn to port, 1 ahead, and 2 astern.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.name_index import truncate_text
from gmdesk_rules.engine.text import say

MAX_STEP_COUNT = 60

# The initials of right, left and back in English, Russian and Polish.
_STARBOARD_PREFIXES, _PORT_PREFIXES, _ASTERN_PREFIXES = "rпp", "lл", "bнt-"
_RUN_PATTERN = re.compile(rf"([{_ASTERN_PREFIXES}]?)([0-9]{{1,3}}(?:[.,][0-9]{{1,2}})?)")
_TURN_PATTERN = re.compile(rf"([{_STARBOARD_PREFIXES}{_PORT_PREFIXES}])([1-9][0-9]{{0,2}})?°?")
_SEPARATOR_PATTERN = re.compile(r"[,;]?\s+|,(?![0-9])|(?<![0-9]),|;")


class StraightRun(NamedTuple):
    """A straight segment. `units` is negative astern."""

    units: Fraction


class Rotation(NamedTuple):
    """A turn in place. `degrees` is negative to port."""

    degrees: int


type PathStep = StraightRun | Rotation


def parse_path(text: str, default_degrees: int = 90) -> Sequence[PathStep]:
    """Return the steps of the path `text`. A rotation without a number has `default_degrees`."""
    words = [word for word in _SEPARATOR_PATTERN.split(text.lower()) if word]
    if len(words) > MAX_STEP_COUNT:
        raise InputError(say("A path may have at most {most} steps.", most=MAX_STEP_COUNT))
    return [_parse_step(word, default_degrees) for word in words]


def _parse_step(word: str, default_degrees: int) -> PathStep:
    if run := _RUN_PATTERN.fullmatch(word):
        units = Fraction(run[2].replace(",", "."))
        return StraightRun(-units if run[1] else units)
    if turn := _TURN_PATTERN.fullmatch(word):
        degrees = int(turn[2] or default_degrees)
        return Rotation(degrees if turn[1] in _STARBOARD_PREFIXES else -degrees)
    raise InputError(
        say("“{text}” is no step. Write 3 to go ahead, b2 astern, r45 or l45 to turn.", text=truncate_text(word))
    )
