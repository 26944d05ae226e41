"""Duels, shooting, support, artillery and electronic warfare (OV-09 to OV-14, OV-19), and their geometry."""

from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from gmdesk_rules.games.overlords.rules import scale
from gmdesk_rules.games.overlords.state.abilities import Skill, Stat

MAX_ATTACK_COUNT = 20
POINT_BLANK_PENALTY = 8
"""The penalty of a shot at a target who is attacking the shooter in melee."""

RESISTING_STAT_BY_JAMMING_SKILL = {
    Skill.PHYSICS: Stat.TOUGHNESS,
    Skill.ALGORITHMS: Stat.RESILIENCE,
    Skill.BATTLE_MAGIC: Stat.STABILITY,
    Skill.DOMINATION: Stat.WILL,
}
COMPASS_DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
"""Clockwise from north."""

_VALUE_PER_TARGET = 5
_MOBILITY_PER_METRE = 10


class FieldPosition(NamedTuple):
    """A position in metres: `x` east and `y` north."""

    x: int
    y: int


def compute_distance(first: FieldPosition, second: FieldPosition) -> int:
    return isqrt((first.x - second.x) ** 2 + (first.y - second.y) ** 2)


def step_towards(start: FieldPosition, goal: FieldPosition, metres: int) -> FieldPosition:
    """Return the position `metres` from `start` on the ray through `goal`."""
    east, north = goal.x - start.x, goal.y - start.y
    squared_distance = east**2 + north**2

    def scale_component(component: int) -> int:
        length = isqrt(component**2 * metres**2 // squared_distance)
        return length if component > 0 else -length

    return (
        FieldPosition(start.x + scale_component(east), start.y + scale_component(north))
        if squared_distance
        else FieldPosition(start.x + metres, start.y)
    )


def count_attacks_per_turn(mobility: Fraction, opponent_mobility: Fraction) -> int:
    """Return the number of attacks, given the Mobility values of both fighters (OV-09)."""
    return min(MAX_ATTACK_COUNT, max(1, mobility // opponent_mobility)) if opponent_mobility else 1


def compute_multi_target_penalty(target_count: int) -> int:
    """Return the penalty for attacking `target_count` targets at once (OV-10)."""
    return scale.find_modifier(_VALUE_PER_TARGET * target_count)


def compute_range_penalty(metres: int, reach: int) -> int:
    """Return the penalty of a shot over `metres`, which is also artillery's difficulty (OV-11, OV-13, OV-14)."""
    return metres // max(1, reach)


def compute_support_modifier(supporter_skill: int, target_skill: int) -> int:
    """Return the amount by which fire support changes the target's attacks (OV-13)."""
    return max(1, supporter_skill - target_skill)


def compute_scatter_position(aim: FieldPosition, shortfall: int, direction: int) -> FieldPosition:
    """Return where a shell that missed by `shortfall` lands. `direction` is numbered from 1 (OV-14)."""
    east, north = COMPASS_DIRECTIONS[direction - 1]
    return step_towards(aim, FieldPosition(aim.x + east, aim.y + north), shortfall)


def can_outrun_blast(mobility: Fraction, radius: int) -> bool:
    """Return whether the Mobility value `mobility` escapes a blast of `radius` metres (OV-14)."""
    return mobility > radius * _MOBILITY_PER_METRE
