"""Scan a workbook's XML for its extent, merged cells and percent formats.

python-calamine allocates the whole rectangle of a sheet and aborts the process if it cannot, so the limits are
checked here first. It also does not report which numbers are formatted as percentages.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from posixpath import join, normpath
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.storage.spreadsheets.grids import MAX_CELL_COUNT, MAX_UNPACKED_BYTES
from gmdesk_rules.engine.text import say

type Position = tuple[int, int]
"""A zero-based row index and column index."""

_BUILT_IN_PERCENT_FORMATS = ("9", "10")
_FORMAT_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


@dataclass
class Layout:
    row_count: int = 0
    column_count: int = 0
    percentages: set[Position] = field(default_factory=set)
    merged_ranges: dict[Position, Position] = field(default_factory=dict)
    """The last cell of each merged range, by its first cell."""


class _Scanner:
    """Collects each sheet's layout, and refuses the workbook as soon as it exceeds a limit."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._cell_count = 0
        self._text_length = 0
        self.layouts: dict[str, Layout] = defaultdict(Layout)

    def scan_xlsx(self) -> None:
        targets = {
            element.get("Id"): normpath(join("xl", element.attrib["Target"])).lstrip("/")
            for element in self._iterate_elements("xl/_rels/workbook.xml.rels", "Relationship")
        }
        string_lengths = [
            len("".join(item.itertext())) for item in self._iterate_elements("xl/sharedStrings.xml", "si")
        ]
        percent_styles = self._find_percent_styles()
        for sheet in self._iterate_elements("xl/workbook.xml", "sheet"):
            [relationship] = [value for name, value in sheet.items() if name.endswith("}id")]
            self._scan_xlsx_sheet(sheet.attrib["name"], targets[relationship], string_lengths, percent_styles)

    def scan_ods(self) -> None:
        title, row_index = "", 0
        with self._archive.open("content.xml") as stream:
            for event, element in iterparse(stream, ("start", "end")):
                if event == "start" and element.tag == f"{_ODS_TABLE}table":
                    title, row_index = element.get(f"{_ODS_TABLE}name", ""), 0
                elif event == "end" and element.tag == f"{_ODS_TABLE}table-row":
                    row_indexes = range(row_index, row_index + _get_ods_count(element, "rows-repeated"))
                    self._scan_ods_row(title, element, row_indexes)
                    row_index = row_indexes.stop
                    element.clear()

    def _scan_xlsx_sheet(self, title: str, member: str, string_lengths: list[int], percent_styles: set[int]) -> None:
        layout, row_index = self.layouts[title], -1
        for element in self._iterate_elements(member, "row", "mergeCell"):
            if reference := element.get("ref"):
                first, _, last = reference.partition(":")
                layout.merged_ranges[_parse_reference(first)] = _parse_reference(last or first)
                continue
            row_index, column_index = int(element.get("r", row_index + 2)) - 1, -1
            for cell in element:
                position = _parse_reference(cell.attrib["r"]) if "r" in cell.attrib else (row_index, column_index + 1)
                column_index = position[1]
                if len(cell):
                    is_shared = cell.get("t") == "s"
                    self._count_cell(title, position, string_lengths[int(cell[-1].text or 0)] if is_shared else 0)
                    if int(cell.get("s", 0)) in percent_styles:
                        layout.percentages.add(position)

    def _scan_ods_row(self, title: str, row: Element, row_indexes: range) -> None:
        layout, column_indexes = self.layouts[title], range(0)
        for cell in row:
            start = column_indexes.stop
            column_indexes = range(start, start + _get_ods_count(cell, "columns-repeated"))
            if _ODS_VALUE_TYPE not in cell.attrib and f"{_ODS_TABLE}formula" not in cell.attrib:
                continue
            text_length = len("".join(cell.itertext())) * len(row_indexes) * len(column_indexes)
            self._count_cell(title, (row_indexes[-1], column_indexes[-1]), text_length)
            if cell.get(_ODS_VALUE_TYPE) == "percentage":
                layout.percentages.update((index, column) for index in row_indexes for column in column_indexes)
            height, width = _get_ods_count(cell, "rows-spanned"), _get_ods_count(cell, "columns-spanned")
            if height * width > 1:
                layout.merged_ranges[row_indexes.start, start] = (row_indexes.start + height - 1, start + width - 1)

    def _count_cell(self, title: str, position: Position, text_length: int) -> None:
        layout = self.layouts[title]
        self._cell_count -= layout.row_count * layout.column_count
        layout.row_count = max(layout.row_count, position[0] + 1)
        layout.column_count = max(layout.column_count, position[1] + 1)
        self._cell_count += layout.row_count * layout.column_count
        if self._cell_count > MAX_CELL_COUNT:
            raise InputError(
                say(
                    "Worksheet “{title}” has a value in row {row}, column {column}, so the workbook spans more than"
                    " {limit} cells. Clear that cell, or copy the table to a new file.",
                    title=title,
                    row=position[0] + 1,
                    column=position[1] + 1,
                    limit=MAX_CELL_COUNT,
                )
            )
        # A repeated text is stored once in the file, and once per cell in memory.
        self._text_length += text_length
        _check_unpacked_size(self._text_length)

    def _find_percent_styles(self) -> set[int]:
        """Return the indexes of the cell styles that display a number as a percentage."""
        formats = set(_BUILT_IN_PERCENT_FORMATS)
        for element in self._iterate_elements("xl/styles.xml", "numFmts", "cellXfs"):
            if element.tag.endswith("cellXfs"):
                return {index for index, style in enumerate(element) if style.get("numFmtId") in formats}
            codes = {item.attrib["numFmtId"]: item.get("formatCode", "") for item in element}
            formats |= {id for id, code in codes.items() if "%" in _FORMAT_LITERAL.sub("", code)}
        return set()

    def _iterate_elements(self, member: str, *tags: str) -> Iterator[Element]:
        """Yield the elements of the XML file `member` whose local name is in `tags`, freeing each after use."""
        if member not in self._archive.namelist():
            return
        with self._archive.open(member) as stream:
            for _, element in iterparse(stream):
                if element.tag.rpartition("}")[2] in tags:
                    yield element
                    element.clear()


def scan_layouts(archive: ZipFile, *, is_ods: bool) -> dict[str, Layout]:
    """Return the layout of each worksheet by its name. Raise BadInput if the workbook exceeds a limit."""
    _check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    scanner = _Scanner(archive)
    if is_ods:
        scanner.scan_ods()
    else:
        scanner.scan_xlsx()
    return scanner.layouts


def _check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(say("The workbook unpacks to more than {limit} MB.", limit=MAX_UNPACKED_BYTES >> 20))


def _get_ods_count(element: Element, name: str) -> int:
    return max(1, int(element.get(f"{_ODS_TABLE}number-{name}", 1)))


def _parse_reference(reference: str) -> Position:
    """Return the position of a cell reference such as AB12."""
    letters = reference.rstrip("0123456789")
    column_number = 0
    for letter in letters.upper():
        column_number = column_number * 26 + ord(letter) - ord("A") + 1
    return int(reference.removeprefix(letters)) - 1, column_number - 1
