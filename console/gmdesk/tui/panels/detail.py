"""A scrollable column of a detail's lines. The cursor moves only between its items."""

from bisect import bisect_left
from collections.abc import Sequence

from gmdesk.rendering.segments import POINTER, SPACE, SegmentRow, highlight_row, wrap_line
from gmdesk.tui.panels.panel import Panel
from gmdesk_rules.engine.views.lines import Line
from gmdesk_rules.engine.views.panes import Item, get_line


class DetailPanel(Panel):
    def __init__(self) -> None:
        self.has_more = False
        self._lines: Sequence[Line | Item] = ()
        self._item_indices: list[int] = []
        self.cursor = 0
        self._top = 0
        self._width = 0
        self._row_cache: dict[int, list[SegmentRow]] = {}
        self._visible_line_indices: list[int] = []
        self._follows_cursor = True

    def set_lines(self, lines: Sequence[Line | Item], *, keep_position: bool) -> None:
        if not keep_position:
            self.cursor = self._top = 0
        self._lines, self._row_cache = lines, self._row_cache if lines is self._lines else {}
        self._item_indices = [index for index, line in enumerate(lines) if isinstance(line, Item)]
        self.cursor = min(self.cursor, max(len(self._item_indices) - 1, 0))
        self._top = min(self._top, max(len(lines) - 1, 0))

    @property
    def item(self) -> Item | None:
        line = self._lines[self._item_indices[self.cursor]] if self._item_indices else None
        return line if isinstance(line, Item) else None

    @property
    def is_focusable(self) -> bool:
        return bool(self._item_indices or self._top or self.has_more)

    def move_cursor(self, steps: int) -> None:
        cursor = min(max(self.cursor + steps, 0), max(len(self._item_indices) - 1, 0))
        self._follows_cursor = cursor != self.cursor
        self.cursor = cursor
        if not self._follows_cursor and (steps < 0 or self.has_more):
            # Scroll to the lines before the first item or after the last.
            jump = max(abs(steps), self.height // 2) * (1 if steps > 0 else -1)
            self._top = min(max(self._top + jump, 0), max(len(self._lines) - self.height // 2, 0))

    def handle_click(self, x: int, y: int) -> None:
        if self._item_indices and y < len(self._visible_line_indices):
            self.cursor = min(
                bisect_left(self._item_indices, self._visible_line_indices[y]), len(self._item_indices) - 1
            )

    def draw_rows(self, width: int, height: int, *, active: bool) -> list[SegmentRow]:
        if width != self._width:
            self._width, self._row_cache = width, {}
        self.height = height
        cursor_line_index = self._item_indices[self.cursor] if self._item_indices and active else None
        self._update_layout()
        if (
            cursor_line_index is not None
            and self._follows_cursor
            and cursor_line_index not in self._visible_line_indices
        ):
            self._top = max(
                0, min(cursor_line_index - height // 2, len(self._lines) - height) if cursor_line_index >= height else 0
            )
            self._update_layout()
            if cursor_line_index not in self._visible_line_indices:
                self._top = cursor_line_index
                self._update_layout()
        rows: list[SegmentRow] = []
        for index in dict.fromkeys(self._visible_line_indices):
            first, *others = self._draw_line(index)
            rows.append([POINTER, *_highlight_first_segment(first)] if index == cursor_line_index else [SPACE, *first])
            rows += [[SPACE, *row] for row in others]
        return rows[:height]

    def _update_layout(self) -> None:
        """Compute the line index of each visible row."""
        line_indices: list[int] = []
        index = self._top
        while index < len(self._lines) and len(line_indices) < self.height:
            line_indices += [index] * len(self._draw_line(index))
            index += 1
        self.has_more = index < len(self._lines) or len(line_indices) > self.height
        self._visible_line_indices = line_indices[: self.height]

    def _draw_line(self, index: int) -> list[SegmentRow]:
        if index not in self._row_cache:
            self._row_cache[index] = wrap_line(get_line(self._lines[index]), self._width - 1)
        return self._row_cache[index]


def _highlight_first_segment(row: SegmentRow) -> SegmentRow:
    """Return `row` with its first non-blank segment highlighted."""
    first = next((index for index, segment in enumerate(row) if segment.text.strip()), 0)
    return [*row[:first], *highlight_row(row[first : first + 1]), *row[first + 1 :]]
