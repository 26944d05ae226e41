"""Read an .xlsx or .ods workbook into grids. Formulas give the values that were saved with them."""

import zlib
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from functools import partial
from pathlib import Path
from unicodedata import normalize
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.storage.spreadsheets.grids import Cell, Grid, GridRow, TypedCell
from gmdesk_rules.engine.storage.spreadsheets.layouts import Layout, scan_layouts
from gmdesk_rules.engine.text import say

_MAX_DECIMAL_PLACES = 15


def read_workbook(path: Path) -> list[Grid]:
    try:
        with ZipFile(path) as archive:
            layouts = scan_layouts(archive, is_ods=path.suffix.lower() == ".ods")
        with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as workbook:
            return [
                Grid(
                    partial(
                        _read_rows, workbook.get_sheet_by_name(sheet.name, load_merged_cells=False), layouts[sheet.name]
                    ),
                    title=sheet.name,
                    is_hidden=sheet.visible != SheetVisibleEnum.Visible,
                )
                for sheet in workbook.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet
            ]
    except (BadZipFile, CalamineError, EOFError, LookupError, ParseError, ValueError, zlib.error) as error:
        raise InputError(
            say("{path} is damaged, has a password, or is not a {suffix} workbook.", path=str(path), suffix=path.suffix)
        ) from error


def _read_rows(sheet: CalamineSheet, layout: Layout, _strict: bool) -> Iterator[GridRow]:
    """Yield the rows that are not empty. A cell that is merged downwards gives its value to each of its rows."""
    merged_above: dict[int, tuple[Cell, int]] = {}
    rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for row_index, values in enumerate(rows):
        cells = [
            _convert_value(value, is_percentage=(row_index, index) in layout.percentages)
            for index, value in enumerate(values)
        ]
        filled_indexes = [index for index, cell in enumerate(cells) if cell]
        if not filled_indexes:
            continue
        for index, (cell, last_row_index) in merged_above.items():
            if row_index <= last_row_index:
                cells[index] = cell
        is_title = False
        for index in filled_indexes:
            last_row_index, last_column_index = layout.merged_ranges.get((row_index, index), (row_index, index))
            if last_row_index > row_index:
                merged_above[index] = cells[index], last_row_index
            is_title = len(filled_indexes) == 1 and last_column_index > index
        if not is_title:
            yield GridRow(row_index + 1, cells)


def _convert_value(value: object, *, is_percentage: bool) -> Cell:
    match value:
        case bool():
            return "true" if value else "false"
        case int() | float():
            # Spreadsheets display 15 significant digits; further ones are binary rounding error.
            number = Decimal(f"{value:.15g}") * (100 if is_percentage else 1)
            number = round(number, _MAX_DECIMAL_PLACES) if abs(number) < 1 else number
            return TypedCell("percentage" if is_percentage else "number", f"{number.normalize():f}")
        case CellError():
            return TypedCell("error", value.value)
        case date() | time() | timedelta():
            return TypedCell("date", str(value))
    return normalize("NFC", str(value)).strip()
