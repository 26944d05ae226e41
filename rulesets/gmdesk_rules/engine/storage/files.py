"""Durable, private files with a checksum on their last line."""

import codecs
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmdesk_rules.engine.errors import SaveError
from gmdesk_rules.engine.text import say

FIRST_FORMAT = 1
FORMAT = 2
"""The version of the save format, written into every checkpoint and into campaign.toml."""

UPGRADE_DIRECTORY = ".upgrade"
"""Holds the converted files of an upgrade that is committed and not yet fully installed."""

CHECKSUM_LINE = re.compile(rb"^# checksum ([0-9a-f]{8})\r?\n", re.MULTILINE)
_CHECKSUM_LINE_LENGTH = len(b"# checksum 00000000\n")


def append_checksum(text: str) -> bytes:
    body = text.encode()
    return body + _format_checksum_line(body)


def has_valid_checksum(data: bytes) -> bool:
    """Return whether `data` ends in its own checksum. A BOM and CRLF line ends, as git or FTP add them, are ignored."""
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    return data[-_CHECKSUM_LINE_LENGTH:] == _format_checksum_line(data[:-_CHECKSUM_LINE_LENGTH])


def parse_format(version: object, path: Path) -> int:
    """Return `version` as a number, if this release reads that format."""
    if str(version) not in map(str, range(FIRST_FORMAT, FORMAT + 1)):
        raise SaveError(
            say(
                "{path} is in save format {found}, and this gmdesk reads format {known}. Upgrade gmdesk.",
                path=str(path),
                found=str(version),
                known=FORMAT,
            )
        )
    return int(str(version))


def open_private(path: Path, flags: int) -> int:
    """Open `path` for writing. The file and its directory are created with permissions for the owner alone."""
    if not path.parent.is_dir():
        path.parent.mkdir(mode=0o700)
        sync_directory(path.parent.parent)
    return os.open(path, os.O_WRONLY | os.O_CREAT | flags, 0o600)


def replace_file(path: Path, data: bytes) -> None:
    """Replace the file at `path` atomically, so that a crash leaves either the old content or `data`."""
    temporary_path = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with os.fdopen(open_private(temporary_path, os.O_TRUNC), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)
    sync_directory(path.parent)


def write_backup(directory: Path, name: str, data: bytes, suffix: str = ".toml") -> Path:
    """Save `data` in `backups` and return its path. The name includes a checksum, so no backup replaces another."""
    path = directory / "backups" / f"{name}-{zlib.crc32(data):08x}{suffix}"
    replace_file(path, data)
    return path


def sync_directory(directory: Path) -> None:
    descriptor = os.open(directory, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def convert_disk_errors(path: Path) -> Iterator[None]:
    """Convert an `OSError` in the block into a `SaveError` that names its file, or else `path`."""
    try:
        yield
    except OSError as error:
        where = str(error.filename or path)
        raise SaveError(say("Cannot use {path}: {cause}.", path=where, cause=error.strerror or str(error))) from error


def _format_checksum_line(body: bytes) -> bytes:
    return b"# checksum %08x\n" % zlib.crc32(body)
