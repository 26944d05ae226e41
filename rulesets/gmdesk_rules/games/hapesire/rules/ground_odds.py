"""The exact odds of a land battle, over every result of the War test and every roll of strength."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from typing import NamedTuple

from gmdesk_rules.engine.dice.odds import Distribution
from gmdesk_rules.games.hapesire.rules.ground import compute_initiative_factor
from gmdesk_rules.games.hapesire.rules.skill_tests import compute_test_distribution, try_compute_distribution

_MAX_DISTINCT_TOTALS = 600
"""With more distinct Strength totals than this, the computation is too slow for a live preview."""


class OddsProfile(NamedTuple):
    """A side's War test and Strength as dice expressions, and the enemy Strength that defeats it."""

    test_dice: str
    strength_dice: str
    defeat_threshold: int


class LandOdds(NamedTuple):
    """The attacker's chances to have the higher Strength, to defeat the defender and survive, and to be destroyed."""

    victory: Fraction
    conquest: Fraction
    annihilation: Fraction


class _TailWeights:
    """The cumulative weights of the upper tail of a distribution."""

    def __init__(self, distribution: Distribution) -> None:
        self._min_total = min(distribution.weights)
        descending_totals = range(max(distribution.weights), self._min_total - 1, -1)
        self._ways = [0, *accumulate(distribution.weights.get(total, 0) for total in descending_totals)][::-1]

    def count_ways_to_reach(self, threshold: int, numerator: int, denominator: int) -> int:
        """Return the number of ways in which total × `numerator`

        `denominator` is at least `threshold`.
        """
        min_total = -(-threshold * denominator // numerator)
        return self._ways[min(max(min_total - self._min_total, 0), len(self._ways) - 1)]


@lru_cache(maxsize=64)
def compute_land_odds(attacker: OddsProfile, defender: OddsProfile) -> LandOdds | None:
    """Return the exact odds of the attacker, or None if either side has too many dice to enumerate."""
    attack, defence = try_compute_distribution(attacker.strength_dice), try_compute_distribution(defender.strength_dice)
    if not attack or not defence or max(len(attack.weights), len(defence.weights)) > _MAX_DISTINCT_TOTALS:
        return None
    attack_tail, defence_tail = _TailWeights(attack), _TailWeights(defence)
    factor_pairs = _count_initiative_pairs(attacker.test_dice, defender.test_dice)
    victory = conquest = annihilation = 0
    for (attack_factor, (numerator, denominator)), ways in factor_pairs.items():
        annihilation_ways = defence_tail.count_ways_to_reach(attacker.defeat_threshold, numerator, denominator)
        annihilation += ways * annihilation_ways * attack.ways
        conquest += (
            ways
            * attack_tail.count_ways_to_reach(defender.defeat_threshold, *attack_factor)
            * (defence.ways - annihilation_ways)
        )
        victory += ways * sum(
            weight * attack_tail.count_ways_to_reach(total * numerator // denominator + 1, *attack_factor)
            for total, weight in defence.weights.items()
        )
    all_ways = factor_pairs.total() * attack.ways * defence.ways
    return LandOdds(Fraction(victory, all_ways), Fraction(conquest, all_ways), Fraction(annihilation, all_ways))


@lru_cache(maxsize=64)
def _count_initiative_pairs(attacker_dice: str, defender_dice: str) -> Counter[tuple[tuple[int, int], tuple[int, int]]]:
    """Return the number of ways to roll each pair of initiative factors, given as (numerator, denominator)."""
    pairs: Counter[tuple[tuple[int, int], tuple[int, int]]] = Counter()
    for (own, ways), (enemy, enemy_ways) in product(
        compute_test_distribution(attacker_dice).weights.items(),
        compute_test_distribution(defender_dice).weights.items(),
    ):
        pairs[
            compute_initiative_factor(own, enemy).as_integer_ratio(),
            compute_initiative_factor(enemy, own).as_integer_ratio(),
        ] += ways * enemy_ways
    return pairs
