"""A distribution drawn as rows of text, with the chance of each total and of at least that total."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, groupby

from gmdesk_rules.engine.dice.odds import Distribution, Odds
from gmdesk_rules.engine.text import format_exact_chance, format_percent, say

_EIGHTHS = " ▏▎▍▌▋▊▉"
_RAREST_TAIL = Fraction(1, 2000)


def format_odds(odds: Odds, max_row_count: int, max_bar_width: int) -> Iterator[str]:
    totals, success = odds
    yield str(
        say("Mean {mean}, from {low} to {high}", mean=totals.mean, low=min(totals.weights), high=max(totals.weights))
    )
    if success is not None:
        yield str(say("Success: {chance}", chance=format_exact_chance(success)))
    yield from format_histogram(totals, max_row_count, max_bar_width)


def format_histogram(distribution: Distribution, max_row_count: int, max_bar_width: int) -> Iterator[str]:
    bands = _group_into_bands(distribution, max_row_count)
    heads = [str(head) for head in (say("Total"), say("Chance"), say("At least"))]
    rows, left = [], distribution.ways
    for label, weight in bands.items():
        rows.append([label, *(format_percent(Fraction(ways, distribution.ways)) for ways in (weight, left))])
        left -= weight
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    bars = ["", *(_format_bar(8 * max_bar_width * weight // max(bands.values())) for weight in bands.values())]
    for cells, bar in zip([heads, *rows], bars, strict=True):
        yield "  ".join([*(cell.rjust(width) for cell, width in zip(cells, widths, strict=True)), bar]).rstrip()


def _group_into_bands(distribution: Distribution, max_band_count: int) -> dict[str, int]:
    """Return one band a total if they fit, or else bands of equal width with the rare tails in the outer ones."""
    weights, ways = distribution
    totals = sorted(weights)
    if len(totals) <= max_band_count:
        return {str(total): weights[total] for total in totals}
    tail = int(ways * _RAREST_TAIL)
    below = list(accumulate(weights[total] for total in totals))
    low, high = (next(t for t, run in zip(totals, below, strict=True) if run >= edge) for edge in (tail, ways - tail))
    width = (high - low) // max_band_count + 1
    bands = [list(band) for _, band in groupby(totals, lambda total: (min(max(total, low), high) - low) // width)]
    return {f"{band[0]}" + f"…{band[-1]}" * (len(band) > 1): sum(map(weights.__getitem__, band)) for band in bands}


def _format_bar(eighths: int) -> str:
    return "█" * (eighths // 8) + _EIGHTHS[eighths % 8]
