"""Land battles: strength, losses, control and civilians (HP-13 to HP-16)."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, isqrt

from gmdesk_rules.games.hapesire.state.catalogue import TroopType
from gmdesk_rules.games.hapesire.state.strength import DiceSum, parse_dice_sum, sum_strength_dice

type TroopCounts = Sequence[tuple[TroopType, int]]
"""Pairs of a troop type and its unit count."""

_MILLION = 10**6


def count_units(troops: TroopCounts) -> int:
    return sum(count for _, count in troops)


def sum_troop_dice(troops: TroopCounts) -> DiceSum:
    return sum_strength_dice((troop.strength, count) for troop, count in troops)


def compute_initiative_factor(own_total: int, enemy_total: int) -> Fraction:
    """Return the multiplier of a side's Strength, from both totals of the opposed War test (HP-14)."""
    return 1 + Fraction(max(own_total - enemy_total, 0), max(enemy_total, 1))


def sort_weakest_first(troops: TroopCounts) -> TroopCounts:
    return sorted(troops, key=lambda entry: (entry[0].hit_points, parse_dice_sum(entry[0].strength).mean, entry[0].id))


def compute_losses(troops: TroopCounts, enemy_strength: int) -> int:
    """Return the number of whole units of `troops` that `enemy_strength` destroys (HP-14)."""
    lost = 0
    for troop, count in sort_weakest_first(troops):
        killed = min(count, enemy_strength // troop.hit_points)
        enemy_strength -= killed * troop.hit_points
        lost += killed
    return lost


def compute_strength_to_destroy(troops: TroopCounts, unit_count: int) -> int:
    """Return the minimum Strength at which `compute_losses` reaches `unit_count`."""
    strength = 0
    for troop, count in sort_weakest_first(troops):
        killed = min(count, unit_count)
        strength += killed * troop.hit_points
        unit_count -= killed
    return strength


def compute_control_percent(fallen: int, remaining: int) -> int:
    """Return the invader's control of a planet: the fraction of defenders `fallen` × √2, in percent (HP-15)."""
    if not remaining:
        return 100
    return min(isqrt(2 * (100 * fallen) ** 2) // (fallen + remaining), 100)


def compute_losses_to_capture(fallen: int, remaining: int) -> int:
    """Return how many of the `remaining` defenders must be destroyed for control to reach 100%."""
    # Twice a square is never a square, so the root is always rounded up.
    return max(isqrt((fallen + remaining) ** 2 // 2) + 1 - fallen, 0) if remaining else 0


def compute_civilian_death_percent(attacking_strength: int) -> Fraction:
    """Return 1%, plus 0.1% for each point of `attacking_strength` before the initiative factor (HP-16)."""
    return min(1 + Fraction(attacking_strength, 10), Fraction(100))


def compute_population_share(population: Fraction, percent: Fraction | int) -> Fraction:
    """Return `percent` of `population`, both in millions, rounded down to whole persons."""
    return Fraction(floor(population * percent * _MILLION / 100), _MILLION)
