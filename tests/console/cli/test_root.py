"""Exit statuses, escaping, crash reports and shell completion."""

import pytest
from click.testing import CliRunner

from gmdesk.cli.root import run_gmdesk
from tests.console.cli.runner import run_cli


def test_bad_input_is_one_line_and_status_2_and_a_refusal_status_1(directory):
    assert run_cli("roll", "3x", expected_status=2).count("\n") == 1
    assert "There is no campaign" in run_cli("show", "nowhere", expected_status=2)
    assert "[CV-01] To overrule this" in run_cli("do", directory, "travel Blue 99", expected_status=1)


@pytest.mark.parametrize("command", [["log"], ["show"], ["show", "setup"], ["show", "--json"], ["report", "--all"]])
def test_escape_characters_never_reach_the_terminal(directory, command):
    printed = run_cli("do", directory, "add side \x1b]0;x\x07\x9b[/]", "tell everyone \x1b[2J")
    printed += run_cli(command[0], directory, *command[1:])
    assert not set(printed) & set("\x1b\x07\x9b")


def test_an_unexpected_exception_is_one_line_that_names_a_report(directory, monkeypatch):
    monkeypatch.setattr("gmdesk_rules.engine.builtins.notes.Note.apply", lambda self, act: 1 / 0)
    assert "/reports/fault-" in run_cli("do", directory, "note x", expected_status=1)


def test_a_shell_completes_campaigns():
    assert "complete -o nosort" in run_cli("completion", "bash")
    run_cli("new", "desert", "--ruleset", "caravan")
    words = {"_GMDESK_COMPLETE": "bash_complete", "COMP_WORDS": "gmdesk open de", "COMP_CWORD": "2"}
    assert CliRunner().invoke(run_gmdesk, env=words).stdout.split()[:2] == ["plain,desert", "plain,demo"]
