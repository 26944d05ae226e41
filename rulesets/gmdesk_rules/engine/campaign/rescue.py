"""Making a new campaign from what is still readable in a damaged directory, which is never modified."""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gmdesk_rules.engine.actions.events import Event
from gmdesk_rules.engine.campaign.core import Campaign
from gmdesk_rules.engine.campaign.lifecycle import create_from_tables
from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.engine.state.changes import Change, apply_changes, diff_tables
from gmdesk_rules.engine.state.core import CampaignSettings, Correspondence
from gmdesk_rules.engine.state.world import SINGLETON_ID
from gmdesk_rules.engine.storage.checkpoints import Snapshot, list_checkpoints, read_checkpoint, read_format
from gmdesk_rules.engine.storage.document import build_document, validate_document
from gmdesk_rules.engine.storage.entries import Entry, decode_entry
from gmdesk_rules.engine.storage.files import FIRST_FORMAT, convert_disk_errors, has_valid_checksum
from gmdesk_rules.engine.storage.history import filter_news, may_affect_news, parse_log
from gmdesk_rules.engine.storage.journal import scan_intact_records
from gmdesk_rules.engine.storage.migrations.steps import Migration, infer_language
from gmdesk_rules.engine.storage.state_file import STATE_FILE_NAME, is_truncated, merge_edits, read_limited, read_state
from gmdesk_rules.engine.text import Message, say, use_language


class Salvage(NamedTuple):
    """The newest readable state, each reader's readable unsent news, and notices of what was used or left out."""

    snapshot: Snapshot
    news: list[Event]
    notices: list[Message]


class _History:
    """The intact checkpoints and journal records of a directory."""

    def __init__(self, directory: Path) -> None:
        self.records = scan_intact_records(directory)
        self.snapshots: list[Snapshot] = []
        self._source_format = FIRST_FORMAT
        for path in list_checkpoints(directory):
            with suppress(GmdeskError):
                self.snapshots.append(read_checkpoint(path))
                self._source_format = read_format(path)

    def replay_entries(self, start: Snapshot, last_number: int | None = None) -> Snapshot:
        """Return `start` advanced by the records that follow it without a gap, up to `last_number`."""
        number, tables = start
        while number != last_number and number + 1 in self.records:
            number += 1
            tables = apply_changes(tables, decode_entry(self.records[number]).changes)
        settings = tables[CampaignSettings.table][SINGLETON_ID]
        migration = Migration(self._source_format, settings["rulesets"], infer_language(tables))
        return Snapshot(number, migration.convert_tables(tables))

    def find_state(self, last_number: int | None = None) -> Snapshot | None:
        """Return the newest state that the history yields, up to the entry `last_number`."""
        starts = [start for start in self.snapshots if last_number is None or start.entry_number <= last_number]
        return self.replay_entries(starts[-1], last_number) if starts else None


def salvage_campaign(directory: Path) -> Salvage | None:
    with convert_disk_errors(directory):
        history = _History(directory)
        snapshot, notices = _choose_state(directory / STATE_FILE_NAME, history)
    if not snapshot:
        return None
    records = [history.records[number] for number in range(snapshot.entry_number, 0, -1) if number in history.records]
    news, lost_count = [], 0
    for reader, row in snapshot.tables.get(Correspondence.table, {}).items():
        reader_news = filter_news(parse_log(records, may_affect_news), reader)
        events = [event for _, event in islice(reader_news, row["news"])]
        news += [event.model_copy(update={"audience": (reader,)}) for event in reversed(events)]
        lost_count += row["news"] - len(events)
    if lost_count:
        notices.append(say("Unsent news items that were lost with the journal: {count}.", count=lost_count))
    return Salvage(snapshot, news, notices)


def create_from_salvage(salvage: Salvage, output_directory: Path) -> Campaign:
    """Create a campaign with the salvaged state. Its first entry holds the unsent news."""
    campaign = create_from_tables(output_directory, salvage.snapshot.tables)
    if salvage.news:
        readers = [event.audience[0] for event in salvage.news]
        changes = [
            Change(Correspondence.table, reader, {"news": 0}, {"news": readers.count(reader)})
            for reader in dict.fromkeys(readers)
        ]
        campaign.commit_entry(
            Entry(command="rescue", events=tuple(salvage.news), changes=tuple(changes)), expected_entry_number=0
        )
        campaign.flush_snapshots()
    return campaign


def _choose_state(path: Path, history: _History) -> tuple[Snapshot | None, list[Message]]:
    """Return the newest state of `history` and the state file at `path` together, with notices about that file."""
    recorded = history.find_state()
    if not path.exists():
        return recorded, []
    data = read_limited(path)
    try:
        with use_language(recorded.tables[CampaignSettings.table][SINGLETON_ID]["language"] if recorded else None):
            from_file = read_state(path, data)
    except GmdeskError as error:
        return recorded, [say("campaign.toml is left out. {reason}", reason=error.reason)]
    notice = say("The state includes the edits of campaign.toml.")
    if not recorded or from_file.entry_number > recorded.entry_number:
        start = from_file._replace(entry_number=max(from_file.entry_number, 0))
        # The later entries may not fit an edited state: they can change a row that the edit has deleted.
        with suppress(KeyError, GmdeskError):
            newest = history.replay_entries(start)
            validate_document(build_document(newest.tables))
            start = newest
        return start, [] if has_valid_checksum(data) else [notice]
    base = history.find_state(from_file.entry_number)
    if base == from_file:
        return recorded, []
    if base and base.entry_number == from_file.entry_number and not has_valid_checksum(data):
        merged = merge_edits(base.tables, from_file.tables, recorded.tables)
        if merged and not is_truncated(data, list(diff_tables(recorded.tables, merged))):
            return recorded._replace(tables=merged), [notice]
    return recorded, [say("campaign.toml is left out, because it does not match the newer history.")]
