"""One entry of the journal, and the codec of its TOML record. No other module looks at the bytes of a record."""

import json
import re
from collections.abc import Iterator
from typing import Literal

import rtoml
from pydantic import Field, SkipValidation

from gmdesk_rules.engine.actions.events import Event
from gmdesk_rules.engine.actions.runner import EntryMark
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.changes import Change
from gmdesk_rules.engine.state.models import Model
from gmdesk_rules.engine.storage.files import CHECKSUM_LINE, append_checksum, has_valid_checksum
from gmdesk_rules.engine.text import say

# With these separators, JSON's encoder writes TOML's inline values. It is five times as fast as tomli-w, and unlike
# rtoml it never breaks a line inside a string, where a user's text could pass for a checksum.
_INLINE = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(", ", " = "))
# Parsing a long entry in one piece takes three times as long.
_ROWS_READ_BACK = 100
_HEADER = re.compile(rb"^(?:\xef\xbb\xbf)?\[entry\.([0-9]+)\]\r?$", re.MULTILINE)


class Entry(Model):
    """A command with all that it did.

    The entries form two linked stacks, so undo never scans. `undo` and `redo` name the top of each after this
    entry, and `follows` the entry under this one: on the undo stack for an action, on the redo stack for an undo.
    `target` is the action that an undo, a redo or a reroll is about. 0 stands for none. A reroll's first
    `rewound` changes take its target back.
    """

    number: int = Field(default=0, exclude=True)
    at: str = ""
    kind: Literal["action", "undo", "redo"] = "action"
    command: str
    target: int = 0
    rewound: int = 0
    follows: int = 0
    undo: int = 0
    redo: int = 0
    marks: tuple[EntryMark, ...] = ()
    faces: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()
    changes: SkipValidation[tuple[Change, ...]] = Field(default=(), exclude=True)


def encode_entry(entry: Entry) -> bytes:
    row = entry.model_dump(mode="json", exclude_defaults=True)
    if entry.faces:
        row["faces"] = " ".join(map(str, entry.faces))
    if entry.changes:
        row["changes"] = [
            {key: part for key, part in change._asdict().items() if part is not None} for change in entry.changes
        ]
    try:
        text = f"[entry.{entry.number}]\n" + "".join(
            f"{key} = {_format_toml_value(value)}\n" for key, value in row.items()
        )
        return append_checksum(text)
    except (ValueError, TypeError) as error:
        raise InputError(say("That cannot be saved: a number is too large, or some text is not Unicode.")) from error


def decode_entry(record: bytes) -> Entry:
    [(number, row)] = rtoml.loads(record.decode("utf-8-sig"))["entry"].items()
    changes = [Change(part["table"], part["id"], part.get("old"), part.get("new")) for part in row.pop("changes", ())]
    return Entry.model_validate(
        row | {"number": number, "faces": row.get("faces", "").split(), "changes": tuple(changes)}
    )


def split_records(data: bytes, first_number: int) -> tuple[list[bytes], bool]:
    """Return the consecutive intact records at the start of `data`, and whether the rest is damage.

    A rest of less than one record is not damage: it is a torn write.
    """
    records: list[bytes] = []
    start = 0
    for checksum_line in CHECKSUM_LINE.finditer(data):
        record = data[start : checksum_line.end()]
        if read_entry_number(record) != first_number + len(records) or not has_valid_checksum(record):
            break
        records.append(record)
        start = checksum_line.end()
    rest = data[start:]
    return records, has_valid_checksum(rest) or len(_HEADER.findall(rest)) > 1 or len(CHECKSUM_LINE.findall(rest)) > 1


def find_intact_records(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield each record in `data` whose checksum holds, with its entry number, whatever damage lies between them."""
    for header in _HEADER.finditer(data):
        checksum_line = CHECKSUM_LINE.search(data, header.start())
        if checksum_line and has_valid_checksum(record := data[header.start() : checksum_line.end()]):
            yield int(header[1]), record


def read_entry_number(record: bytes) -> int | None:
    header = _HEADER.match(record)
    return int(header[1]) if header else None


# These predicates let a search of a long history skip parsing most records. Each can give a false positive.


def may_have_target(record: bytes) -> bool:
    return b"\ntarget = " in record


def may_have_audience(record: bytes) -> bool:
    return b'"audience" = ' in record


def may_change_table(record: bytes, table: str) -> bool:
    return b'"table" = "%s"' % table.encode() in record


def _format_toml_value(value: object) -> str:
    """Return `value` as TOML. A list of events or changes has one line for each."""
    if not (isinstance(value, list) and value and isinstance(value[0], dict)):
        return _verify_toml(_INLINE.encode(value))
    batches = (value[start : start + _ROWS_READ_BACK] for start in range(0, len(value), _ROWS_READ_BACK))
    texts = ("".join(f"    {_INLINE.encode(row)},\n" for row in rows) for rows in batches)
    return "[\n" + "".join(map(_verify_toml, texts)) + "]"


def _verify_toml(values: str) -> str:
    """Return the TOML `values` after checking that they parse. TOML, unlike JSON, requires DEL to be escaped."""
    values = values.replace("\x7f", "\\u007f")
    rtoml.loads(f"values = [{values}]")
    return values
