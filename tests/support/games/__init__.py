"""The games that ship, and the scenarios that their test folders hold."""

from pathlib import Path

from gmdesk_rules.engine.campaign.lifecycle import list_script_commands

TESTS = Path(__file__).parents[2]
SHIPPED = sorted(path.parent.name for path in TESTS.parent.glob("rulesets/gmdesk_rules/games/*/__init__.py"))


def read_scenario_lines(game, name):
    """The lines of a game's file of this name, then those of its subfolders'."""
    directory = TESTS / "games" / game
    paths = [directory / f"{name}.txt", *sorted(directory.glob(f"*/{name}.txt"))]
    return [line for path in paths for line in path.read_text("utf-8").splitlines()]


def read_scenario_commands(game, name):
    return list(list_script_commands(read_scenario_lines(game, name)))
