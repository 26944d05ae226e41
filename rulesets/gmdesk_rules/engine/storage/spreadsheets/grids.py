"""The cells of a file before they are given a meaning, and the limits on their number."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

MAX_FILE_BYTES = 8 * 2**20
MAX_UNPACKED_BYTES = 32 * 2**20
MAX_CELL_COUNT = 500_000
MAX_ROW_COUNT = 10_000


@dataclass(frozen=True, slots=True)
class TypedCell:
    """A workbook cell that is not text. The `text` of a percentage is its displayed number: 25 for 25%."""

    type: Literal["number", "percentage", "date", "error"]
    text: str

    def __str__(self) -> str:
        return f"{self.text}%" if self.type == "percentage" else self.text


type Cell = str | TypedCell


class GridRow(NamedTuple):
    line: int
    cells: list[Cell]


class Grid(NamedTuple):
    """One worksheet, or a CSV file as one `delimiter` splits it. `read_rows` yields the rows that are not empty."""

    read_rows: Callable[[bool], Iterator[GridRow]]
    """Its argument is `strict`: whether a misplaced CSV quote is an error."""
    title: str = ""
    delimiter: str = ""
    is_hidden: bool = False
