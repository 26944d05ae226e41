"""Runs a forecast for a test, and compares its results with exact values."""

import math
from itertools import islice

from gmdesk_rules.engine.simulation.forecasts import iterate_forecasts
from gmdesk_rules.engine.simulation.scenarios import create_command_scenario

MAX_STANDARD_ERRORS = 3.5
"""The tolerance of a comparison. A forecast's dice are seeded, so a test that passes once always passes."""


class ForecastProbe:
    """The forecast of `commands` after `trials` trials. Outcomes and counts are looked up by their English text."""

    def __init__(self, driver, *commands, trials=500):
        self.forecast = next(
            islice(iterate_forecasts(driver.world, create_command_scenario(commands)), trials - 1, None)
        )

    def get_outcome_chance(self, question, result):
        results = _index_by_text(_index_by_text(self.forecast.outcomes)[question])
        return results.get(result, 0) / self.forecast.trial_count

    def get_count_chance(self, label, count):
        return self._compute_count_chances(label).get(count, 0)

    def has_chance(self, question, result, expected):
        """Return whether the frequency of `result` is within the tolerance of the `expected` probability."""
        return self._is_within_tolerance(self.get_outcome_chance(question, result), expected, expected * (1 - expected))

    def has_mean(self, label, expected):
        """Return whether the mean of the count `label` is within the tolerance of `expected`."""
        chances = self._compute_count_chances(label).items()
        mean = sum(value * chance for value, chance in chances)
        variance = sum((value - mean) ** 2 * chance for value, chance in chances)
        return self._is_within_tolerance(mean, expected, variance)

    def _compute_count_chances(self, label):
        [message] = [message for message in self.forecast.counts if str(message) == label]
        return self.forecast.compute_distribution(message).compute_chances()

    def _is_within_tolerance(self, actual, expected, variance):
        return abs(actual - expected) <= MAX_STANDARD_ERRORS * math.sqrt(variance / self.forecast.trial_count)


def _index_by_text(mapping):
    return {str(key): value for key, value in mapping.items()}
