"""Help, odds and forecasts in the console, none of which changes the campaign."""

import pytest

from gmdesk.tui.dialogs import forecast_page
from tests.console.steps import ConsoleSteps


@pytest.fixture
def screen(caravan, monkeypatch):
    monkeypatch.setattr(forecast_page, "_FIRST_BATCH_SECONDS", 0)
    yield ConsoleSteps(caravan.campaign)
    assert caravan.campaign.last_entry_number == 6


def test_a_forecast_sharpens_until_escape(screen):
    assert "1 trial." in screen.type_text("r3d6 vs 10").press_keys("ctrl+t").text
    assert all(text in screen.run_timers().run_timers().text for text in ("trials", "success", "±"))
    assert "trials" not in screen.close_dialog().run_timers().text


def test_a_wizard_forecasts_its_action_and_stays_open(screen):
    assert "Blue Tents is dry. →" in screen.open_travel_wizard(8).press_keys("ctrl+t").text
    assert "Water  8" in screen.close_dialog().text


def test_a_typed_scenario_is_forecast(screen):
    assert "Blue Tents is dry. →" in screen.type_text(':forecast travel Blue 5 ; note ";" ; travel Blue 3\n').text


def test_a_forecast_that_cannot_start_says_why(screen):
    assert "99 needed" in screen.submit_command("forecast travel Blue 99").text


def test_odds_are_drawn(screen):
    assert "10   12.5%     62.5%  ██" in screen.submit_command("odds 3d6").text


def test_the_rules_are_searched_by_their_text(screen):
    assert "Ruling: A well" in screen.type_text("Hwell\n").text
    assert "CV-01" not in screen.close_dialog().submit_command("rules zebra").text


def test_help_explains_the_pane_and_every_typed_word(screen):
    assert "A line a player." in screen.open_forum().open_help().text
    assert "Draws the exact odds" in screen.close_dialog().submit_command("help").text
