"""Tests of 2d6 + skill, and their exact odds (HP-01)."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from gmdesk_rules.engine.dice import notation
from gmdesk_rules.engine.dice.odds import TYPING_BUDGET, Distribution, OddsBudgetError, compute_odds

MAX_MISHAP_TOTAL = 2
"""The upper bound of the worst band of every test that has bands."""
_BAND_UPPER_BOUNDS = (MAX_MISHAP_TOTAL, 5, 8, 11)


def format_test_dice(bonus: int, extra_die: str = "") -> str:
    return "2d6" + (f"+{extra_die}" if extra_die else "") + (f"{bonus:+}" if bonus else "")


def get_band_index(total: int) -> int:
    """Return the index of the band that contains `total`: 2 or less, 3-5, 6-8, 9-11, 12 or more."""
    return sum(total > upper_bound for upper_bound in _BAND_UPPER_BOUNDS)


def is_challenger_winner(challenger: int, defender: int) -> bool:
    """Compare two totals. The defender wins a tie, in a test as in a battle (HP-01, HP-03, HP-14)."""
    return challenger > defender


def compute_test_distribution(dice: str) -> Distribution:
    """Return the distribution of the expression `dice`. Raise `OddsBudgetError` if it exceeds `TYPING_BUDGET`."""
    distribution = try_compute_distribution(dice)
    if distribution is None:
        raise OddsBudgetError
    return distribution


@lru_cache(maxsize=256)
def try_compute_distribution(dice: str) -> Distribution | None:
    """Return the distribution of the expression `dice`, or None if it exceeds `TYPING_BUDGET`."""
    try:
        return compute_odds(notation.parse_expression(dice), TYPING_BUDGET).totals
    except OddsBudgetError:
        return None


def compute_chance_to_reach(distribution: Distribution, threshold: int) -> Fraction:
    return distribution.compute_chance_to_reach(Distribution({threshold: 1}, 1))


def compute_outcome_chances[T](dice: str, get_outcome: Callable[[int], T]) -> dict[T, Fraction]:
    """Return the chance of each value of `get_outcome` over the totals of `dice`, from the lowest total up."""
    chances: dict[T, Fraction] = {}
    for total, chance in compute_test_distribution(dice).compute_chances().items():
        chances[get_outcome(total)] = chances.get(get_outcome(total), Fraction(0)) + chance
    return chances


def compute_win_chance(challenger: Distribution, defender: Distribution) -> Fraction:
    return 1 - defender.compute_chance_to_reach(challenger)
