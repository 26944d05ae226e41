"""A campaign with its whole history as one zip file."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.storage.files import convert_disk_errors, replace_file
from gmdesk_rules.engine.text import say

MAX_UNPACKED_BYTES = 512 * 2**20
MAX_FILE_BYTES = 128 * 2**20
"""For the archive itself, and for each file in it."""
MAX_FILE_COUNT = 10_000

_PATTERNS = ("campaign.toml", "points.toml", "checkpoints/[0-9]*.toml", "journal/[0-9]*.toml", "drafts/[!.]*.toml")
_ENCRYPTED_FLAG = 0x1


def pack_campaign(directory: Path) -> bytes:
    """Return the archive of the campaign in `directory`. The caller holds the campaign's lock."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for pattern in _PATTERNS:
            for path in sorted(directory.glob(pattern)):
                archive.write(path, path.relative_to(directory))
    return buffer.getvalue()


def check_archive(data: bytes) -> None:
    """Raise `BadInput` if `unpack_campaign` would refuse the archive `data` for its size."""
    _check_archive_size(len(data))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_members(archive.infolist())


def unpack_campaign(archive_path: Path, output_directory: Path) -> None:
    """Write the campaign's own files, and no others, into `output_directory`. Limits are checked before any write."""
    try:
        with convert_disk_errors(archive_path):
            _check_archive_size(archive_path.stat().st_size)
            with zipfile.ZipFile(archive_path) as archive:
                members = dict(_list_campaign_members(archive))
                if not members:
                    raise zipfile.BadZipFile
                _check_members(list(members.values()))
                for name, member in members.items():
                    with archive.open(member) as file:
                        replace_file(output_directory / name, file.read(member.file_size + 1))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
        raise InputError(say("{path} is damaged, or is no backup of a campaign.", path=str(archive_path))) from error


def _list_campaign_members(archive: zipfile.ZipFile) -> Iterator[tuple[PurePosixPath, zipfile.ZipInfo]]:
    """Yield each file of the campaign with its path in it. The archive may hold it inside one top-level directory."""
    paths = {PurePosixPath(member.filename): member for member in archive.infolist()}
    roots = {path.parent for path in paths if path.full_match("*/campaign.toml")} - {PurePosixPath("/")}
    root = roots.pop() if len(roots) == 1 and PurePosixPath("campaign.toml") not in paths else PurePosixPath()
    for path, member in paths.items():
        if path.is_relative_to(root) and any(map(path.relative_to(root).full_match, _PATTERNS)):
            yield path.relative_to(root), member


def _check_archive_size(byte_count: int) -> None:
    if byte_count > MAX_FILE_BYTES:
        raise InputError(say("The maximum size of a backup is {limit} MB.", limit=MAX_FILE_BYTES >> 20))


def _check_members(members: list[zipfile.ZipInfo]) -> None:
    sizes = [member.file_size for member in members]
    if len(sizes) > MAX_FILE_COUNT or sum(sizes) > MAX_UNPACKED_BYTES or max(sizes) > MAX_FILE_BYTES:
        raise InputError(
            say(
                "The backup unpacks to {size} MB, file count {count}. The limits are {total} MB in all, {each} MB a"
                " file and {max_count} files. Copy the campaign's directory instead.",
                size=sum(sizes) >> 20,
                count=len(sizes),
                total=MAX_UNPACKED_BYTES >> 20,
                each=MAX_FILE_BYTES >> 20,
                max_count=MAX_FILE_COUNT,
            )
        )
    if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
        raise InputError(say("The backup is encrypted. Unpack it with its password, and open the directory."))
    # zipfile bounds the output of deflate only, so another method could exceed the declared size in memory.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise InputError(say("The backup is not compressed with deflate. Unpack it, and open the directory."))
