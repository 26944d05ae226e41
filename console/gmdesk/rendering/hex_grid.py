"""A hex board as lines of cells. An outlined hex is two lines tall, and odd columns are one line lower."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment

from gmdesk.rendering.hex_tokens import (
    ARROWS,
    draw_hull_status,
    draw_token_cells,
    format_marker_label,
    highlight_cursor_cells,
)
from gmdesk.rendering.segments import DIM, STYLES, SegmentRow
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.views.lines import TextStyle
from gmdesk_rules.engine.views.panes import Board, Shade

AXIS_WIDTH = 3
"""The width in cells of the row numbers."""


_ROUTE_END_GLYPH = "×"


class HexScale(NamedTuple):
    inner_width: int
    """The number of cells inside a hex."""
    is_outlined: bool
    """Without outlines, a hex is one line tall."""

    @property
    def pitch(self) -> int:
        return self.inner_width + self.is_outlined

    def count_lines(self, row_count: int) -> int:
        return 2 * row_count + 2 if self.is_outlined else row_count

    def get_hex_lines(self, position: Hex) -> tuple[int, ...]:
        """Return the line indices of a hex. The first line shows its token or shade, and the second its ground."""
        return (position.half_row + 1, position.half_row + 2) if self.is_outlined else (position.row,)

    def locate_hex(self, column: int, line_index: int) -> Hex:
        return Hex(column, (line_index - 1 - column % 2) // 2 if self.is_outlined else line_index)


class _HexSlice(NamedTuple):
    """The cells of one hex on one line."""

    position: Hex
    edge: SegmentRow
    cells: SegmentRow
    is_empty: bool
    """Whether it has no content that would hide a shade."""


class HexGrid:
    """Draws a board at one scale. It caches the slices, so redrawing for new shades or a new cursor is cheap."""

    def __init__(self, board: Board, scale: HexScale) -> None:
        self.scale = scale
        self._board = board
        self._slices: dict[tuple[int, range], list[_HexSlice]] = {}

    def draw_column_numbers(self, columns: range) -> SegmentRow:
        """Return the header row. If adjacent numbers would touch, only even columns are numbered."""
        pitch, last_column = self.scale.pitch, self._board.columns - 1
        step = 2 if pitch <= len(str(last_column)) else 1
        numbers = "".join(f"{'' if column % step else column:^{pitch}}" for column in columns if column <= last_column)
        return [Segment(" " * (AXIS_WIDTH + self.scale.is_outlined) + numbers, DIM)]

    def draw_line(
        self, line_index: int, columns: range, shades: Mapping[Hex, Shade], cursor_column: int | None = None
    ) -> SegmentRow:
        """Return the line `line_index`, with the hex in `cursor_column` highlighted."""
        if (line_index, columns) not in self._slices:
            self._slices[line_index, columns] = [self._build_slice(line_index, column) for column in columns]
        row = [Segment(self._format_row_number(line_index), DIM)]
        for position, edge, base_cells, is_empty in self._slices[line_index, columns]:
            is_shaded = position in shades and (
                is_empty or self._overrides_trail(position, line_index, shades[position])
            )
            cells = _draw_shade(shades[position], self.scale.inner_width) if is_shaded else base_cells
            row += edge
            row += highlight_cursor_cells(cells) if position.column == cursor_column else cells
        return _merge_segments(row)

    def _overrides_trail(self, position: Hex, line_index: int, shade: Shade) -> bool:
        """Return whether `shade` is part of a route being drawn, which takes priority over an existing trail."""
        has_trail = position in self._board.trails and position not in self._board.tokens
        return (
            has_trail
            and line_index == self.scale.get_hex_lines(position)[0]
            and shade.glyph in (_ROUTE_END_GLYPH, *ARROWS.values())
        )

    def _format_row_number(self, line_index: int) -> str:
        if not self.scale.is_outlined:
            return f"{line_index:>{AXIS_WIDTH - 1}} "
        return (
            f"{line_index // 2:>{AXIS_WIDTH}}"
            if line_index % 2 and line_index // 2 < self._board.rows
            else " " * AXIS_WIDTH
        )

    def _build_slice(self, line_index: int, column: int) -> _HexSlice:
        position, inner_width = self.scale.locate_hex(column, line_index), self.scale.inner_width
        is_on_board = self._is_on_board(position)
        if not self.scale.is_outlined:
            content = self._draw_compact_hex(position) if is_on_board else []
            # The dot of an odd column is lower, like its hex.
            dot = [Segment("˙."[column % 2].center(inner_width), DIM)] * is_on_board
            return _HexSlice(position, [], content or dot, is_on_board and not content)
        is_lower_half = line_index != position.half_row + 1
        has_edge = is_on_board or self._is_on_board(position.get_neighbour(8 if is_lower_half else 10))
        edge = Segment(("\\" if is_lower_half else "/") if has_edge else " ", DIM)
        content = self._draw_lower_half(position) if is_lower_half else self._draw_upper_half(position)
        return _HexSlice(position, [edge], content or [Segment(" " * inner_width, DIM)], is_on_board and not content)

    def _draw_compact_hex(self, position: Hex) -> SegmentRow:
        ground = self._board.grounds.get(position)
        if ground and position not in self._board.tokens:
            return [Segment(ground.glyph.center(self.scale.inner_width), STYLES[ground.style])]
        return self._draw_upper_half(position)

    def _draw_upper_half(self, position: Hex) -> SegmentRow:
        if tokens := self._board.tokens.get(position):
            return draw_token_cells(tokens, position, self.scale.inner_width)
        trail = self._board.trails.get(position)
        return _draw_shade(create_route_shade(*trail), self.scale.inner_width) if trail else []

    def _draw_lower_half(self, position: Hex) -> SegmentRow:
        inner_width = self.scale.inner_width
        if hull_cells := draw_hull_status(self._board.tokens.get(position, ()), position, inner_width):
            return hull_cells
        if ground := self._board.grounds.get(position):
            text = format_marker_label(ground, inner_width)
            return [Segment(text, STYLES[ground.style]), Segment("_" * (inner_width - cell_len(text)), DIM)]
        return (
            [Segment("_" * inner_width, DIM)]
            if self._is_on_board(position) or self._is_on_board(position.get_neighbour(6))
            else []
        )

    def _is_on_board(self, position: Hex) -> bool:
        return 0 <= position.column < self._board.columns and 0 <= position.row < self._board.rows


def create_route_shade(hour: int, style: TextStyle) -> Shade:
    """Return the arrow for a route that leaves a hex towards `hour`, or the end marker if `hour` is 0."""
    return Shade(ARROWS.get(hour, _ROUTE_END_GLYPH), style)


@cache
def _draw_shade(shade: Shade, inner_width: int) -> SegmentRow:
    return [Segment(shade.glyph.center(inner_width), STYLES[shade.style])]


def _merge_segments(row: SegmentRow) -> SegmentRow:
    """Merge adjacent segments of one style. Comparing by identity is several times faster than `Segment.simplify`."""
    merged: SegmentRow = []
    text, style = "", row[0].style
    for segment in row:
        if segment.style is not style:
            merged.append(Segment(text, style))
            text, style = "", segment.style
        text += segment.text
    return [*merged, Segment(text, style)]
