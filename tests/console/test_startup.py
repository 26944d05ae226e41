"""What the first screen imports. Passing a lazy name as a value imports it, which is easy to do by accident."""

import subprocess
import sys

FIRST_SCREEN_SCRIPT = """
import pathlib, sys
import gmdesk.cli.launcher
from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from tests.support.screen import ScreenDriver
ScreenDriver(open_campaign(pathlib.Path(sys.argv[1]))).text
print(*sys.modules)
"""
DEFERRED_PREFIXES = (
    "PIL",
    "icepool",
    "gmdesk.tui.dialogs.wizard",
    "gmdesk_rules.engine.builtins.editing",
    "gmdesk_rules.engine.orders.parser",
    "gmdesk_rules.engine.storage.migrations",
    "gmdesk_rules.engine.storage.spreadsheets",
    "gmdesk_rules.games.highfleet.actions",
    "gmdesk_rules.games.overlords.actions",
    "gmdesk_rules.games.overlords.views.characters",
)


def test_the_first_screen_imports_no_action_parser_or_heavy_library(create_driver, pytestconfig):
    directory = create_driver("highfleet", "overlords", demo=True).campaign.directory
    command = [sys.executable, "-c", FIRST_SCREEN_SCRIPT, directory]
    result = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, check=True)
    assert [name for name in result.stdout.split() if name.startswith(DEFERRED_PREFIXES)] == []
