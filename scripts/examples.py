"""The example campaigns in `saves/`: each game's demo, as campaign.toml alone."""

import tempfile
from pathlib import Path

from gmdesk_rules.engine.campaign.lifecycle import create_campaign
from gmdesk_rules.engine.loader import load_ruleset
from gmdesk_rules.engine.state.core import CampaignSettings, Correspondence
from gmdesk_rules.engine.state.world import SINGLETON_ID
from gmdesk_rules.engine.storage.checkpoints import Snapshot
from gmdesk_rules.engine.storage.state_file import STATE_FILE_NAME, format_state_file
from gmdesk_rules.engine.text import use_language
from tests.support.games import SHIPPED

SAVES = Path(__file__).parent.parent / "saves"


def build_example_files(scratch):
    with use_language("en"):
        return {SAVES / game / STATE_FILE_NAME: _build_example(scratch / game, game) for game in SHIPPED}


def _build_example(directory, game):
    """With no seed, each copy draws its own when it is first opened, and takes the console's language then.

    With no history, it has no news to post.
    """
    tables = dict(create_campaign(directory, str(load_ruleset(game).title), [game], demo=True).world.tables)
    settings = tables[CampaignSettings.table][SINGLETON_ID] | {"seed": ""}
    del settings["language"]
    tables[CampaignSettings.table] = {SINGLETON_ID: settings}
    tables.pop(Correspondence.table, None)
    return format_state_file(Snapshot(0, tables).format_toml()).decode()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        for path, text in build_example_files(Path(directory)).items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
