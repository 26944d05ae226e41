"""Exact odds of a dice expression, within a budget of work."""

import math
from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

lazy import icepool

from gmdesk_rules.engine.dice.notation import DicePool, Expression, Node
from gmdesk_rules.engine.dice.rolls import OPERATIONS
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.text import say

# Work is counted in steps of about one small multiplication each.
FULL_BUDGET = 20_000_000
TYPING_BUDGET = 60_000
MAX_DIGIT_COUNT = 4_000
_DIGITS_PER_STEP = 100
_STEPS_PER_OUTCOME = 10


class OddsBudgetError(InputError):
    """The exact odds exceed the work budget. The expression can still be rolled."""

    def __init__(self) -> None:
        super().__init__(say("That is past the limit for exact odds. It can still be rolled."))


class Distribution(NamedTuple):
    """The number of outcomes that give each total, out of `ways` equally likely outcomes."""

    weights: dict[int, int]
    ways: int

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * weight for total, weight in self.weights.items()), self.ways)

    def compute_chances(self) -> dict[int, Fraction]:
        return {total: Fraction(self.weights[total], self.ways) for total in sorted(self.weights)}

    def compute_chance_to_reach(self, other: Distribution) -> Fraction:
        """Return the chance that this total is at least that of `other`."""
        targets = sorted(other.weights, reverse=True)
        reached = wins = 0
        for total in sorted(self.weights):
            while targets and targets[-1] <= total:
                reached += other.weights[targets.pop()]
            wins += self.weights[total] * reached
        return Fraction(wins, self.ways * other.ways)


class Odds(NamedTuple):
    """The distribution of an expression's total, and its chance of success if it is a check."""

    totals: Distribution
    success: Fraction | None


def compute_odds(expression: Expression, budget: int = FULL_BUDGET) -> Odds:
    counter = _OutcomeCounter(budget)
    totals = counter.compute_distribution(expression.left)
    if expression.right is None:
        return Odds(totals, None)
    return Odds(totals, totals.compute_chance_to_reach(counter.compute_distribution(expression.right)))


class _OutcomeCounter:
    """Counts the outcomes of each total, and checks the budget before each computation."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._digits = 0.0

    def compute_distribution(self, node: Node) -> Distribution:
        if isinstance(node, int):
            return Distribution({node: 1}, 1)
        if isinstance(node, DicePool):
            self._digits += node.dice_count * math.log10(node.sides)
            return self._count_plain_sum(node) if node.kept_count == node.dice_count else self._count_kept_sum(node)
        result = self.compute_distribution(node.first)
        for sign, operand in node.rest:
            result = self._combine_distributions(result, sign, self.compute_distribution(operand))
        return result

    def _spend_budget(self, steps: int) -> None:
        self._budget -= steps * (1 + int(self._digits) // _DIGITS_PER_STEP)
        if self._budget < 0 or self._digits > MAX_DIGIT_COUNT:
            raise OddsBudgetError

    def _count_plain_sum(self, pool: DicePool) -> Distribution:
        """Return the coefficients of ((1 - x^m) / (1 - x))^n, by the recurrence that its derivative gives."""
        n, m = pool.dice_count, pool.sides
        span = n * (m - 1)
        self._spend_budget(span * _STEPS_PER_OUTCOME // 2)
        ways = [0] * m + [1]  # m zeros stand for the totals below the lowest
        for k in range(span):
            step = (k + n) * ways[-1] + (k + 1 - m - n * m) * ways[-m] + (span + m - k) * ways[-m - 1]
            ways.append(step // (k + 1))
        return Distribution(dict(enumerate(ways[m:], start=n)), m**n)

    def _count_kept_sum(self, pool: DicePool) -> Distribution:
        self._spend_budget(pool.dice_count**2 * pool.sides * (pool.kept_count * pool.sides + 20))
        die = icepool.d(pool.sides)
        kept = (
            die.highest(pool.dice_count, pool.kept_count)
            if pool.highest
            else die.lowest(pool.dice_count, pool.kept_count)
        )
        return Distribution(dict(kept.items()), kept.denominator())

    def _combine_distributions(self, left: Distribution, sign: str, right: Distribution) -> Distribution:
        pairs = len(left.weights) * len(right.weights)
        self._spend_budget(pairs * (_STEPS_PER_OUTCOME if sign == "*" else 2))
        operation = OPERATIONS[sign]
        weights: dict[int, int] = defaultdict(int)
        for first, first_ways in left.weights.items():
            for second, second_ways in right.weights.items():
                weights[operation(first, second)] += first_ways * second_ways
        return Distribution(dict(weights), left.ways * right.ways)
