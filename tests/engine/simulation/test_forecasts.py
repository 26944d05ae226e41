from fractions import Fraction
from itertools import islice

import pytest

from gmdesk_rules.engine.dice.histogram import format_histogram
from gmdesk_rules.engine.dice.notation import parse_expression
from gmdesk_rules.engine.dice.odds import compute_odds
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.simulation.forecasts import iterate_forecasts
from gmdesk_rules.engine.simulation.scenarios import create_command_scenario
from gmdesk_rules.engine.text import say


def run_forecast(driver, *commands, trials=2000):
    return next(islice(iterate_forecasts(driver.world, create_command_scenario(commands)), trials - 1, None))


@pytest.mark.parametrize(("dice", "chance", "mean"), [("3d6 vs 10", 5 / 8, 10.5), ("2d20kh1 vs 20", 39 / 400, 13.825)])
def test_the_exact_odds_lie_within_the_margins(caravan, dice, chance, mean):
    found = run_forecast(caravan, f"roll {dice}")
    hits = found.outcomes[say("Roll")][say("success")]
    assert abs(hits / 2000 - chance) < found.compute_error_margin(hits) < 0.022
    assert (
        abs(found.compute_distribution(say("Total")).mean - mean) < found.compute_mean_error_margin(say("Total")) < 0.21
    )


def test_a_result_that_never_came_up_still_has_a_margin(caravan):
    """Wilson's interval for 0 of 100 runs up to 3.7%."""
    assert run_forecast(caravan, "note x", trials=100).compute_error_margin(0) == pytest.approx(0.037 / 2, abs=0.0001)


def test_a_forecast_neither_shows_nor_moves_the_campaigns_dice(create_driver):
    first, twin, other = (create_driver("caravan", seed=seed) for seed in "112")
    assert run_forecast(first, "roll 1d1000000", trials=5) == run_forecast(other, "roll 1d1000000", trials=5)
    assert first.run_commands("roll 1d1000000") == twin.run_commands("roll 1d1000000")


def test_a_scenario_goes_on_from_its_own_state_and_answers_its_stops(caravan):
    before = caravan.world.tables
    found = run_forecast(caravan, "travel Blue 5", "travel Blue 3", trials=10)
    assert [(str(stop.question), found.stop_counts[key]) for key, stop in found.stops.items()] == [
        ("Blue Tents is dry.", 10)
    ]
    assert (caravan.world.tables, caravan.campaign.last_entry_number) == (before, 6)


def test_what_fails_before_any_die_is_an_error_and_later_a_share_of_the_trials(caravan):
    with pytest.raises(RuleViolationError, match="99 needed"):
        run_forecast(caravan, "travel Blue 99")
    with pytest.raises(InputError, match="rolls its own dice"):
        run_forecast(caravan, "roll 1d6 faces=3")
    assert run_forecast(caravan, "roll 1d6", "travel Blue 99", trials=7).refused_count == 7


def test_a_histogram_gives_each_total_and_at_least_that():
    rows = list(format_histogram(compute_odds(parse_expression("2d2")).totals, 10, 4))
    assert [row.split() for row in rows[1:]] == [
        ["2", "25%", "100%", "██"],
        ["3", "50%", "75%", "████"],
        ["4", "25%", "25%", "██"],
    ]


@pytest.mark.parametrize("dice", ["100d6", "1d1000", "1d6*1d100-300", "1d2*1000000+1d20"])
def test_a_wide_histogram_is_banded_and_loses_nothing(dice):
    rows = [row.split() for row in format_histogram(compute_odds(parse_expression(dice)).totals, 12, 10)][1:]
    assert 1 < len(rows) <= 12
    assert sum(Fraction(row[1].strip("<%")) for row in rows) == pytest.approx(100, abs=0.6)
