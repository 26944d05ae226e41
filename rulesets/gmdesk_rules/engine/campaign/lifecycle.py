"""Creating and opening a campaign directory."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gmdesk_rules.engine.actions.act import ProgressCallback
from gmdesk_rules.engine.campaign.core import Campaign
from gmdesk_rules.engine.errors import InputError, SaveError
from gmdesk_rules.engine.loader import get_games, load_games
from gmdesk_rules.engine.state.changes import Tables
from gmdesk_rules.engine.state.core import CampaignSettings, Correspondence
from gmdesk_rules.engine.state.world import SINGLETON_ID
from gmdesk_rules.engine.storage.checkpoints import Snapshot, list_checkpoints, read_campaign_format, write_checkpoint
from gmdesk_rules.engine.storage.document import build_starter_tables
from gmdesk_rules.engine.storage.files import (
    FORMAT,
    UPGRADE_DIRECTORY,
    convert_disk_errors,
    sync_directory,
    write_backup,
)
from gmdesk_rules.engine.storage.restore_points import RestorePoints
from gmdesk_rules.engine.storage.state_file import (
    STATE_FILE_NAME,
    format_state_file,
    read_limited,
    read_state,
    write_state_file,
)
from gmdesk_rules.engine.storage.store import create_campaign_lock
from gmdesk_rules.engine.text import Message, get_current_language, say, use_language
lazy from gmdesk_rules.engine.storage.migrations.steps import infer_language
lazy from gmdesk_rules.engine.storage.migrations.upgrade import upgrade_campaign

DEMO_SEED = "demo"
_STAGING_PREFIX = ".new-campaign-"


def is_campaign(directory: Path) -> bool:
    return any((directory / name).exists() for name in (STATE_FILE_NAME, "checkpoints", "journal"))


def build_initial_tables(name: str, rulesets: Sequence[str], seed: str | None = None, *, demo: bool = False) -> Tables:
    """Return the tables of an empty campaign with its starter catalogues. A demo's script needs English names."""
    games = load_games(tuple(rulesets)).rulesets
    settings = CampaignSettings(name=name[:200], rulesets=[game.id for game in games], seed=seed or _generate_seed())
    with use_language("en" if demo else None):
        starters = {table: rows for game in games for table, rows in build_starter_tables(game).items()}
    return {CampaignSettings.table: {SINGLETON_ID: settings.dump_row()}} | starters


def create_campaign(
    directory: Path, name: str, rulesets: Sequence[str], *, demo: bool = False, seed: str | None = None
) -> Campaign:
    return create_from_tables(directory, build_initial_tables(name, rulesets, seed, demo=demo), demo=demo)


def create_from_tables(directory: Path, tables: Tables, *, demo: bool = False) -> Campaign:
    with create_directory_atomically(directory) as staging_directory:
        write_checkpoint(staging_directory, 0, Snapshot(0, _clear_news_counts(tables)).format_toml())
        campaign = Campaign(staging_directory, seed=DEMO_SEED)
        for game in get_games(campaign.world).rulesets if demo else ():
            for line in list_script_commands(game.read_data_file("demo.txt").splitlines()):
                campaign.execute_command(line, game=game.id)
        campaign.flush_snapshots()
    return Campaign(directory.resolve())


@contextmanager
def create_directory_atomically(directory: Path) -> Iterator[Path]:
    """Yield a staging directory beside `directory`, and rename it to `directory` if the block succeeds."""
    with convert_disk_errors(directory):
        if directory.exists() and (not directory.is_dir() or any(directory.iterdir())):
            raise InputError(say("{path} already exists. Pick another name.", path=str(directory)))
        directory = directory.resolve()
        directory.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_directories(directory.parent)
        staging_directory = directory.with_name(f"{_STAGING_PREFIX}{os.getpid()}")
        staging_directory.mkdir(mode=0o700)
        try:
            yield staging_directory
            staging_directory.replace(directory)
        finally:
            shutil.rmtree(staging_directory, ignore_errors=True)
        sync_directory(directory.parent)


def open_campaign(directory: Path, on_progress: ProgressCallback = lambda done, total: None) -> Campaign:
    """Open a campaign, and first upgrade it if an earlier release saved it. `on_progress` follows that upgrade."""
    notices = []
    with convert_disk_errors(directory):
        if not is_campaign(directory):
            raise InputError(say("There is no campaign at {path}. `gmdesk new` makes one.", path=str(directory)))
        if not list_checkpoints(directory):
            notices = _initialize_history(directory)
        # The format is read first: it changes only after the directory of a committed upgrade has appeared.
        elif read_campaign_format(directory) < FORMAT or (directory / UPGRADE_DIRECTORY).exists():
            notices = upgrade_campaign(directory, on_progress)
    campaign = Campaign(directory)
    campaign.store.notices[:0] = notices
    return campaign


def list_script_commands(script: Iterable[str]) -> Iterator[str]:
    """Return the commands of `script`: its lines, except the empty ones and those that start with #."""
    return (line for line in map(str.strip, script) if line and not line.startswith("#"))


def _initialize_history(directory: Path) -> list[Message]:
    """Write the first checkpoint of a directory that has only campaign.toml, and return the notices for the master."""
    path = directory / STATE_FILE_NAME
    if any(directory.glob("journal/[0-9]*.toml")) or not path.exists():
        raise SaveError(
            say("{path} has lost its checkpoints. `gmdesk check` offers the last good state.", path=str(directory))
        )
    data = read_limited(path)
    tables = read_state(path, data).tables
    if (language := infer_language(tables)) != get_current_language():
        # A file that names no language has just been given the current one.
        with use_language(language):
            tables = read_state(path, data).tables
    settings = tables[CampaignSettings.table][SINGLETON_ID]
    settings["seed"] = settings["seed"] or _generate_seed()
    text = Snapshot(0, _clear_news_counts(tables)).format_toml()
    notices = []
    with create_campaign_lock(directory):
        if list_checkpoints(directory):
            return []
        if format_state_file(text) != data:
            write_backup(directory, "campaign-0", data)
        if names := RestorePoints(directory).list_names_after(-1):
            notices.append(say("Restore points removed with their lost history: {names}.", names=names))
        RestorePoints(directory).path.unlink(missing_ok=True)
        write_state_file(directory, 0, text)
        write_checkpoint(directory, 0, text)
    if lost_count := sum(row["news"] for row in tables.get(Correspondence.table, {}).values()):
        notices.append(say("Unsent news items that were lost with the journal: {count}.", count=lost_count))
    return notices


def _clear_news_counts(tables: Tables) -> Tables:
    """Return `tables` as the start of a new journal, which holds no news."""
    rows = {id: row | {"news": 0} for id, row in tables.get(Correspondence.table, {}).items()}
    return {**tables, Correspondence.table: rows} if rows else tables


def _remove_abandoned_directories(parent: Path) -> None:
    """Remove the unfinished campaigns in `parent` whose processes were killed."""
    for directory in parent.glob(f"{_STAGING_PREFIX}[1-9]*"):
        try:
            os.kill(int(directory.name.removeprefix(_STAGING_PREFIX)), 0)
        except ProcessLookupError:
            shutil.rmtree(directory, ignore_errors=True)
        except PermissionError, ValueError, OverflowError:
            continue


def _generate_seed() -> str:
    return os.urandom(16).hex()
