"""The coverage of the scenario file."""

from pathlib import Path

from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.overlords import RULESET


def test_the_scenario_uses_every_action(demo):
    script = Path(__file__).with_name("every_action.txt").read_text("utf-8")
    assert not demo.world[Stop]
    demo.run_commands(script)
    assert {line.split()[0] for line in script.splitlines()} == {action.verb for action in RULESET.load_actions()}
