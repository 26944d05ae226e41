"""campaign.toml: the current state, for people to read and edit."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import rtoml

from gmdesk_rules.engine.actions.events import Event
from gmdesk_rules.engine.actions.runner import EntryMark
from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.errors import GmdeskError, InputError, SaveError
from gmdesk_rules.engine.name_index import truncate_text
from gmdesk_rules.engine.state.changes import Change, Tables, diff_tables
from gmdesk_rules.engine.state.core import EVERYONE, CampaignSettings, Correspondence, Side
from gmdesk_rules.engine.state.models import Row
from gmdesk_rules.engine.state.world import SINGLETON_ID
from gmdesk_rules.engine.storage.checkpoints import Snapshot
from gmdesk_rules.engine.storage.document import build_document, extract_tables, validate_document
from gmdesk_rules.engine.storage.entries import Entry
from gmdesk_rules.engine.storage.files import (
    FIRST_FORMAT,
    FORMAT,
    append_checksum,
    has_valid_checksum,
    parse_format,
    replace_file,
    write_backup,
)
from gmdesk_rules.engine.storage.store import CampaignStore
from gmdesk_rules.engine.text import Message, Value, say, say_plural, use_language
lazy from gmdesk_rules.engine.storage.migrations.steps import migrate_document

STATE_FILE_NAME = "campaign.toml"
MAX_FILE_BYTES = 64 * 2**20

_PREAMBLE = "# Edit freely: gmdesk takes your changes in as one action that can be undone. Leave `entry` as it is.\n"
# It lies with the history, so that it is not copied along with campaign.toml.
_CHECKSUM_PATH = "checkpoints/.campaign-checksum"
_CHECKSUM_LINE = re.compile(rb"^# checksum ([0-9a-f]{8})", re.MULTILINE)


class _LastWrite(NamedTuple):
    """The entry and the checksum of the file as gmdesk last wrote it in this directory."""

    entry_number: int = -1
    checksum: bytes | None = None


class Conflict(NamedTuple):
    """Changes that the master must take or drop, because the edited file was not based on the current state."""

    reason: Message
    changes: list[Change]


def read_state(path: Path, data: bytes) -> Snapshot:
    """Return the validated state in the file content `data`. Its entry number is -1 if the file has none."""
    try:
        if len(data) > MAX_FILE_BYTES:
            raise InputError(say("the file is larger than {most} MB.", most=MAX_FILE_BYTES >> 20))
        entry_number, document = _parse_document(path, data)
        return Snapshot(entry_number, validate_document(document))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise _create_read_error(path, say("line {line} is not UTF-8. Save the file as UTF-8.", line=line)) from error
    except rtoml.TomlParsingError as error:
        raise _create_read_error(path, " ".join(str(error).split()) + ".") from error
    except InputError as error:
        raise _create_read_error(path, error.reason) from error


def read_limited(path: Path) -> bytes:
    """Return the content of `path`, cut one byte after the size limit."""
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, MAX_FILE_BYTES) + 1)


def is_truncated(data: bytes, changes: list[Change]) -> bool:
    """Return whether the file `data`, which amounts to `changes`, may have lost its end."""
    return _find_checksum(data) is None and any(change.new is None for change in changes)


def format_state_file(text: str) -> bytes:
    return append_checksum(_PREAMBLE + text)


def write_state_file(directory: Path, entry_number: int, text: str) -> None:
    """Write campaign.toml, and record its checksum, by which an older file or one from another copy is detected."""
    data = format_state_file(text)
    replace_file(directory / STATE_FILE_NAME, data)
    replace_file(directory / _CHECKSUM_PATH, b"%d %s\n" % (entry_number, _find_checksum(data)))


def describe_edits(changes: list[Change]) -> Iterator[CalculationStep]:
    """Yield a step for each key that `changes` affect, with its current and its edited value."""
    for table, id, old, new in changes:
        key = table if id == SINGLETON_ID else f"{table}.{id}"
        if old is None or new is None:
            yield CalculationStep(label=key, value=say("added") if old is None else say("deleted"))
            continue
        for name in old | new:
            value = say("{old} → {new}", old=_abbreviate_value(old.get(name)), new=_abbreviate_value(new.get(name)))
            yield CalculationStep(label=f"{key}.{name}", value=value)


class StateFile:
    """Detects hand edits of campaign.toml, and rewrites the file only when it has none."""

    def __init__(self, store: CampaignStore) -> None:
        self.path = store.directory / STATE_FILE_NAME
        self.conflict: Conflict | None = None
        self.read_error: SaveError | None = None
        self._store = store
        self._shown_entry_number = -1
        self._last_signature: tuple[int, ...] | None = None

    @property
    def is_outdated(self) -> bool:
        """Whether a rewrite is due and allowed."""
        return not self.conflict and not self.read_error and self._shown_entry_number != self._store.journal.last_number

    def check_for_edits(self, *, force: bool = False) -> None:
        """Apply a hand edit or record its conflict, if the file has changed since the last check or `force` is set."""
        signature = self._get_signature()
        if signature == self._last_signature and not force:
            return
        self.conflict = self.read_error = None
        if not self._is_unmodified():
            with self._store.lock_for_writing():
                if not self._is_unmodified():
                    self._process_edits()
        self._last_signature = signature

    def rewrite_if_outdated(self, entry_number: int, text: str) -> None:
        """Write `text`, the state after `entry_number`, if the file is older and unedited.

        The caller holds the lock.
        """
        self.check_for_edits(force=True)
        if self.is_outdated and entry_number > self._shown_entry_number:
            self._write_file(entry_number, text)

    def resolve_conflict(self, *, apply_edits: bool) -> None:
        """Apply or discard the conflicting edits. The caller holds the lock."""
        self.check_for_edits(force=True)
        if not self.conflict:
            raise self.read_error or InputError(say("campaign.toml has no edits waiting."))
        changes, self.conflict = self.conflict.changes, None
        self._apply_edits(changes if apply_edits else [], read_limited(self.path))

    def _is_unmodified(self) -> bool:
        """Return whether the file is missing, or is the last one that gmdesk wrote for this journal."""
        self._shown_entry_number = -1
        if not self.path.exists():
            return True
        data, last_write = read_limited(self.path), self._read_last_write()
        if not has_valid_checksum(data):
            return False
        if _find_checksum(data) == last_write.checksum:
            self._shown_entry_number = last_write.entry_number
            return self._shown_entry_number <= self._store.journal.last_number
        # A kill, a migration or a copy without hidden files leaves no matching record, so the content decides.
        with suppress(GmdeskError, ValueError):
            with self._use_campaign_language():
                entry_number, document = _parse_document(self.path, data)
            is_recent = max(last_write.entry_number, 0) <= entry_number <= self._store.journal.last_number
            return is_recent and extract_tables(document) == self._store.compute_state_after(entry_number)
        return False

    def _process_edits(self) -> None:
        data = read_limited(self.path)
        try:
            with self._use_campaign_language():
                edited = read_state(self.path, data)
        except SaveError as error:
            self.read_error = error
            return
        if has_valid_checksum(data) and edited.entry_number == self._store.torn_entry_number:
            self._apply_edits([], data)
            return
        changes, reason = self._compare_file(data, edited)
        if changes and reason:
            self.conflict = Conflict(reason, changes)
        else:
            self._apply_edits(changes, data)

    def _compare_file(self, data: bytes, edited: Snapshot) -> tuple[list[Change], Message | None]:
        """Return the changes that the file asks for, and the reason why they need confirmation, if they do."""
        last_number, current_tables, last_write = (
            self._store.journal.last_number,
            self._store.world.tables,
            self._read_last_write(),
        )
        is_other_file = last_write.checksum is not None and _find_checksum(data) not in (None, last_write.checksum)
        if (
            has_valid_checksum(data)
            or edited.entry_number > last_number
            or (is_other_file and edited.entry_number == last_number)
        ):
            reason = say(
                "campaign.toml is an older file, or comes from another copy of the campaign. It shows entry {shown},"
                " and the journal ends at entry {last}.",
                shown=edited.entry_number,
                last=last_number,
            )
            return list(diff_tables(current_tables, _keep_news_counts(edited.tables, current_tables))), reason
        base = self._store.compute_state_after(edited.entry_number) if edited.entry_number >= 0 else current_tables
        merged = merge_edits(base, edited.tables, current_tables) or _keep_news_counts(edited.tables, current_tables)
        changes = list(diff_tables(current_tables, merged))
        if is_truncated(data, changes):
            return changes, say("campaign.toml has lost its last lines, and may be cut short.")
        reason = say(
            "campaign.toml was edited while it showed another state than today's (entry {last}).", last=last_number
        )
        return changes, None if edited.entry_number == last_number else reason

    def _use_campaign_language(self) -> AbstractContextManager[None]:
        """A file that names no language must not read as an edit of it."""
        return use_language(self._store.world.tables[CampaignSettings.table][SINGLETON_ID]["language"])

    def _read_last_write(self) -> _LastWrite:
        with suppress(FileNotFoundError, ValueError):
            entry_number, checksum = (self._store.directory / _CHECKSUM_PATH).read_bytes().split()
            return _LastWrite(int(entry_number), checksum)
        return _LastWrite()

    def _apply_edits(self, changes: list[Change], data: bytes) -> None:
        backup = write_backup(self._store.directory, f"campaign-{self._store.journal.last_number}", data)
        entry = self._store.append_entry(self._create_edit_entry(changes)) if changes else None
        outcome = entry.events[0].text if entry else say("campaign.toml is rewritten from the journal.")
        self._store.notices.append(
            say("{outcome} The file as it was is kept as {path}.", outcome=outcome, path=str(backup))
        )
        self._write_file(self._store.journal.last_number, self._store.snapshot.format_toml())

    def _create_edit_entry(self, changes: list[Change]) -> Entry:
        steps = tuple(describe_edits(changes))
        text = say_plural("Took in {n} edit of campaign.toml.", "Took in {n} edits of campaign.toml.", len(steps))
        world = self._store.world
        event = Event(text=text, when=world.schema.rulesets[0].moment(world), figures=steps)
        return Entry(command=STATE_FILE_NAME, marks=(EntryMark.OVERRIDE,), events=(event,), changes=tuple(changes))

    def _write_file(self, entry_number: int, text: str) -> None:
        write_state_file(self._store.directory, entry_number, text)
        self._shown_entry_number, self._last_signature = entry_number, self._get_signature()

    def _get_signature(self) -> tuple[int, ...]:
        if not self.path.exists():
            return ()
        status = self.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns


def _parse_document(path: Path, data: bytes) -> tuple[int, Row]:
    """Return the entry number that the file shows, or -1, and its document in the current format, not validated."""
    document = rtoml.loads(data.decode("utf-8-sig"))
    source_format = parse_format(document.pop("format", FIRST_FORMAT), path)
    if source_format < FORMAT:
        migrate_document(document, source_format)
    entry_number = document.pop("entry", -1)
    return entry_number if isinstance(entry_number, int) else -1, document


def _find_checksum(data: bytes) -> bytes | None:
    line = _CHECKSUM_LINE.match(data, max(data.rfind(b"# checksum"), 0))
    return line[1] if line else None


def _keep_news_counts(tables: Tables, current_tables: Tables) -> Tables:
    """Return `tables` with the counts of unsent news of `current_tables`, which refer to this journal."""
    readers = {EVERYONE, *tables.get(Side.table, {})}
    current_rows = {id: row for id, row in current_tables.get(Correspondence.table, {}).items() if id in readers}
    rows = {
        id: row | {"news": current_rows.get(id, {}).get("news", 0)}
        for id, row in {**current_rows, **tables.get(Correspondence.table, {})}.items()
    }
    return {**tables, Correspondence.table: rows}


def merge_edits(base: Tables, edited: Tables, current_tables: Tables) -> Tables | None:
    """Return `current_tables` with the edits that turned `base` into `edited`, or None if the result is invalid."""
    tables = {table: dict(rows) for table, rows in current_tables.items()}
    for table, id, old, new in diff_tables(base, edited):
        rows = tables.setdefault(table, {})
        if new is None:
            rows.pop(id, None)
        elif old is None or id not in rows:
            rows[id] = edited[table][id]
        else:
            rows[id] = {name: value for name, value in rows[id].items() if name not in old} | new
    try:
        validate_document(build_document(tables))
    except InputError:
        return None
    return tables


def _abbreviate_value(value: Any) -> Value:
    return say("nothing") if value is None else truncate_text(str(value))


def _create_read_error(path: Path, cause: Value) -> SaveError:
    return SaveError(
        say(
            "{path}: {cause} The file is untouched. Mend it, or move it away to go on from the journal.",
            path=str(path),
            cause=cause,
        )
    )
