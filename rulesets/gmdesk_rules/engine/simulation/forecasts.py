"""Running trials, and the statistics of their results."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random

from gmdesk_rules.engine.dice.odds import Distribution
from gmdesk_rules.engine.errors import GmdeskError, InputError, RuleViolationError
from gmdesk_rules.engine.simulation.scenarios import Scenario
from gmdesk_rules.engine.simulation.trials import PredictedStop, Trial
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message

_Z = 1.96  # for 95% confidence


@dataclass
class Forecast:
    """The aggregated results of the trials so far."""

    trial_count: int = 0
    outcomes: dict[Message, Counter[Message | str]] = field(default_factory=dict)
    counts: dict[Message, Counter[int]] = field(default_factory=dict)
    stops: dict[tuple[str, str], PredictedStop] = field(default_factory=dict)
    """Each stop as it was in the first trial that created it."""
    stop_counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    refused_count: int = 0
    """The number of trials that a rule ended early. Their partial results are included."""
    refusal: GmdeskError | None = None

    def add_trial(self, trial: Trial) -> None:
        self.trial_count += 1
        for question, result in trial.outcomes.items():
            self.outcomes.setdefault(question, Counter())[result] += 1
        for what, number in trial.counts.items():
            self.counts.setdefault(what, Counter())[number] += 1
        for key, stop in trial.stops.items():
            self.stops.setdefault(key, stop)
            self.stop_counts[key] += 1

    def compute_distribution(self, what: Message) -> Distribution:
        """Return the distribution of the total `what`. A trial that never counted it has zero."""
        frequencies = self.counts[what]
        return Distribution(dict(frequencies + Counter({0: self.trial_count - frequencies.total()})), self.trial_count)

    def compute_error_margin(self, hits: int) -> float:
        """Return half the width of Wilson's interval, which is valid also for 0 hits and for all."""
        n = self.trial_count
        return _Z * math.sqrt(hits * (n - hits) / n + _Z**2 / 4) / (n + _Z**2)

    def compute_mean_error_margin(self, what: Message) -> float:
        spread = self.compute_distribution(what)
        mean = float(spread.mean)
        squares = sum(weight * (value - mean) ** 2 for value, weight in spread.weights.items())
        return _Z * math.sqrt(squares / max(self.trial_count - 1, 1) / self.trial_count)


def iterate_forecasts(
    world: World, scenario: Scenario, check_cancelled: Callable[[], None] = lambda: None
) -> Iterator[Forecast]:
    """Yield the forecast after each trial, indefinitely. `check_cancelled` is called often, and may raise.

    An error before the first roll would be the same in every trial, so it is raised.
    """
    forecast = Forecast()
    random = Random(0).random
    while True:
        trial = Trial(world, lambda sides: int(random() * sides) + 1, check_cancelled)
        try:
            scenario(trial)
        except (InputError, RuleViolationError) as error:
            if not trial.has_rolled:
                raise
            forecast.refused_count, forecast.refusal = forecast.refused_count + 1, forecast.refusal or error
        forecast.add_trial(trial)
        yield forecast
