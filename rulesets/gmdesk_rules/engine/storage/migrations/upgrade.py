"""Rewriting a campaign directory in the current format, so that a kill at any moment loses nothing.

The original is archived first. The converted files are written to a staging directory, and renaming that directory
commits the upgrade. Moving the files into place is repeatable, so the next process completes an interrupted upgrade.
"""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gmdesk_rules.engine.actions.act import ProgressCallback
from gmdesk_rules.engine.errors import SaveError
from gmdesk_rules.engine.state.changes import Change, apply_changes, diff_rows, reverse_changes
from gmdesk_rules.engine.state.core import CampaignSettings
from gmdesk_rules.engine.state.models import Row
from gmdesk_rules.engine.state.world import SINGLETON_ID
from gmdesk_rules.engine.storage.archives import pack_campaign
from gmdesk_rules.engine.storage.checkpoints import (
    Snapshot,
    list_checkpoints,
    read_campaign_format,
    read_checkpoint,
    read_format,
)
from gmdesk_rules.engine.storage.drafts import DraftStore
from gmdesk_rules.engine.storage.entries import decode_entry, encode_entry
from gmdesk_rules.engine.storage.files import (
    FORMAT,
    UPGRADE_DIRECTORY,
    append_checksum,
    replace_file,
    sync_directory,
    write_backup,
)
from gmdesk_rules.engine.storage.migrations.steps import Migration, infer_language
from gmdesk_rules.engine.storage.store import CampaignStore, create_campaign_lock
from gmdesk_rules.engine.text import Message, say

_STAGING_DIRECTORY = ".upgrade-staging"


def upgrade_campaign(directory: Path, on_progress: ProgressCallback) -> list[Message]:
    """Convert the campaign in `directory` to the current format, and return the notices for the master."""
    notices: list[Message] = []
    # Another process may have finished the upgrade while this one waited for the lock.
    with create_campaign_lock(directory) as lock:
        if not (directory / UPGRADE_DIRECTORY).exists() and read_campaign_format(directory) < FORMAT:
            notices = _stage_upgrade(CampaignStore(directory, lock), on_progress)
        _install_committed_files(directory)
    return notices


def _stage_upgrade(store: CampaignStore, on_progress: ProgressCallback) -> list[Message]:
    directory, source_format = store.directory, read_campaign_format(store.directory)
    backup_path = write_backup(directory, f"format-{source_format}", pack_campaign(directory), ".zip")
    settings = store.world.tables[CampaignSettings.table][SINGLETON_ID]
    language = infer_language(store.world.tables)
    staging_directory = directory / _STAGING_DIRECTORY
    shutil.rmtree(staging_directory, ignore_errors=True)
    staging_directory.mkdir(mode=0o700)
    try:
        migration = Migration(source_format, settings["rulesets"], language)
        for path, data in _convert_journal(store, migration, on_progress):
            replace_file(staging_directory / path.relative_to(directory), data)
        for path, data in _convert_checkpoints(directory, language):
            replace_file(staging_directory / path.relative_to(directory), data)
        _convert_post_copies(store, DraftStore(staging_directory))
        staging_directory.replace(directory / UPGRADE_DIRECTORY)
    finally:
        shutil.rmtree(staging_directory, ignore_errors=True)
    sync_directory(directory)
    notice = say(
        "The campaign is upgraded from save format {old} to {new}. The original is kept as {path}.",
        old=source_format,
        new=FORMAT,
        path=str(backup_path),
    )
    return [*store.notices, notice]


def _convert_journal(
    store: CampaignStore, migration: Migration, on_progress: ProgressCallback
) -> Iterator[tuple[Path, bytes]]:
    """Yield each segment's path and new content, newest first.

    An entry holds only the fields that changed, so whole rows are recovered by walking back from the current state.
    A damaged segment and all older ones stay as they are: undo cannot reach them, and they remain readable as a log.
    """
    rows = {(table, id): row for table, saved in store.world.tables.items() for id, row in saved.items()}
    with suppress(SaveError):
        for path, records in store.journal.iterate_segments_backwards():
            converted_records = []
            for record in reversed(records):
                entry = decode_entry(record)
                on_progress(store.journal.last_number - entry.number, store.journal.last_number)
                changes = tuple([_convert_change(change, rows, migration) for change in entry.changes[::-1]][::-1])
                is_unchanged = changes == entry.changes
                converted_records.append(
                    record if is_unchanged else encode_entry(entry.model_copy(update={"changes": changes}))
                )
            yield path, b"".join(reversed(converted_records))


def _convert_change(change: Change, rows: dict[tuple[str, str], Row], migration: Migration) -> Change:
    """Return the converted `change`, and update `rows` from the state after it to the state before it."""
    table, id, _, _ = change
    after = rows.pop((table, id), None)
    before = (
        apply_changes({table: {id: after}} if after is not None else {}, reverse_changes([change]))
        .get(table, {})
        .get(id)
    )
    if before is not None:
        rows[table, id] = before
    old, new = (None if row is None else migration.convert_row(table, row) for row in (before, after))
    # An empty change is kept, because a reroll's entry refers to its changes by count.
    return diff_rows(table, id, old, new) or Change(table, id, {}, {})


def _convert_checkpoints(directory: Path, language: str) -> Iterator[tuple[Path, bytes]]:
    """Yield each checkpoint's path and new content. A damaged one stays as it is, for `gmdesk check` to report."""
    for path in list_checkpoints(directory):
        with suppress(SaveError):
            entry_number, tables = read_checkpoint(path)
            migration = Migration(read_format(path), tables[CampaignSettings.table][SINGLETON_ID]["rulesets"], language)
            yield path, append_checksum(Snapshot(entry_number, migration.convert_tables(tables)).format_toml())


def _convert_post_copies(store: CampaignStore, staged_drafts: DraftStore) -> None:
    """Add to each format-1 copy of a post the fingerprint of the last entry that it covers."""
    for draft in store.drafts.list_readable():
        if not draft.interrupted and draft.typed.keys() == {"text", "through", "prose", "after"}:
            with suppress(SaveError):
                draft.typed["fingerprint"] = store.journal.compute_fingerprint(int(draft.typed["through"]))
                staged_drafts.save_draft(draft)


def _install_committed_files(directory: Path) -> None:
    committed_directory = directory / UPGRADE_DIRECTORY
    if not committed_directory.exists():
        return
    for subdirectory in sorted(committed_directory.iterdir()):
        # The newest checkpoint goes first, so that an earlier release refuses a half-installed campaign.
        for path in sorted(subdirectory.iterdir(), reverse=True):
            path.replace(directory / subdirectory.name / path.name)
        sync_directory(directory / subdirectory.name)
    shutil.rmtree(committed_directory)
    sync_directory(directory)
