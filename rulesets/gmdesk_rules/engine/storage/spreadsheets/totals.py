"""Recognize the summary rows of a spreadsheet."""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from gmdesk_rules.engine.state.models import parse_number
from gmdesk_rules.engine.storage.spreadsheets.grids import Cell, GridRow

_SUMMARY_LABEL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|(?:общий |под)?ито[гж]\w?|всего|razem|łącznie|ogółem)(?:\W.*)?"
    r"|(?:sum|сумма|suma|average|среднее|średnia|σ)\W*",
    re.IGNORECASE,
)


class Mismatch(NamedTuple):
    column_index: int
    total: Fraction


def is_summary_label(cell: Cell) -> bool:
    return bool(_SUMMARY_LABEL.fullmatch(str(cell)))


def find_mismatch(summary: GridRow, rows: Sequence[GridRow], column_indexes: Iterable[int]) -> Mismatch | None:
    """Return the first of `column_indexes` in which the number in `summary` is not the sum of `rows`."""
    for index in column_indexes:
        if (stated := _get_number(summary, index)) is not None:
            total = Fraction(sum(_get_number(row, index) or 0 for row in rows))
            if not math.isclose(stated, total, rel_tol=1e-13):
                return Mismatch(index, total)
    return None


def _get_number(row: GridRow, index: int) -> Fraction | None:
    return parse_number(str(row.cells[index])) if index < len(row.cells) else None
