"""Read a CSV file or a workbook into grids."""

import csv
import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unicodedata import normalize

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.storage.spreadsheets.grids import MAX_CELL_COUNT, MAX_FILE_BYTES, Grid, GridRow
from gmdesk_rules.engine.text import Value, say
lazy from gmdesk_rules.engine.storage.spreadsheets.workbooks import read_workbook

_DELIMITERS = ";,\t|"
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
_UNSUPPORTED_SUFFIXES = (".xls", ".xlsb", ".numbers", ".fods")


class EncodingError(InputError):
    """The file at `path` is not text in `encoding`. `option` is how the interface at hand selects another."""

    def __init__(self, path: str, encoding: str, option: Value) -> None:
        super().__init__(
            say(
                "{path} is not in {encoding}. Name its encoding with {option}: cp1251 for a file from Russian"
                " Windows, cp1250 from Polish, utf-16 for one saved as Unicode text.",
                path=path,
                encoding=encoding,
                option=option,
            )
        )


def read_grids(file: str, encoding: str) -> list[Grid]:
    """Return each worksheet of the workbook `file`, or the CSV `file` once for each possible delimiter."""
    path = Path(file)
    try:
        path = path.expanduser()
        if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(say("{path} is not a file of up to {most} MB.", path=str(path), most=MAX_FILE_BYTES >> 20))
        if path.suffix.lower() in _UNSUPPORTED_SUFFIXES:
            raise InputError(say("Cannot import a {suffix} file. Save it as .xlsx, .ods or .csv.", suffix=path.suffix))
        if path.suffix.lower() in _WORKBOOK_SUFFIXES:
            return read_workbook(path)
        text = normalize("NFC", path.read_text(encoding).removeprefix("\ufeff"))
    except UnicodeError as error:
        raise EncodingError(str(path), encoding, say("`encoding=` or the wizard's Encoding field")) from error
    except (OSError, LookupError, RuntimeError, ValueError) as error:
        raise InputError(say("Cannot use {path}: {cause}.", path=str(path), cause=str(error))) from error
    return [Grid(partial(_read_csv_rows, text, delimiter), delimiter=delimiter) for delimiter in _DELIMITERS]


def _read_csv_rows(text: str, delimiter: str, strict: bool) -> Iterator[GridRow]:
    """Yield the rows that are not empty, each with the line on which it starts."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line, cell_count = 1, 0
    try:
        for row in reader:
            if any(map(str.strip, row)):
                cell_count += len(row)
                if cell_count > MAX_CELL_COUNT:
                    raise InputError(say("The file has more than {limit} cells.", limit=MAX_CELL_COUNT))
                yield GridRow(line, [cell.strip() for cell in row])
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(say("Line {line}: a quote is out of place, or a cell is too long.", line=line)) from error
