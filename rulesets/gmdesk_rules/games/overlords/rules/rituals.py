"""The ritual check (OV-22), and the mana of a failed ritual (OV-23)."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from gmdesk_rules.games.overlords.rules import scale

_MAX_SKILL_GAP = 10


def compute_mana_difficulty(mana: int, size: Fraction) -> int:
    return scale.find_modifier(mana / size)


def compute_min_assistant_skill(leader_skill: int) -> int:
    return leader_skill - _MAX_SKILL_GAP


def compute_circle_bonus(quality: int, skill: int) -> int:
    return (quality + skill) // 2


def allocate_mana(mana: int, reserves: Sequence[int]) -> list[int]:
    """Return each mage's share of `mana`. Shares are equal, and the others make up what a mage's reserve lacks."""
    shares = [0] * len(reserves)
    ascending_indexes = sorted(range(len(reserves)), key=reserves.__getitem__)
    for rank, index in enumerate(ascending_indexes):
        shares[index] = min(reserves[index], mana // (len(reserves) - rank))
        mana -= shares[index]
    return shares


def compute_stable_mana(mana: int, total: int, size: Fraction) -> int:
    """Return the part of `mana` that a check with `total` would have controlled."""
    return min(mana, floor(scale.compute_value(total) * size))


def compute_aura_burn(share: Fraction, conductivity: Fraction) -> int:
    """Return the aura damage from absorbing `share` mana with the Conductivity value `conductivity`."""
    return max(0, floor(share - conductivity))
