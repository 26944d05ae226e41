"""Find the table of one entity type in a file's grids, and return its cells by field name."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.name_index import NameIndex, fold_name, suggest_alternative, truncate_text
from gmdesk_rules.engine.state.fields import FieldSpec
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.state.number_fields import NumberField
from gmdesk_rules.engine.state.table import Table
from gmdesk_rules.engine.storage.spreadsheets.cells import normalize_name, unescape_cell
from gmdesk_rules.engine.storage.spreadsheets.columns import ColumnNames, list_columns
from gmdesk_rules.engine.storage.spreadsheets.grids import MAX_ROW_COUNT, Cell, Grid, GridRow
from gmdesk_rules.engine.storage.spreadsheets.totals import find_mismatch, is_summary_label
from gmdesk_rules.engine.storage.spreadsheets.units import is_unit_of, split_unit
from gmdesk_rules.engine.text import Message, format_in_every_language, say

_MAX_ROWS_ABOVE_HEADER = 20
_MAX_LISTED_COLUMNS = 30


class SheetRecord(NamedTuple):
    """A row of a file: its line, and its cells by field name."""

    line: int
    cells: dict[str, Cell]


class ParsedSheet(NamedTuple):
    headers: dict[str, str]
    """The file's own title of each field's column."""
    records: list[SheetRecord]
    notices: list[Message]
    """Which worksheet was read, and which of its columns and rows were left out."""


class _Candidate(NamedTuple):
    grid: Grid
    header: GridRow
    known_column_count: int


def read_sheet(grids: Sequence[Grid], table: Table[Entity], title: str = "") -> ParsedSheet:
    """Return the rows for `table`. `title` selects a worksheet, and may be empty if only one fits."""
    fields = {field.name: field for field in list_columns(table.entity_type)}
    names = ColumnNames(list(fields.values()))
    grid, header, _ = _select_grid(grids, names, table.entity_type, title)
    columns = _match_columns(header, names, fields)
    rows = list(islice((row for row in grid.read_rows(True) if row.line > header.line), MAX_ROW_COUNT + 1))
    if len(rows) > MAX_ROW_COUNT:
        raise InputError(say("The table has more than {limit} rows. Import it in parts.", limit=MAX_ROW_COUNT))
    if grid.delimiter == ",":
        _check_row_widths(header, rows)
    notices = [say("Worksheet: {title}", title=grid.title)] if grid.title and len(grids) > 1 else []
    notices += _describe_unused_columns(header, rows, columns, fields)
    rows, summaries = _separate_summaries(header, rows, columns, fields, table)
    if summaries:
        notices.append(say("Totals are left out, on lines: {lines}.", lines=[row.line for row in summaries]))
    records = [
        SheetRecord(line, {name: unescape_cell(cells[index]) for name, index in columns.items() if index < len(cells)})
        for line, cells in rows
    ]
    for record in records:
        record.cells["name"] = normalize_name(record.cells.get("name", ""))
    return ParsedSheet({name: str(header.cells[index]) for name, index in columns.items()}, records, notices)


def create_cell_error(line: int, column: object, reason: Message) -> InputError:
    return InputError(say("Line {line}, column {column}: {reason}", line=line, column=str(column), reason=reason))


def _select_grid(grids: Sequence[Grid], names: ColumnNames, entity_type: type[Entity], title: str) -> _Candidate:
    if title and not any(grid.delimiter for grid in grids):
        title = NameIndex(say("worksheet"), {grid.title: grid.title for grid in grids}).find_key(title)
        grids = [grid._replace(is_hidden=False) for grid in grids if grid.title == title]
    candidates = [
        header_candidate for grid in grids if not grid.is_hidden and (header_candidate := _find_header(grid, names))
    ]
    if not candidates:
        raise InputError(say("There is no header row with a column “{name}”.", name=say("Name")))
    if len(candidates) == 1 or candidates[0].grid.delimiter:
        return max(candidates, key=_rank_candidate)
    kind_titles = {
        fold_name(text) for label in (entity_type.heading, entity_type.noun) for text in format_in_every_language(label)
    }
    named = [candidate for candidate in candidates if fold_name(candidate.grid.title) in kind_titles]
    if len(named) != 1:
        raise InputError(
            say(
                "Several worksheets could be imported: {titles}. Name one with `--sheet` on the command line,"
                " or with `sheet=` or the wizard's Worksheet field in the console.",
                titles=[candidate.grid.title for candidate in candidates],
            )
        )
    return named[0]


def _find_header(grid: Grid, names: ColumnNames) -> _Candidate | None:
    """Return the row near the top of `grid` that has a name column and the most known columns."""
    candidates = []
    for row in islice(grid.read_rows(False), _MAX_ROWS_ABOVE_HEADER + 1):
        field_names = [names.find_field(str(cell)) for cell in row.cells if cell]
        if "name" in field_names:
            candidates.append(_Candidate(grid, row, len(set(field_names) - {""})))
    return max(candidates, key=_rank_candidate, default=None)


def _rank_candidate(candidate: _Candidate) -> tuple[int, int, int]:
    return candidate.known_column_count, sum(map(bool, candidate.header.cells)), -candidate.header.line


def _match_columns(header: GridRow, names: ColumnNames, fields: dict[str, FieldSpec]) -> dict[str, int]:
    """Return the column index of each field. An exact header wins over a partial one, which is then unused."""
    titles = [str(cell) for cell in header.cells]
    exact_fields = {names.find_field(title) for title in titles if names.is_exact(title)}
    columns: dict[str, int] = {}
    for index, title in enumerate(titles):
        name = names.find_field(title)
        if not name or (name in exact_fields and not names.is_exact(title)):
            continue
        if name in columns:
            raise create_cell_error(header.line, index + 1, say("“{name}” is given twice.", name=title))
        field, unit = fields.get(name), "" if names.is_exact(title) else split_unit(title)[1]
        if unit and field and isinstance(field.type, NumberField) and not is_unit_of(unit, field):
            reason = say(
                "“{unit}” is not the unit of “{label}”. Convert the values if needed, and name the column “{label}”.",
                unit=truncate_text(unit),
                label=field.label,
            )
            raise create_cell_error(header.line, truncate_text(title), reason)
        columns[name] = index
    return columns


def _check_row_widths(header: GridRow, rows: Sequence[GridRow]) -> None:
    """Refuse a cell to the right of the header: an unquoted decimal comma shifts the cells of its row."""
    width = len(header.cells)
    for line, cells in rows:
        for index, cell in enumerate(cells[width:], start=width):
            if cell:
                raise create_cell_error(
                    line, index + 1, say("“{text}” stands under no header.", text=truncate_text(str(cell)))
                )


def _describe_unused_columns(
    header: GridRow, rows: Sequence[GridRow], columns: dict[str, int], fields: dict[str, FieldSpec]
) -> Iterator[Message]:
    filled_indexes = {index for row in (header, *rows) for index, cell in enumerate(row.cells) if cell}
    unused_indexes = sorted(filled_indexes - set(columns.values()))
    labels = [str(field.label) for name, field in fields.items() if name not in columns]
    for index in unused_indexes[:_MAX_LISTED_COLUMNS]:
        if index < len(header.cells) and (title := truncate_text(str(header.cells[index]))):
            yield say(
                "Column “{title}” is unknown and is left out.{hint}",
                title=title,
                hint=suggest_alternative(title, labels),
            )
        else:
            yield say("Column {number} has no header and is left out.", number=index + 1)
    if len(unused_indexes) > _MAX_LISTED_COLUMNS:
        yield say("Further columns left out: {count}.", count=len(unused_indexes) - _MAX_LISTED_COLUMNS)


def _separate_summaries(
    header: GridRow,
    rows: Sequence[GridRow],
    columns: dict[str, int],
    fields: dict[str, FieldSpec],
    table: Table[Entity],
) -> tuple[list[GridRow], list[GridRow]]:
    """Return the data rows and the total rows. A total must add up its section, or all the rows above it."""
    number_indexes = [
        index for name, index in columns.items() if name in fields and isinstance(fields[name].type, NumberField)
    ]
    name_index = columns["name"]
    data: list[GridRow] = []
    summaries: list[GridRow] = []
    section_start = 0
    for row in rows:
        name = str(row.cells[name_index]) if name_index < len(row.cells) else ""
        label = name or str(next(filter(None, row.cells)))
        is_empty = not any(row.cells[index] for index in columns.values() if index < len(row.cells))
        is_repeated_header = len(columns) > 1 and row.cells == header.cells
        is_markdown_fence = not label.strip("`")
        if is_empty or is_repeated_header or is_markdown_fence:
            continue
        if not is_summary_label(label) or name in table.name_index.names.values():
            data.append(row)
            continue
        if find_mismatch(row, data[section_start:], number_indexes) and (
            mismatch := find_mismatch(row, data, number_indexes)
        ):
            reason = say(
                "“{label}” looks like a total, but has {stated} where the rows above add up to {total}. Correct or"
                " delete the row. If it is a name, create that entry first.",
                label=truncate_text(label),
                stated=str(row.cells[mismatch.column_index]),
                total=mismatch.total,
            )
            raise create_cell_error(row.line, header.cells[mismatch.column_index], reason)
        summaries.append(row)
        section_start = len(data)
    return data, summaries
