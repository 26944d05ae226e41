"""The expected duration of a project in phases. None means that it never ends."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

MAX_FORECAST_PHASES = 999
"""Above this many phases, a forecast is only a lower bound."""

_MAX_SETBACK_STEPS = 200


def count_required_successes(work: int, work_per_success: int) -> int:
    """Return the number of successes that complete `work`. It is at least 1, even if no work remains."""
    return max(1, ceil(Fraction(work, work_per_success)))


def estimate_phases_without_setbacks(remaining_steps: int, chance: Fraction) -> Fraction | None:
    """Return the expected phases of research, where a failure loses only the phase."""
    return remaining_steps / chance if chance else None


@lru_cache(maxsize=1000)
def estimate_phases_with_setbacks(completed_steps: int, remaining_steps: int, chance: Fraction) -> Fraction | None:
    """Return the expected phases of production, where a failure undoes one step if any is completed.

    With r the odds against a success, advancing from step j takes (1 + r + … + r^j) / chance phases on average. The
    result is the sum of that over `remaining_steps`.
    """
    if not chance:
        return None
    if remaining_steps > MAX_FORECAST_PHASES:
        return Fraction(remaining_steps)
    failure_odds = (1 - chance) / chance
    if failure_odds == 1:
        return Fraction(remaining_steps * (2 * completed_steps + remaining_steps + 1))
    # With more steps completed, a return to 0 is negligible, or the result exceeds `MAX_FORECAST_PHASES` anyway.
    completed_steps = min(completed_steps, _MAX_SETBACK_STEPS)
    power_sum = failure_odds ** (completed_steps + 1) * (1 - failure_odds**remaining_steps) / (1 - failure_odds)
    return (remaining_steps - power_sum) / (2 * chance - 1)
