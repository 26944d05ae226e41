"""Crews (OV-16), squads (OV-17) and their casualties (OV-18)."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from gmdesk_rules.games.overlords.rules import scale
from gmdesk_rules.games.overlords.state.abilities import BRANCH_BY_ABILITY, SKILL_TREE, AbilityBranch, Skill


def compute_piloted_skill(skill: int, piloting: int) -> int:
    """Return the skill that an operator gives a machine."""
    return (skill + piloting) // 2


def sum_member_values(ranks: Iterable[tuple[int, int]]) -> Fraction:
    """Return the total value of `ranks`, which are pairs of a modifier and a member count."""
    return sum((scale.compute_value(modifier) * count for modifier, count in ranks), Fraction(0))


def get_command_skill(skill: Skill) -> Skill:
    """Return the skill that the commander checks when the squad uses `skill`."""
    return (
        Skill.ENGINEERING_COMMAND
        if BRANCH_BY_ABILITY[skill] in SKILL_TREE[AbilityBranch.SCIENCE]
        else Skill.COMBAT_COMMAND
    )


def count_casualties(damage: int, ranks: Sequence[tuple[int, int]]) -> list[int]:
    """Return the deaths in each of `ranks`, which are pairs of a member's hit points and a member count.

    Members with the fewest hit points die first.
    """
    casualties = [0] * len(ranks)
    for index in sorted(range(len(ranks)), key=ranks.__getitem__):
        hit_points, count = ranks[index]
        casualties[index] = min(count, damage // max(1, hit_points))
        damage -= casualties[index] * hit_points
    return casualties
