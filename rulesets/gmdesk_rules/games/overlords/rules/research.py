"""The seats of a laboratory and the speed of research (OV-28)."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from gmdesk_rules.games.overlords.rules.sheet import compute_ability_value
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.characters import Character


def count_seats(size: Fraction) -> int:
    return max(1, floor(size))


def compute_performance(scientist: Character) -> Fraction:
    return compute_ability_value(scientist, Stat.PERFORMANCE)


def select_seated_scientists(lead: Character, assistants: Sequence[Character], seat_count: int) -> list[Character]:
    """Return `lead` and then the assistants with the highest Performance, up to `seat_count` in all."""
    return [lead, *sorted(assistants, key=compute_performance, reverse=True)][:seat_count]


def compute_research_points(scientists: Sequence[Character]) -> int:
    """Return the points that one success adds to the pool."""
    return floor(sum(map(compute_performance, scientists)))


def compute_mean_bonus(skill: int, complexity: int) -> int:
    return (skill + complexity) // 2
