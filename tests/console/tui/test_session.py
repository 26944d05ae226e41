"""Other writers, flushing, slow actions and crashes."""

from gmdesk.config.crash_reports import write_crash_report
from gmdesk.tui import session
from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from tests.console.steps import list_water_levels


def test_another_writers_work_and_a_hand_edit_appear_by_themselves(caravan, screen):
    other = open_campaign(caravan.campaign.directory)
    other.execute_command("travel Blue 1")
    other.flush_snapshots()
    assert "Water 7" in screen.run_timers().text
    file = caravan.campaign.directory / "campaign.toml"
    file.write_text(file.read_text().replace("water = 7", "water = 33"))
    assert "Water 33" in screen.run_timers().text


def test_going_idle_rewrites_campaign_toml(caravan, screen):
    screen.submit_command("travel Blue 4").run_timers()
    assert "water = 4" in (caravan.campaign.directory / "campaign.toml").read_text()


def test_a_slow_action_shows_progress_and_can_be_cancelled_whole(caravan, screen, monkeypatch):
    monkeypatch.setattr(session, "FOREGROUND_TIMEOUT_SECONDS", -1)
    jobs = screen.defer_background_jobs()
    assert "esc cancel" in screen.submit_command("travel Blue 3").text
    screen.close_dialog().schedule_callback("job", 0, jobs.pop())
    assert "Nothing has changed" in screen.run_timers().text
    assert list_water_levels(caravan) == [8, 10]
    screen.confirm_dialog().schedule_callback("job", 0, jobs.pop())
    screen.run_timers()
    assert list_water_levels(caravan) == [5, 10]


def test_a_long_undo_shows_progress_and_stops_at_escape(caravan, screen, monkeypatch):
    monkeypatch.setattr(session, "FOREGROUND_TIMEOUT_SECONDS", -1)
    assert "esc cancel" in screen.submit_command("undo all").run_timers().text
    screen.close_dialog().run_timers().run_timers()
    assert caravan.campaign.store.latest_entry.undo == 4


def test_an_unexpected_exception_rolls_back_and_leaves_a_report(caravan, screen, monkeypatch, tmp_path):
    def raise_midway(self, act):
        act.world.get_table("caravan.caravans")["blue-tents"].water = 0
        raise ZeroDivisionError

    screen.open_travel_wizard(3).report_crash = write_crash_report
    monkeypatch.setattr(screen.session.registry.find_action_type("travel"), "apply", raise_midway)
    assert "gmdesk failed" in screen.confirm_dialog().text
    [report] = (tmp_path / "data/gmdesk/reports").iterdir()
    assert "ZeroDivisionError" in report.read_text()
    assert "gmdesk failed" in screen.close_dialog().confirm_dialog().text
    assert ("Note: on" in screen.submit_command("note on").text, list_water_levels(caravan)) == (True, [8, 10])
