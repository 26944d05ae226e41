"""`gmdesk show` and `gmdesk log`."""

import json
import shutil

from tests.console.cli.runner import run_cli


def test_the_log_leaves_out_what_was_undone_unless_asked(directory):
    run_cli("do", directory, "note oops", "undo")
    assert "oops" not in run_cli("log", directory)
    assert "(taken back) day 3  Note: oops" in run_cli("log", directory, "--all")


def test_a_pane_as_text_and_as_json(directory):
    assert "Humpy" in run_cli("show", directory, "car")
    assert json.loads(run_cli("show", directory, "caravans", "--json"))["caravan.caravans"]["blue-tents"]["water"] == 8


def test_a_campaign_can_be_moved(directory, tmp_path):
    assert run_cli("show", shutil.copytree(directory, tmp_path / "moved"), "--json") == run_cli(
        "show", directory, "--json"
    )
