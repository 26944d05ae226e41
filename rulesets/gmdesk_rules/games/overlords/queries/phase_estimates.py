"""Formatting of a project's expected number of phases."""

from fractions import Fraction

from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.text import Value, format_decimal, say
from gmdesk_rules.games.overlords.rules.forecasts import MAX_FORECAST_PHASES


def format_phase_estimate(phases: Fraction | None) -> Value:
    if phases is None:
        return say("never")
    if phases > MAX_FORECAST_PHASES:
        return f">{MAX_FORECAST_PHASES}"
    return format_decimal(phases, 1 if phases < 100 else 0)


def build_phases_step(phases: Fraction | None, min_phases: int) -> CalculationStep:
    return CalculationStep(
        say("Phases"), format_phase_estimate(phases), say("on average; {fewest} at best", fewest=min_phases)
    )
