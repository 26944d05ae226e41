"""The d6 thresholds to hit and to penetrate."""

from fractions import Fraction

from gmdesk_rules.engine.text import Choice
from gmdesk_rules.games.airships.state.skirmish import HitTable

MAX_TARGETS_PER_TURN = 2
FRAGMENTATION_PENALTY = 2
HIT_BASE = {HitTable.BOOK: 6, HitTable.WARHAMMER: 7}


class ShellType(Choice):
    PIERCING = "armour-piercing"
    FRAGMENTATION = "fragmentation"


def compute_hit_threshold(skill: int, modifier: int, table: HitTable) -> int:
    """Return the minimum face that hits. A 1 always misses and a 6 always hits (AS-07)."""
    return min(max(HIT_BASE[table] - (skill + modifier), 2), 6)


def compute_shell_strength(penetration: int, shell: ShellType) -> int:
    """Return a gun's `penetration` adjusted for `shell` (AS-09)."""
    return penetration - FRAGMENTATION_PENALTY * (shell is ShellType.FRAGMENTATION)


def compute_penetration_threshold(strength: int, toughness: int) -> int | None:
    """Return the minimum face that penetrates, or None if none does (AS-08)."""
    shortfall = toughness - strength
    return None if shortfall > 3 else min(max(4 + shortfall, 2), 6)


def compute_success_chance(threshold: int | None) -> Fraction:
    return Fraction(0 if threshold is None else 7 - threshold, 6)
