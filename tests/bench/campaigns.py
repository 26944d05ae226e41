"""The benchmark's campaigns, filled by each game's own generator."""

from importlib import import_module
from itertools import cycle
from unittest.mock import patch

from gmdesk_rules.engine.campaign.lifecycle import build_initial_tables, create_from_tables
from gmdesk_rules.engine.loader import create_world, get_default_games
from gmdesk_rules.engine.state.changes import apply_changes

SAMPLE_COMMANDS = ("roll 3d6+4 vs 14 # a usual check", "note The players argue about the map again.")


def generate_campaign(directory, scale, entry_count):
    """Create a campaign; `scale` 1 is the usual size. Its history repeats real entries without their changes."""
    world = create_world(build_initial_tables("Bench", get_default_games(), seed="bench"))
    for game in get_default_games():
        import_module(f"tests.bench.{game}").populate_world(world, scale)
    with patch("os.fsync"):
        campaign = create_from_tables(directory, apply_changes(world.tables, world.list_changes()))
        samples = cycle([campaign.execute_command(line)[0] for line in SAMPLE_COMMANDS])
        with campaign.store.lock_for_writing():
            while campaign.last_entry_number < entry_count:
                campaign.store.append_entry(next(samples).model_copy(update={"changes": ()}))
        campaign.flush_snapshots()
    return directory
