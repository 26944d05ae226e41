"""Typed or pasted text never runs hotkeys."""

import pytest

from gmdesk.tui import session
from tests.console.steps import ConsoleSteps

DIALOG_OPENERS = {
    "result": lambda screen: screen.open_travel_wizard(3).confirm_dialog(),
    "help": ConsoleSteps.open_help,
    "log entry": ConsoleSteps.open_log_entry,
    "menu": ConsoleSteps.open_action_menu,
    "rules": lambda screen: screen.press_keys("H"),
}


def list_commands_after(driver, entry_number):
    journal = driver.campaign.store.journal
    return [
        journal.read_entry(number).command for number in range(entry_number + 1, driver.campaign.last_entry_number + 1)
    ]


@pytest.mark.parametrize("open_dialog", DIALOG_OPENERS.values(), ids=DIALOG_OPENERS)
def test_a_colon_in_a_dialog_opens_the_command_line(caravan, screen, open_dialog):
    open_dialog(screen)
    start = caravan.campaign.last_entry_number
    screen.type_text(":note run\n")
    assert list_commands_after(caravan, start) == ["note run"]


def test_a_colon_in_a_stop_opens_the_command_line_and_leaves_it_waiting(caravan, screen):
    screen.type_text(":travel Blue 8\n")
    start = caravan.campaign.last_entry_number
    screen.type_text(":note run\n")
    assert list_commands_after(caravan, start) == ["note run"]
    assert "waiting: Amina" in screen.text


@pytest.mark.parametrize("text", ["run end", "undo it", "quit now", "гтвщ"])
def test_text_typed_into_a_result_is_ignored(caravan, screen, text):
    screen.open_travel_wizard(3).confirm_dialog()
    start = caravan.campaign.last_entry_number
    screen.type_text(f"{text}\n")
    assert list_commands_after(caravan, start) == []
    assert "Travel: done" in screen.text


def test_a_colon_in_a_page_over_a_wizard_keeps_the_wizard(screen):
    screen.open_travel_wizard(7).press_keys("f1").type_text(":run end\n")
    assert "Water  7" in screen.close_dialog().text


def test_typing_that_outlasts_a_progress_bar_is_ignored(caravan, screen, monkeypatch):
    monkeypatch.setattr(session, "FOREGROUND_TIMEOUT_SECONDS", -1)
    jobs = screen.defer_background_jobs()
    start = caravan.campaign.last_entry_number
    screen.type_text(":travel Blue 3\n:r")
    jobs.pop()()
    screen.type_text("un end\n")
    assert list_commands_after(caravan, start) == ['travel "Blue Tents" 3']
    assert len(screen.stack.layers) == 1


def test_hotkeys_work_again_after_a_pause(screen):
    screen.open_travel_wizard(3).confirm_dialog().type_text("x").run_timers()
    assert "Copied" in screen.copy_selection().text


def test_a_command_typed_over_the_list_of_orders_accepts_nothing(caravan, screen):
    start = caravan.campaign.last_entry_number
    screen.open_orders_editor().paste_text("We ride on.").type_text(":add side Zed\n")
    assert list_commands_after(caravan, start) == []


def test_a_command_typed_in_a_side_view_neither_quits_nor_leaves_it(screen):
    screen.view_as_side("Amina").type_text(":quit v\n")
    assert not screen.has_exited
    assert "view: Amina" in screen.text


@pytest.mark.parametrize("text", ["undo", "run end\r", "turn north\rand run\r"])
def test_an_unbracketed_paste_on_a_pane_is_ignored(caravan, screen, text):
    start = caravan.campaign.last_entry_number
    assert "text is ignored" in screen.send_burst(text).text
    assert list_commands_after(caravan, start) == []


def test_an_unbracketed_paste_after_a_command_is_ignored(caravan, screen):
    start = caravan.campaign.last_entry_number
    screen.send_burst(":note first\rundo this\r")
    assert list_commands_after(caravan, start) == ["note first"]


def test_a_long_unbracketed_command_waits_in_the_command_line(caravan, screen):
    start, command = caravan.campaign.last_entry_number, "note " + "dawn" * 10_000
    screen.send_burst(f":{command}\r")
    assert list_commands_after(caravan, start) == []
    screen.press_keys("enter")
    assert list_commands_after(caravan, start) == [command]


def test_a_multi_line_burst_does_not_submit_a_wizard(caravan, screen):
    start = caravan.campaign.last_entry_number
    screen.open_travel_wizard().send_burst("3\r\rundo\r")
    assert list_commands_after(caravan, start) == []


def test_a_tab_in_an_unbracketed_post_does_not_move_the_focus(caravan, screen):
    start = caravan.campaign.last_entry_number
    assert "Ride and rest" in screen.open_orders_editor().send_burst("Ride\tand rest").text
    assert list_commands_after(caravan, start) == []
