"""Whole states, so that opening a campaign never reads its long history."""

import re
from pathlib import Path
from typing import NamedTuple

import rtoml
import tomli_w

from gmdesk_rules.engine.errors import SaveError
from gmdesk_rules.engine.state.changes import Tables
from gmdesk_rules.engine.storage.document import build_document, extract_tables
from gmdesk_rules.engine.storage.files import FORMAT, append_checksum, has_valid_checksum, parse_format, replace_file
from gmdesk_rules.engine.text import say

CHECKPOINT_INTERVAL = 25
_RETAINED_CHECKPOINT_COUNT = 3
_FORMAT_LINE = re.compile(rb"format = ([0-9]+)")


class Snapshot(NamedTuple):
    """The state after one entry."""

    entry_number: int
    tables: Tables

    def format_toml(self) -> str:
        """Return the snapshot as TOML. This is the slow part of saving, and is safe in another thread."""
        return tomli_w.dumps({"format": FORMAT, "entry": self.entry_number} | build_document(self.tables))


def list_checkpoints(directory: Path) -> list[Path]:
    """Return the paths of the checkpoints in `directory`, oldest first."""
    return sorted((directory / "checkpoints").glob("[0-9]*.toml"))


def read_checkpoint(path: Path) -> Snapshot:
    data = path.read_bytes()
    if not has_valid_checksum(data):
        raise _create_damage_error(path)
    document = rtoml.loads(data.decode("utf-8-sig"))
    parse_format(document["format"], path)
    return Snapshot(document["entry"], extract_tables(document))


def read_format(path: Path) -> int:
    """Return the save format of the checkpoint at `path`, reading only its first line."""
    with path.open("rb") as file:
        header = _FORMAT_LINE.search(file.readline(100))
    if not header:
        raise _create_damage_error(path)
    return parse_format(header[1].decode(), path)


def read_campaign_format(directory: Path) -> int:
    return read_format(list_checkpoints(directory)[-1])


def write_checkpoint(directory: Path, entry_number: int, text: str) -> None:
    """Write a checkpoint and delete outdated ones. The first is never deleted, because the journal replays from it."""
    replace_file(directory / "checkpoints" / f"{entry_number:08}.toml", append_checksum(text))
    for outdated in list_checkpoints(directory)[1:-_RETAINED_CHECKPOINT_COUNT]:
        outdated.unlink()


def _create_damage_error(path: Path) -> SaveError:
    return SaveError(
        say(
            "{path} is damaged. Nothing was changed. Move the file away, and the campaign opens from an"
            " earlier checkpoint with nothing lost.",
            path=str(path),
        )
    )
