"""`gmdesk do`, `gmdesk forecast` and `gmdesk help`."""

import json

from tests.console.cli.runner import run_cli


def test_do_reads_a_script_as_windows_saves_it_and_stops_at_its_first_error(directory):
    script = "\ufeff# a comment\r\nnote one\r\n\r\nnote two\r\ntravle\r\nnote three\r\n"
    run_cli("do", directory, "-", input=script.encode(), expected_status=2)
    assert [line.rpartition(": ")[2] for line in run_cli("log", directory, "--last", "2").splitlines()] == [
        "one",
        "two",
    ]
    assert "entry = 8" in (directory / "campaign.toml").read_text()


def test_edits_of_an_outdated_file_must_be_settled_first(directory):
    outdated = (directory / "campaign.toml").read_text()
    run_cli("do", directory, "travel Red 1")
    (directory / "campaign.toml").write_text(outdated.replace("water = 8", "water = 5"))
    assert "blue-tents.water  8 → 5" in run_cli("check", directory, expected_status=1)
    run_cli("do", directory, "take-edits")
    assert "All is well" in run_cli("check", directory)


def test_help_explains_commands_and_rules():
    assert "repair" in run_cli("help")
    assert "HF-11" in run_cli("help", "hf.repair")
    assert "Ruling:" in run_cli("help", "ov-02")


def test_a_forecast_keeps_nothing(directory):
    before = run_cli("show", directory, "--json")
    forecast = json.loads(run_cli("forecast", directory, "travel Blue 8", "roll 1d2 vs 2", "--trials", "400", "--json"))
    success = forecast["outcomes"]["Roll"]["success"]
    assert abs(success["chance"] - 1 / 2) < success["margin"]
    assert [(stop["question"], stop["chance"]) for stop in forecast["stops"]] == [("Blue Tents is dry.", 1)]
    assert run_cli("show", directory, "--json") == before
