"""Each pane and the main wizards in the real Textual app. After an intended change, `make generated` updates them."""

import shutil
from functools import cache

import pytest

from gmdesk.config.preferences import Preferences
from gmdesk.presenters.tabs import list_tabs
from gmdesk.tui.app import ConsoleApp
from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.loader import load_games
from scripts.scenes import PANES, WIZARDS, Scene
from tests.support.games import SHIPPED

# The Forum, the Log and the Setup look alike in every game, so one game stands for all.
SCENES = {
    f"{game}-{tab.id}": Scene((game,), str(number % 10))
    for game in SHIPPED
    for number, tab in enumerate(list_tabs(load_games((game,))), start=1)
    if tab.sections[0].game or game == "highfleet"
}
SCENES |= {"highfleet-battle": PANES["battle"]} | WIZARDS


@pytest.fixture(scope="module")
def get_scene_directory(tmp_path_factory):
    """A function that creates each campaign once, for all the scenes that differ only in their keys."""
    return cache(lambda scene: scene.create_campaign(tmp_path_factory.mktemp("scene") / "demo").directory)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, get_scene_directory, tmp_path, name, size):
    scene = SCENES[name]
    campaign = open_campaign(shutil.copytree(get_scene_directory(scene._replace(keys="")), tmp_path / "demo"))
    assert snap_compare(ConsoleApp(campaign, Preferences()), press=["escape", *scene.keys.split()], terminal_size=size)
