"""Reading the journal as a log."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from gmdesk_rules.engine.actions.events import Event
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.storage.entries import (
    Entry,
    decode_entry,
    may_change_table,
    may_have_audience,
    may_have_target,
    read_entry_number,
)
from gmdesk_rules.engine.storage.files import convert_disk_errors
from gmdesk_rules.engine.storage.journal import Journal

type RecordFilter = Callable[[bytes], bool]


class LoggedEntry(NamedTuple):
    """An entry, and whether it is effective: an action that was undone or rerolled is not."""

    entry: Entry
    is_effective: bool


def read_log_backwards(journal: Journal, record_filter: RecordFilter | None = None) -> Iterator[LoggedEntry]:
    with convert_disk_errors(journal.directory):
        yield from parse_log(map(journal.read_record, range(journal.last_number, 0, -1)), record_filter)


def find_logged_entry(journal: Journal, number: int) -> LoggedEntry:
    return next(read_log_backwards(journal, lambda record: read_entry_number(record) == number))


def parse_log(records: Iterable[bytes], record_filter: RecordFilter | None = None) -> Iterator[LoggedEntry]:
    """Yield the entries of `records`, which are newest first, that pass `record_filter`. The others are not parsed."""
    undone: dict[int, bool] = {}
    rerolled: set[int] = set()
    for record in records:
        is_match = record_filter is None or record_filter(record)
        if not is_match and not may_have_target(record):
            continue
        entry = decode_entry(record)
        if entry.kind != "action":
            # The newest undo or redo of an action decides whether it is effective.
            undone.setdefault(entry.target, entry.kind == "undo")
        elif entry.target and not undone.get(entry.number):
            rerolled.add(entry.target)
        if is_match:
            yield LoggedEntry(entry, not undone.get(entry.number) and entry.number not in rerolled)


def read_news_backwards(journal: Journal, *readers: str) -> Iterator[tuple[int, Event]]:
    return filter_news(read_log_backwards(journal, may_affect_news), *readers)


def filter_news(log: Iterable[LoggedEntry], *readers: str) -> Iterator[tuple[int, Event]]:
    """Yield what `readers` have been told in `log` and still stands, newest first, with each entry's number."""
    for entry, is_effective in log:
        if is_effective and entry.kind == "action":
            yield from ((entry.number, event) for event in reversed(entry.events) if set(readers) & set(event.audience))
            if any(change[:3] == (Side.table, reader, None) for change in entry.changes for reader in readers):
                return  # anything older was told to a deleted side that had the same id


def may_affect_news(record: bytes) -> bool:
    return may_have_audience(record) or may_change_table(record, Side.table)
