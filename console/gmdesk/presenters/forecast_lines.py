"""A forecast as lines and as JSON data."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from gmdesk_rules.engine.dice.histogram import format_histogram
from gmdesk_rules.engine.simulation.forecasts import Forecast
from gmdesk_rules.engine.text import Message, Value, format_decimal, format_percent, say, say_plural
from gmdesk_rules.engine.views.details import create_heading
from gmdesk_rules.engine.views.lines import Gauge, Line, Span, TextStyle

_MAX_HISTOGRAM_ROW_COUNT, _MAX_BAR_WIDTH = 7, 24
_MAX_HISTOGRAM_COUNT = 6
_MAX_RESULT_COUNT = 12


def format_forecast(forecast: Forecast) -> Iterator[Line]:
    yield Span(
        say_plural(
            "{n} trial. Margins hold 19 times in 20.", "{n} trials. Margins hold 19 times in 20.", forecast.trial_count
        ),
        TextStyle.DIM,
    )
    if forecast.refused_count:
        share = format_percent(Fraction(forecast.refused_count, forecast.trial_count))
        yield Span(
            say("{share} of them ended early: {reason}", share=share, reason=str(forecast.refusal)), TextStyle.WARN
        )
    if forecast.stops:
        yield from ("", create_heading(say("Stops to come, and the answers taken")))
    for key, stop in forecast.stops.items():
        yield _format_chance(forecast, forecast.stop_counts[key], say("{when} {question} → {answer}", **stop._asdict()))
    for question, results in forecast.outcomes.items():
        yield from ("", create_heading(question))
        yield from _format_results(forecast, results)
    for index, quantity in enumerate(forecast.counts):
        yield from _format_distribution(forecast, quantity, with_histogram=index < _MAX_HISTOGRAM_COUNT)
    if not (forecast.outcomes or forecast.counts or forecast.stops):
        yield from ("", create_heading(say("No stop comes up, and nothing is won or lost.")))


def serialize_forecast(forecast: Forecast) -> dict[str, object]:
    def serialize_chance(hit_count: int) -> dict[str, float]:
        return {"chance": hit_count / forecast.trial_count, "margin": forecast.compute_error_margin(hit_count)}

    def serialize_distribution(quantity: Message) -> dict[str, object]:
        distribution = forecast.compute_distribution(quantity)
        shares = {str(total): float(share) for total, share in distribution.compute_chances().items()}
        return {
            "mean": float(distribution.mean),
            "margin": forecast.compute_mean_error_margin(quantity),
            "distribution": shares,
        }

    outcomes = {
        str(question): {str(result): serialize_chance(hit_count) for result, hit_count in results.most_common()}
        for question, results in forecast.outcomes.items()
    }
    stops = [
        {name: str(text) for name, text in stop._asdict().items()} | serialize_chance(forecast.stop_counts[key])
        for key, stop in forecast.stops.items()
    ]
    counts = {str(quantity): serialize_distribution(quantity) for quantity in forecast.counts}
    return {
        "trials": forecast.trial_count,
        "refused": forecast.refused_count,
        "outcomes": outcomes,
        "counts": counts,
        "stops": stops,
    }


def _format_results(forecast: Forecast, results: Counter[Message | str]) -> Iterator[Line]:
    common_results = results.most_common(_MAX_RESULT_COUNT)
    yield from (_format_chance(forecast, hit_count, result) for result, hit_count in common_results)
    if other_count := results.total() - sum(hit_count for _, hit_count in common_results):
        yield _format_chance(forecast, other_count, say("something else"))
    if unreached_count := forecast.trial_count - results.total():
        yield _format_chance(forecast, unreached_count, say("it does not come to that"))


def _format_chance(forecast: Forecast, hit_count: int, label: Value) -> Line:
    chance = Span(format_percent(Fraction(hit_count, forecast.trial_count)), TextStyle.STRONG, 6, right=True)
    margin = Span(f" ±{format_decimal(Fraction(forecast.compute_error_margin(hit_count) * 100), 1)}", TextStyle.DIM, 7)
    return [chance, margin, Gauge(hit_count, forecast.trial_count, 10, TextStyle.CYAN), " ", Span(label)]


def _format_distribution(forecast: Forecast, quantity: Message, *, with_histogram: bool) -> Iterator[Line]:
    distribution = forecast.compute_distribution(quantity)
    summary = say(
        "mean {mean} ±{margin}, from {low} to {high}",
        mean=distribution.mean,
        margin=Fraction(forecast.compute_mean_error_margin(quantity)),
        low=min(distribution.weights),
        high=max(distribution.weights),
    )
    yield from [""] * with_histogram
    yield [create_heading(quantity), "  ", summary]
    if with_histogram and len(distribution.weights) > 1:
        yield from format_histogram(distribution, _MAX_HISTOGRAM_ROW_COUNT, _MAX_BAR_WIDTH)
