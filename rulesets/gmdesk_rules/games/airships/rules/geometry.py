"""Ranges and arcs. Coordinates are whole hundredths of a unit, so all comparisons use integers."""

from fractions import Fraction
from functools import cache
from math import isqrt, radians, sin
from typing import NamedTuple

from gmdesk_rules.games.airships.state.designs import FiringArc
from gmdesk_rules.games.airships.state.pieces import HUNDREDTHS_PER_UNIT, TablePiece

UNITS_PER_LEVEL = 5
VERTICAL_ARC_LEVELS = 2

# Precise enough to assign the correct arc for any two positions on the largest table.
_SINE_SCALE = 10**14


class SkyPosition(NamedTuple):
    """Coordinates in hundredths of a unit from the top left corner of the table, and an altitude level."""

    x: int
    y: int
    level: int = 0


def get_position(piece: TablePiece) -> SkyPosition:
    x, y = piece.x, piece.y
    return SkyPosition(
        x.numerator * HUNDREDTHS_PER_UNIT // x.denominator,
        y.numerator * HUNDREDTHS_PER_UNIT // y.denominator,
        piece.altitude,
    )


def translate_along_course(x: Fraction, y: Fraction, course: int, units: Fraction) -> tuple[Fraction, Fraction]:
    """Return the point that is `units` from (`x`, `y`) along `course`."""
    scaled_units = units / _SINE_SCALE
    return x + scaled_units * _compute_scaled_sine(course), y - scaled_units * _compute_scaled_sine(course + 90)


def compute_squared_range(origin: SkyPosition, target: SkyPosition) -> int:
    """Return the squared distance in hundredths of a unit, with 5 units per level (AS-05)."""
    rise = (origin.level - target.level) * UNITS_PER_LEVEL * HUNDREDTHS_PER_UNIT
    return (origin.x - target.x) ** 2 + (origin.y - target.y) ** 2 + rise**2


def is_in_range(gun_range: Fraction, origin: SkyPosition, target: SkyPosition) -> bool:
    """Return whether `target` is within `gun_range` of `origin`, without rounding (AS-05)."""
    return (
        compute_squared_range(origin, target) * gun_range.denominator**2
        <= (gun_range.numerator * HUNDREDTHS_PER_UNIT) ** 2
    )


def compute_range(origin: SkyPosition, target: SkyPosition) -> Fraction:
    """Return the range for display. It is rounded up, so that a target out of range never appears to be in range."""
    square = compute_squared_range(origin, target)
    return Fraction(isqrt(square - 1) + 1 if square else 0, HUNDREDTHS_PER_UNIT)


def compute_horizontal_distance(origin: SkyPosition, target: SkyPosition) -> Fraction:
    return compute_range(origin, target._replace(level=origin.level))


def list_bearing_arcs(origin: SkyPosition, course: int, target: SkyPosition) -> list[FiringArc]:
    """Return the arcs that contain `target` (AS-06). A target on the boundary of two arcs is in both."""
    right, up, rise = target.x - origin.x, origin.y - target.y, target.level - origin.level
    sine, cosine = _compute_scaled_sine(course), _compute_scaled_sine(course + 90)
    forward, abeam = right * sine + up * cosine, right * cosine - up * sine
    contains_target = {
        FiringArc.BOW: forward >= abs(abeam),
        FiringArc.STARBOARD: abeam >= abs(forward),
        FiringArc.STERN: -forward >= abs(abeam),
        FiringArc.PORT: -abeam >= abs(forward),
        FiringArc.TOP: rise >= VERTICAL_ARC_LEVELS,
        FiringArc.BOTTOM: -rise >= VERTICAL_ARC_LEVELS,
    }
    return [arc for arc in contains_target if contains_target[arc]]


@cache
def _compute_scaled_sine(degrees: int) -> int:
    """Return the sine × `_SINE_SCALE`.

    The angle is reduced to the first quadrant, so symmetric courses give equal results.
    """
    half_turns, remainder = divmod(degrees, 180)
    magnitude = round(sin(radians(min(remainder, 180 - remainder))) * _SINE_SCALE)
    return -magnitude if half_turns % 2 else magnitude


def measure_range(origin: TablePiece, target: TablePiece) -> Fraction:
    """Return the range for display between the pieces `origin` and `target`."""
    return compute_range(get_position(origin), get_position(target))
