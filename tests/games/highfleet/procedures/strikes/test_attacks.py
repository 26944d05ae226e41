"""Forecasts against the exact odds."""

from fractions import Fraction

import pytest

from tests.games.forecast_probe import ForecastProbe


@pytest.mark.rule("HF-40", "HF-41")
def test_a_missile_through_point_defence(strike_driver):
    """Both R-9s must hit. If they do not, 600 destroys the ship only by a cascade."""
    strike_driver.create_fleets("Silo", "Guard").run_commands("edit weapon R-3 durability=90\nlaunch Asel R-3 1 to=5,9")
    forecast, shoot_down_chance = (
        ForecastProbe(strike_driver.driver, "impact R-3 on=Borz", trials=400),
        Fraction(3, 4) ** 2,
    )
    assert forecast.has_chance("Asel: last strike", "no hit", shoot_down_chance)
    assert forecast.has_chance("Asel: last strike", "damage only", (1 - shoot_down_chance) / 2)
    assert forecast.has_chance("Asel: last strike", "ships destroyed: 1", (1 - shoot_down_chance) / 2)
    assert forecast.has_mean("Asel: missiles shot down", shoot_down_chance)
    assert forecast.has_mean("Borz: ships lost", (1 - shoot_down_chance) / 2)


@pytest.mark.rule("HF-41", "HF-44")
def test_an_air_raid_from_its_launch(strike_driver):
    """The aircraft falls to half of all salvos, and before it attacks in half of those."""
    forecast = ForecastProbe(
        strike_driver.create_fleets("Deck", "Flak").driver, "sortie Asel La-29 to=5,9", "run 03:00", trials=250
    )
    assert forecast.has_chance("Asel: last strike", "no hit", Fraction(1, 4))
    assert forecast.has_mean("Asel: aircraft lost", Fraction(1, 2))
    assert forecast.has_mean("Borz: damage taken", Fraction(3, 4) * (2 * 50 + Fraction(4, 5) * 120))
