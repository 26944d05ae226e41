"""Formatting of numbers to a column's width. A truncated number would read as a different one."""

from fractions import Fraction

from gmdesk_rules.engine.text import format_decimal

_SUFFIXES = "kMGTPEZY"


def format_compact_number(number: Fraction | int, width: int) -> str:
    """Return `number` in at most `width` characters: in full, else rounded, else with an SI suffix."""
    text = str(number.numerator) if number.denominator == 1 else format_decimal(Fraction(number))
    if len(text) > width:
        text = str(round(number))
    for power, suffix in enumerate(_SUFFIXES, start=1):
        if len(text) <= width:
            break
        scaled = Fraction(number, 1000**power)
        precise = format_decimal(scaled, 1) + suffix
        text = precise if len(precise) <= width else f"{round(scaled)}{suffix}"
    return text
