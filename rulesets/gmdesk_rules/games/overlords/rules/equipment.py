"""The effect of tools and laboratories on a task (OV-25)."""

from fractions import Fraction
from math import ceil

from gmdesk_rules.games.overlords.state.facilities import RatedFacility

_MOBILE_PENALTY = 6


def compute_effective_rating(equipment: RatedFacility) -> int:
    return equipment.rating - _MOBILE_PENALTY if equipment.mobile else equipment.rating


def compute_rating_shortfall(equipment: RatedFacility, modifier: int) -> int:
    """Return how far the rating of `equipment` is below the task's `modifier`. It is added to the difficulty."""
    return max(0, modifier - compute_effective_rating(equipment))


def compute_required_work(amount: Fraction | int, equipment: RatedFacility) -> int:
    """Return the work that `amount`, a price or a research pool, requires with `equipment`."""
    return ceil(amount * equipment.breadth)
