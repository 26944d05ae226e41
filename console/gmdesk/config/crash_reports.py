"""Crash reports for unexpected exceptions."""

import sys
import traceback
import zlib
from importlib.metadata import version

from gmdesk.config.paths import get_data_directory
from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.engine.storage.files import replace_file
from gmdesk_rules.engine.text import say


def write_crash_report(error: Exception) -> GmdeskError:
    """Write the traceback of `error` to a file, and return an error whose message names that file.

    The file name is a checksum of the text, so an exception that recurs at every key leaves only one file.
    """
    text = f"gmdesk {version('gmdesk')}, Python {sys.version}\n\n{''.join(traceback.format_exception(error))}"
    data = text.encode(errors="replace")
    path = get_data_directory() / "reports" / f"fault-{zlib.crc32(data):08x}.txt"
    try:
        get_data_directory().mkdir(parents=True, exist_ok=True)
        replace_file(path, data)
    except OSError:
        return GmdeskError(say("gmdesk failed, and what failed is not saved: {cause}", cause=repr(error)))
    return GmdeskError(say("gmdesk failed, and what failed is not saved. The report is in {path}.", path=str(path)))
