"""`gmdesk new` and `gmdesk open`."""

import json

from tests.console.cli.runner import run_cli


def test_a_new_campaign_has_the_default_games_and_is_never_overwritten(tmp_path):
    run_cli("new", "mine", "--seed", "0")
    state = json.loads(run_cli("show", "mine", "--json"))
    assert (state["campaign"]["rulesets"], state["campaign"]["seed"], state["sides"]) == (
        ["highfleet", "overlords"],
        "0",
        {},
    )
    assert (tmp_path / "data/gmdesk/mine/campaign.toml").exists()
    assert "already exists" in run_cli("new", "mine", expected_status=2)
    assert "mine" in run_cli()


def test_an_unknown_game_leaves_no_directory(tmp_path):
    assert "Did you mean “overlords”" in run_cli("new", tmp_path / "x", "--ruleset", "overlord", expected_status=2)
    assert not (tmp_path / "x").exists()


def test_without_a_terminal_open_prints_the_overview():
    assert run_cli("open", "demo") == run_cli("show", "demo")
