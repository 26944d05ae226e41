"""Plunder and bombardment (HP-17, HP-18)."""

from gmdesk_rules.games.hapesire.rules.skill_tests import MAX_MISHAP_TOTAL

LOOT_PER_UNIT = 2
PLUNDER_DEATHS_PERCENT = 10
PLUNDERED_PENALTY, PLUNDERED_TURNS = 15, 3
BARE_TURNS = 3
OUTRAGE_PENALTY, OUTRAGE_TURNS = 20, 3
DISTRUST_PENALTY, DISTRUST_TURNS = 10, 2

BOMBED_UNIT_HIT_POINTS = 3
AIMED_DEATHS_PER_POINT = 5
CARE_DIFFICULTY = 6


def compute_loot(unit_count: int, available_loot: int) -> int:
    return min(unit_count * LOOT_PER_UNIT, available_loot)


def count_destroyed_targets(strength: int, hit_points: int, target_count: int) -> int:
    """Return how many of `target_count` units or buildings a bombardment of `strength` destroys."""
    return min(strength // hit_points, target_count)


def compute_collateral_death_rate(test_total: int) -> int:
    """Return the millions of civilians killed per point of Strength, by the War test to spare them.

    Without that test the rate is 1.
    """
    if test_total <= MAX_MISHAP_TOTAL:
        return 2
    return 0 if test_total >= CARE_DIFFICULTY else 1
