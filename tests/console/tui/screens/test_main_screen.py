"""Keys, the mouse, filters and layout on the main screen."""

import pytest

from tests.console.steps import ConsoleSteps, list_water_levels


def test_keys_work_in_the_russian_layout(caravan, screen):
    screen.press_keys("г")
    assert list_water_levels(caravan) == [10, 10]
    assert "Type a command" in screen.press_keys("Ж").text


def test_the_mouse_picks_tabs_rows_and_footer_keys(screen):
    assert "╭ Red Tents" in screen.click_text("Red Tents").text
    assert "╭ Log" in screen.click_text("Log").text
    assert "Help on Log" in screen.click_text("? help").text


def test_a_filter_narrows_a_listing_and_the_log(screen):
    assert "Blue Tents" not in screen.type_text("/omar\n").text
    log = screen.open_log().type_text("/humpy\n").run_timers().run_timers().text
    assert ("Added camel Humpy" in log, "travels" in log) == (True, False)


def test_a_log_line_opens_into_its_arithmetic_and_its_rule(screen):
    page = screen.open_log_entry().text
    assert all(text in page for text in ("Water  2", "CV-01 Water", "Ruling: A well"))


@pytest.mark.parametrize("name", ["[/]", "[b]x", '"O\'Neil"', "\x1b[2J\x9b", "汉字" * 40, "e\u0301\u202e"])
def test_any_name_is_shown_as_text(caravan, screen, name):
    screen.open_creation_wizard().paste_text(name).press_keys("tab right enter")
    assert len(caravan.world.tables["caravan.caravans"]) == 3
    shown = screen.open_action_menu().text
    shown += screen.close_dialog().open_edit_wizard().text
    shown += screen.close_dialog().open_log().text
    shown += screen.open_forum().text
    shown += screen.open_setup().text
    assert not set(shown) & set("\x1b\x9b\u202e")
    assert name[:2].replace("\x1b", "␛").replace("\u202e", "") in shown


@pytest.mark.parametrize("size", [(10, 3), (60, 16), (61, 17), (250, 70)])
def test_every_layer_fits_any_window(caravan, size):
    screen = ConsoleSteps(caravan.campaign, size)
    # The driver checks the size of the frame before every key.
    screen.open_travel_wizard().close_dialog()
    screen.open_action_menu().close_dialog()
    screen.open_command_line().close_dialog()
    screen.open_help().close_dialog()
    screen.open_orders_editor().close_dialog()
    screen.open_prose_editor().close_dialog()
    assert screen.open_log().open_setup().focus_detail().text


def test_opening_shows_what_is_waiting(caravan):
    caravan.run_commands("tell Omar news\ntravel Blue 8")
    text = ConsoleSteps(caravan.campaign).text
    assert all(
        line in text for line in ("Waiting: Blue Tents is dry.", "missing from: Amina, Omar", "unsent for: Omar")
    )
