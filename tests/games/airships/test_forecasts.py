"""Forecasts against the exact odds."""

from fractions import Fraction

import pytest

from tests.games.forecast_probe import ForecastProbe


@pytest.mark.rule("AS-07", "AS-08")
def test_a_broadside_forecast_matches_its_preview(fire_phase_driver):
    [damage_step] = [
        step for step in fire_phase_driver.preview_command("fire Hawk Vesta").steps if str(step.label) == "Any damage"
    ]
    forecast = ForecastProbe(fire_phase_driver, "fire Hawk Vesta")
    assert forecast.has_mean("Vesta: boxes struck", Fraction(damage_step.working.values["mean"]))
    assert 1 - forecast.get_count_chance("Vesta: boxes struck", 0) == pytest.approx(
        float(damage_step.value[:-1]) / 100, abs=0.06
    )


@pytest.mark.rule("AS-01", "AS-10")
def test_the_outcome_is_the_state_when_the_fire_ends(fire_phase_driver):
    fire_phase_driver.run_commands(
        "add design Kite frame=# levitator=# engine=# crew=#\ndeploy Kite Blue Kestrel altitude=2 x=5 y=5"
    )
    forecast = ForecastProbe(fire_phase_driver, "strike Kestrel")
    assert forecast.has_chance("Kestrel is left", "falling", Fraction(1, 6))
    assert forecast.has_chance("Kestrel is left", "drifting", Fraction(1, 6))
