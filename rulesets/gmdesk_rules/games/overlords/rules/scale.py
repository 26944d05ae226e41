"""The scale that converts a modifier to a price and a value (OV-01). Roots are computed in integer arithmetic."""

from bisect import bisect_right
from fractions import Fraction
from functools import cache

_ROWS = range(-50, 300)
_TIER_STARTS = (0, 10, 20, 30)


@cache
def compute_price(modifier: int) -> Fraction:
    """Return the price of `modifier` in souls: 10 x 10^(m/10)."""
    return _compute_rounded_power(10, modifier)


@cache
def compute_value(modifier: int) -> Fraction:
    """Return the value of `modifier`: 5 x 5^(m/10)."""
    return _compute_rounded_power(5, modifier)


def find_modifier(amount: Fraction | int) -> int:
    """Return the highest modifier whose printed value does not exceed `amount`."""
    return _ROWS[bisect_right(_ROWS, amount, key=compute_value) - 1]


def compute_level(modifier: int) -> int:
    """Return the rulebook's tier of `modifier`: level 2 starts at 0, and level 5 at 30."""
    return 1 + bisect_right(_TIER_STARTS, modifier)


def _compute_rounded_power(base: int, modifier: int) -> Fraction:
    """Return base^(1 + modifier/10), rounded to an integer or, for a negative `modifier`, to a hundredth."""
    steps = 1 if modifier >= 0 else 100
    tenth_power = Fraction(base) ** (10 + modifier) * (2 * steps) ** 10
    half_steps = _compute_tenth_root(int(tenth_power))
    return Fraction((half_steps + 1) // 2, steps)


def _compute_tenth_root(number: int) -> int:
    """Return the tenth root of `number`, rounded down. It is computed bit by bit."""
    root = 0
    for bit in reversed(range(number.bit_length() // 10 + 1)):
        if (root | 1 << bit) ** 10 <= number:
            root |= 1 << bit
    return root
