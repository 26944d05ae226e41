"""The append-only journal. Segments hold a fixed number of entries, so an entry's number gives its file."""

import os
import zlib
from collections.abc import Iterator
from pathlib import Path

from gmdesk_rules.engine.errors import SaveError
from gmdesk_rules.engine.storage.entries import Entry, decode_entry, encode_entry, find_intact_records, split_records
from gmdesk_rules.engine.storage.files import open_private, sync_directory, write_backup
from gmdesk_rules.engine.text import say

SEGMENT_ENTRIES = 200

_MAX_CACHED_SEGMENTS = 3


class Journal:
    """The entries up to `last_number`. Appending, and moving a torn entry to a backup, need the campaign's lock."""

    def __init__(self, campaign_directory: Path, last_number: int) -> None:
        self.last_number = last_number
        self._campaign_directory = campaign_directory
        self._records: dict[int, list[bytes]] = {}
        self._newest_at_start = max((path.name for path in self.directory.glob("[0-9]*.toml")), default="")

    @property
    def directory(self) -> Path:
        return self._campaign_directory / "journal"

    def read_entry(self, number: int) -> Entry:
        return decode_entry(self.read_record(number))

    def read_record(self, number: int) -> bytes:
        segment, index = _locate_entry(number)
        records = self._load_segment(segment)
        if index >= len(records):
            raise self._create_damage_error(segment, len(records))
        return records[index]

    def compute_fingerprint(self, number: int) -> str:
        """Return a value that tells entry `number` from that of another history, and that no migration changes."""
        entry = self.read_entry(number) if number else Entry(command="")
        return f"{zlib.crc32(f'{entry.at} {entry.command}'.encode()):08x}"

    def iterate_segments_backwards(self) -> Iterator[tuple[Path, list[bytes]]]:
        """Yield each segment's path and records, from the newest segment to the oldest."""
        for first_number in reversed(range(1, self.last_number + 1, SEGMENT_ENTRIES)):
            numbers = range(first_number, min(first_number + SEGMENT_ENTRIES, self.last_number + 1))
            yield (
                self._get_segment_path(_locate_entry(first_number)[0]),
                [self.read_record(number) for number in numbers],
            )

    def read_new_entries(self) -> list[Entry]:
        """Return the complete entries that other writers have appended, and advance `last_number` past them."""
        entries: list[Entry] = []
        while True:
            segment, index = _locate_entry(self.last_number + len(entries) + 1)
            if self._get_file_size(segment) != self._sum_record_lengths(segment, index):
                self._records.pop(segment, None)
            records = self._load_segment(segment)
            has_gap = len(records) < SEGMENT_ENTRIES and self._newest_at_start > self._get_segment_path(segment).name
            if len(records) < index or has_gap:
                raise self._create_damage_error(segment, len(records))
            entries += map(decode_entry, records[index:])
            if len(records) < SEGMENT_ENTRIES:
                break
        self.last_number += len(entries)
        return entries

    def has_unread_bytes(self) -> bool:
        """Return whether the segment's size differs from that of the records up to `last_number`."""
        segment, index = _locate_entry(self.last_number + 1)
        return self._get_file_size(segment) != self._sum_record_lengths(segment, index)

    def move_tail_to_backup(self) -> Path:
        """Move the bytes after the last complete record into a backup, and return its path."""
        segment, index = _locate_entry(self.last_number + 1)
        path, length = self._get_segment_path(segment), self._sum_record_lengths(segment, index)
        backup = write_backup(
            self._campaign_directory, f"torn-entry-{self.last_number + 1}", path.read_bytes()[length:]
        )
        os.truncate(path, length)
        return backup

    def append_entry(self, entry: Entry) -> None:
        """Return only once the entry is on disk. A failed write leaves the file as it was."""
        record = encode_entry(entry)
        segment, index = _locate_entry(entry.number)
        records, length = self._load_segment(segment), self._sum_record_lengths(segment, index)
        descriptor = open_private(self._get_segment_path(segment), os.O_APPEND)
        try:
            written = 0
            while written < len(record):
                written += os.write(descriptor, record[written:])
            os.fsync(descriptor)
            if not index:
                sync_directory(self.directory)
        except BaseException:
            os.ftruncate(descriptor, length)
            raise
        finally:
            os.close(descriptor)
        records.append(record)
        self.last_number = entry.number

    def _get_file_size(self, segment: int) -> int:
        path = self._get_segment_path(segment)
        return path.stat().st_size if path.exists() else 0

    def _sum_record_lengths(self, segment: int, entry_count: int) -> int:
        return sum(map(len, self._load_segment(segment)[:entry_count])) if entry_count else 0

    def _load_segment(self, segment: int) -> list[bytes]:
        records = self._records.pop(segment, None)
        if records is None:
            records = self._read_segment(segment)
        self._records[segment] = records
        if len(self._records) > _MAX_CACHED_SEGMENTS:
            del self._records[next(iter(self._records))]
        return records

    def _read_segment(self, segment: int) -> list[bytes]:
        """Return the complete records of `segment`.

        One bad record at its end is a torn write, and any other is damage.
        """
        path = self._get_segment_path(segment)
        data = path.read_bytes() if path.exists() else b""
        records, is_damaged = split_records(data, first_number=_compute_entry_number(segment, 0))
        if is_damaged:
            raise self._create_damage_error(segment, len(records))
        return records

    def _get_segment_path(self, segment: int) -> Path:
        return self.directory / f"{_compute_entry_number(segment, 0):08}.toml"

    def _create_damage_error(self, segment: int, index: int) -> SaveError:
        return SaveError(
            say(
                "{path}: entry {number} is damaged or missing. Nothing was changed. `gmdesk check` offers the last"
                " good state.",
                path=str(self._get_segment_path(segment)),
                number=_compute_entry_number(segment, index),
            )
        )


def scan_intact_records(directory: Path) -> dict[int, bytes]:
    """Return every record of the journal in `directory` whose checksum holds, by entry number."""
    paths = sorted((directory / "journal").glob("[0-9]*.toml"))
    return {number: record for path in paths for number, record in find_intact_records(path.read_bytes())}


def _locate_entry(number: int) -> tuple[int, int]:
    return divmod(number - 1, SEGMENT_ENTRIES)


def _compute_entry_number(segment: int, index: int) -> int:
    return segment * SEGMENT_ENTRIES + index + 1
