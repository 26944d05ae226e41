"""The check: a bonus and 3d6 against a difficulty (OV-02)."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from gmdesk_rules.engine.dice import notation
from gmdesk_rules.engine.dice.odds import Distribution, compute_odds
from gmdesk_rules.engine.text import Value

CHECK_DICE = "3d6"

# The margin to exceed, for a critical, a double and a triple.
_CRITICAL_MARGINS = (6, 9, 12)


class ModifierTerm(NamedTuple):
    """One addend of a bonus or a difficulty, with its source."""

    source: Value
    amount: int


class CheckResult(NamedTuple):
    bonus: int
    faces: Sequence[int]
    difficulty: int

    @property
    def total(self) -> int:
        return self.bonus + sum(self.faces)

    @property
    def margin(self) -> int:
        return self.total - self.difficulty

    @property
    def is_success(self) -> bool:
        return self.margin >= 0

    @property
    def critical_level(self) -> int:
        """0 for a plain result, up to 3 for a triple critical.

        Each level needs a wider margin and one more natural 6 or 1.
        """
        naturals = self.faces.count(6 if self.is_success else 1)
        return min(naturals, sum(abs(self.margin) > margin for margin in _CRITICAL_MARGINS))


def sum_terms(terms: Sequence[ModifierTerm]) -> int:
    return sum(term.amount for term in terms)


def compute_success_chance(bonus: int, difficulty: int) -> Fraction:
    """Return the chance that `bonus` plus the dice reaches `difficulty`."""
    return _compute_chance_to_reach(CHECK_DICE, difficulty - bonus)


def compute_opposed_chance(bonus: int, other_bonus: int) -> Fraction:
    """Return the chance that a roll with `bonus` reaches a roll with `other_bonus`."""
    return _compute_chance_to_reach(f"{CHECK_DICE}-{CHECK_DICE}", other_bonus - bonus)


def compute_tie_chance(bonus: int, other_bonus: int) -> Fraction:
    return compute_opposed_chance(bonus, other_bonus) - compute_opposed_chance(bonus, other_bonus + 1)


@lru_cache(maxsize=1000)
def _compute_chance_to_reach(dice: str, min_total: int) -> Fraction:
    return _compute_total_distribution(dice).compute_chance_to_reach(Distribution({min_total: 1}, 1))


@cache
def _compute_total_distribution(dice: str) -> Distribution:
    return compute_odds(notation.parse_expression(dice)).totals
