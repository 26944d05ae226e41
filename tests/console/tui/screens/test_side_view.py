"""A side's view shows nothing of the master's."""

import pytest

from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from tests.console.steps import ConsoleSteps


@pytest.fixture
def side_view(caravan):
    caravan.run_commands("add side Lurkers player=no")
    return ConsoleSteps(caravan.campaign).view_as_side("Amina")


def test_another_writers_command_is_withheld_until_the_masters_view(caravan, side_view):
    expected = side_view.text
    open_campaign(caravan.campaign.directory).execute_command("note The ambush is at dawn")
    assert side_view.run_timers().text == expected
    assert "The ambush is at dawn" in side_view.view_as_master().text


def test_a_damaged_hand_edit_is_withheld_until_the_masters_view(caravan, side_view):
    caravan.campaign.flush_snapshots()
    expected = side_view.text
    path = caravan.campaign.directory / "campaign.toml"
    path.write_text(path.read_text().replace("water = 10", 'water = "ambush"'))
    assert side_view.run_timers().run_timers().text == expected
    assert "campaign.toml" in side_view.view_as_master().text


def test_a_backup_that_finishes_later_is_withheld(caravan):
    screen = ConsoleSteps(caravan.campaign)
    jobs = screen.defer_background_jobs()
    screen.choose_restore_point_option("back up").view_as_side("Amina")
    jobs.pop()()
    assert ".zip" not in screen.text


def test_the_view_menu_lists_no_other_side(side_view):
    assert "Lurkers" not in side_view.press_keys("v").text


def test_removing_the_viewed_side_does_not_reveal_the_masters_view(caravan):
    caravan.run_commands("add side Guest")
    screen = ConsoleSteps(caravan.campaign).view_as_side("Guest")
    open_campaign(caravan.campaign.directory).execute_command("undo")
    assert "no longer in the campaign" in screen.run_timers().text
    assert "Tents" not in screen.press_keys("1").open_log().open_help().text
    assert "Blue Tents" in screen.view_as_master().text


def test_copying_shows_no_path(side_view):
    assert "Copied." in side_view.copy_selection().text
    assert "scp" not in side_view.text


def test_an_error_is_reported_without_its_details(caravan, side_view):
    (caravan.campaign.directory / "exports").write_text("a file in place of the directory")
    assert "That failed" in side_view.copy_selection().text
    assert "exports" not in side_view.text
