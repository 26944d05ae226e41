"""`gmdesk roll` and `gmdesk odds`."""

import json

from tests.console.cli.runner import run_cli


def test_roll_and_odds_as_json():
    assert json.loads(run_cli("roll", "3d6+12", "--faces", "6,4,2", "--json")) == {"total": 24, "faces": [6, 4, 2]}
    checked = json.loads(run_cli("roll", "3d6 vs 13", "--faces", "6,4,2", "--json"))
    assert (checked["success"], checked["margin"]) == (False, -1)
    odds = json.loads(run_cli("odds", "3d6 vs 10", "--json"))
    assert (odds["mean"], odds["distribution"]["3"], odds["success"]) == ("21/2", "1/216", "5/8")


def test_an_expression_may_start_with_a_minus():
    assert run_cli("roll", "-2+1d1") == "-2 + 1d1 [1] = -1\n"


def test_odds_are_a_histogram_with_at_least_figures():
    assert "   10   12.5%     62.5%  ████" in run_cli("odds", "3d6")
