"""No single key destroys typed text for good."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmdesk.rendering.segments import get_row_text, measure_row
from gmdesk.tui.toolkit.keys import KeyPress
from gmdesk.tui.toolkit.text_box import TextBox
from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.orders.sentences import MAX_POST_LENGTH
from tests.console.steps import ConsoleSteps

MOVEMENT_KEYS = ["left", "right", "up", "down", "home", "end", "pageup", "pagedown", "ctrl+left", "ctrl+end"]
EDITING_KEYS = ["enter", "backspace", "delete", "ctrl+w", "ctrl+u", "ctrl+k", "ctrl+x", "ctrl+v", "ctrl+z", "ctrl+y"]
ALL_KEYS = [*MOVEMENT_KEYS, *(f"shift+{name}" for name in MOVEMENT_KEYS), *EDITING_KEYS, "ctrl+delete", "f6", "f7"]


@pytest.fixture
def prose_editor(screen):
    return screen.open_prose_editor().type_text("The wind rises")


@pytest.mark.parametrize(("undo_key", "redo_key"), [("ctrl+z", "ctrl+y"), ("ctrl+я", "ctrl+н")])
def test_deleting_prose_is_undone_and_redone(prose_editor, undo_key, redo_key):
    assert "wind" not in prose_editor.press_keys("ctrl+u").text
    assert "The wind rises" in prose_editor.press_keys(undo_key).text
    assert "wind" not in prose_editor.press_keys(redo_key).text


def test_deleting_all_prose_keeps_the_draft(caravan, prose_editor):
    prose_editor.run_timers().press_keys("ctrl+u").run_timers()
    reopened = ConsoleSteps(open_campaign(caravan.campaign.directory))
    assert "The wind rises" in reopened.press_keys("enter").text


def test_typing_replaces_a_selected_word(prose_editor):
    prose_editor.press_keys("ctrl+left left ctrl+shift+left")
    assert "The storm rises" in prose_editor.type_text("storm").text


def test_a_selection_is_cut_and_pasted(prose_editor):
    prose_editor.press_keys("ctrl+shift+left ctrl+x home ctrl+v")
    assert prose_editor.clipboard == "rises"
    assert "risesThe wind" in prose_editor.text


def test_a_click_moves_the_cursor(prose_editor):
    assert "The cold wind rises" in prose_editor.click_text("wind").type_text("cold ").text


def test_markup_and_control_characters_in_prose_are_shown_as_text(prose_editor):
    assert "[/] [b]␛[2J�" in prose_editor.paste_text("[/] [b]\x1b[2J\x9b").text


def test_clearing_a_post_is_undone_with_its_corrections(screen):
    screen.open_orders_editor().paste_text("We ride on.").correct_order("travel Blue 2")
    assert "We ride on." not in screen.press_keys("ctrl+r").text
    assert "travel Blue 2" in screen.press_keys("ctrl+z").run_timers().text


def test_clearing_a_post_keeps_the_draft(caravan, screen):
    screen.open_orders_editor().paste_text("We ride on.").run_timers().press_keys("ctrl+r").run_timers()
    assert "We ride on." in ConsoleSteps(open_campaign(caravan.campaign.directory)).press_keys("enter").text


def test_a_post_of_maximum_length_is_editable_and_cannot_grow(screen):
    screen.open_orders_editor().paste_text("x" * (MAX_POST_LENGTH - 1)).press_keys("tab")
    assert "at most" in screen.type_text("y").text
    assert "xy" in screen.press_keys("backspace").type_text("y").text


@given(st.lists(st.sampled_from(ALL_KEYS).map(KeyPress) | st.text("ab 汉\t\n\r\x1b\u2028", min_size=1), max_size=40))
def test_any_edits_are_painted_and_can_all_be_undone(edits):
    original = "first line of text\n\nthird"
    box = TextBox(original, 10_000, lambda text: None)
    for edit in edits:
        assert {measure_row(row) for row in box.draw_rows(8, 3, active=True)} == {8}
        box.handle_key(edit) if isinstance(edit, KeyPress) else box.insert_text(edit)
        fresh_box = TextBox(box.text, 10_000, lambda text: None)
        painted, expected = (
            [get_row_text(row) for row in each.draw_rows(8, 999, active=False)] for each in (box, fresh_box)
        )
        assert painted == expected
    for _ in edits:
        box.handle_key(KeyPress("ctrl+z"))
    assert box.text == original


@pytest.mark.parametrize("keys", ["ctrl+u", "ctrl+w", "home ctrl+k", "up"])
def test_a_command_line_is_restored_by_undo(screen, keys):
    screen.type_text(":roll 1d6\n:note dawn").press_keys(keys)
    assert ": note dawn" not in screen.text
    assert ": note dawn" in screen.press_keys("ctrl+z").text


def test_browsing_the_history_keeps_the_unsubmitted_line(screen):
    assert ": note dawn" in screen.type_text(":roll 1d6\n:note dawn").press_keys("up down").text


def test_a_cancelled_command_line_is_restored_by_undo(screen):
    assert ": note dawn" in screen.type_text(":note dawn").close_dialog().open_command_line().press_keys("ctrl+z").text


@pytest.mark.parametrize("keys", ["ctrl+u", "ctrl+r", "tab shift+tab x tab"])
def test_a_wizard_field_is_restored_by_undo(screen, keys):
    screen.open_creation_wizard().type_text("Greyhound").press_keys(keys)
    assert "Greyhound" not in screen.text
    assert "Greyhound" in screen.press_keys("ctrl+z").text


def test_remapping_the_undo_key_does_not_affect_editors(caravan):
    screen = ConsoleSteps(caravan.campaign, remapped={"ctrl+z": "u"})
    assert ": note dawn" in screen.type_text(":note dawn").press_keys("ctrl+u ctrl+z").text


def test_start_up_and_the_forum_pane_do_not_import_the_text_area():
    script = "import sys, gmdesk.cli.launcher, gmdesk.tui.screens.forum_panel; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "textual.app" in modules
    assert "textual.widgets._text_area" not in modules
