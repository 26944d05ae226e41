"""Multi-line text input: Textual's `TextArea` edits the text, and the console paints it.

The widget is never mounted. Its rows go through the canvas like all others, so themes, dialogs and the escaping of
control characters apply to it, and no timer blinks its cursor.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset
from textual.message import Message
from textual.widgets import TextArea

from gmdesk.rendering.segments import PLAIN, SegmentRow
from gmdesk.tui.toolkit.keys import KeyPress
from gmdesk.tui.toolkit.scrolling import compute_scroll_top
from gmdesk.tui.toolkit.undo_history import REDO_KEY, UNDO_KEY
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.text import escape_controls, say

_MAX_UNDO_STEP_COUNT = 10_000
_CURSOR_STYLE = Style(reverse=True)
_SELECTION_STYLE = Style(color="cyan", reverse=True)
# Every separator at which `TextArea` splits lines.
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")


class _UnmountedTextArea(TextArea):
    column_count = 0

    @property
    def wrap_width(self) -> int:
        return self.column_count

    def post_message(self, message: Message) -> bool:
        """Discard `message`: nothing reads the queue of an unmounted widget."""
        return False


class TextBox:
    def __init__(self, text: str, max_length: int, copy_to_clipboard: Callable[[str], None]) -> None:
        self._max_length = max_length
        self._copy_to_clipboard = copy_to_clipboard
        self._clipboard = ""
        self._top = 0
        self._height = 1
        self._area = area = _UnmountedTextArea(_LINE_BREAK.sub("\n", text), max_checkpoints=_MAX_UNDO_STEP_COUNT)
        area.indent_width = 1  # a tab is painted as one space
        area.move_cursor(area.document.end)
        self._movements: dict[str, Callable[[bool], None]] = {
            "left": area.action_cursor_left,
            "right": area.action_cursor_right,
            "up": area.action_cursor_up,
            "down": area.action_cursor_down,
            "home": area.action_cursor_line_start,
            "end": area.action_cursor_line_end,
            "ctrl+a": area.action_cursor_line_start,
            "ctrl+e": area.action_cursor_line_end,
            "ctrl+left": area.action_cursor_word_left,
            "ctrl+right": area.action_cursor_word_right,
            "ctrl+home": partial(area.move_cursor, (0, 0)),
            "ctrl+end": lambda select: area.move_cursor(area.document.end, select),
            "pageup": lambda select: self.move_rows(-self._height, select=select),
            "pagedown": lambda select: self.move_rows(self._height, select=select),
        }
        self._commands: dict[str, Callable[[], object]] = {
            "enter": partial(self.insert_text, "\n"),
            "backspace": area.action_delete_left,
            "delete": area.action_delete_right,
            "ctrl+w": area.action_delete_word_left,
            "ctrl+delete": area.action_delete_word_right,
            "ctrl+u": area.action_delete_to_start_of_line,
            "ctrl+k": area.action_delete_to_end_of_line,
            "f6": area.action_select_line,
            "f7": area.action_select_all,
            "ctrl+c": self._copy_selection,
            "ctrl+x": self._cut_selection,
            "ctrl+v": lambda: self.insert_text(self._clipboard),
            UNDO_KEY: area.undo,
            REDO_KEY: area.redo,
        }

    @property
    def text(self) -> str:
        return self._area.text

    @property
    def has_selection(self) -> bool:
        return not self._area.selection.is_empty

    def handle_key(self, key: KeyPress) -> bool:
        """Apply `key`, and return whether it changed the text."""
        previous_text = self.text
        if key.text:
            self.insert_text(key.text)
        elif movement := self._movements.get(key.name.replace("shift+", "")):
            movement("shift+" in key.name)
        elif command := self._commands.get(key.name):
            command()
        return self.text != previous_text

    def insert_text(self, text: str) -> None:
        """Replace the selection with `text`."""
        area, text = self._area, _LINE_BREAK.sub("\n", text)
        if len(self.text) - len(area.selected_text) + len(text) > self._max_length:
            raise InputError(say("A post may have at most {most} characters.", most=self._max_length))
        if text:
            area.replace(text, *area.selection, maintain_selection_offset=False)

    def clear_text(self) -> None:
        """Delete all text as one undo step."""
        self._area.history.checkpoint()
        self._area.clear()

    def move_rows(self, row_count: int, *, select: bool = False) -> None:
        area = self._area
        area.move_cursor(area.navigator.get_location_at_y_offset(area.cursor_location, row_count), select)

    def handle_click(self, x: int, y: int) -> None:
        """Move the cursor to the cell at `x`, `y`, counted from the top left corner of the box."""
        self._area.move_cursor(self._area.wrapped_document.offset_to_location(Offset(x, self._top + y)))

    def draw_rows(self, width: int, height: int, *, active: bool) -> list[SegmentRow]:
        area, wrapped = self._area, self._area.wrapped_document
        self._height = height
        if area.column_count != width - 1:
            area.column_count = width - 1  # the last cell is for the cursor at the end of a row
            wrapped.wrap(area.column_count, area.indent_width)
            area.record_cursor_width()
        self._top = compute_scroll_top(
            self._top, wrapped.location_to_offset(area.cursor_location).y, height, wrapped.height
        )
        first_line_index, first_column = wrapped.offset_to_location(Offset(0, self._top))
        rows: list[SegmentRow] = []
        for line_index in range(first_line_index, area.document.line_count):
            boundaries = [0, *wrapped.get_offsets(line_index), len(area.document[line_index]) + 1]
            for start, end in pairwise(boundaries):
                if len(rows) == height:
                    return rows
                if line_index > first_line_index or end > first_column:
                    row = self._paint_section(line_index, start, end, active=active)
                    rows.append(Segment.adjust_line_length(row, width, PLAIN))
        return rows

    def _paint_section(self, line_index: int, start: int, end: int, *, active: bool) -> SegmentRow:
        """Paint the columns from `start` to `end` of a line, whose line break counts as a trailing space."""
        text = escape_controls(self._area.document[line_index][start:end]).ljust(end - start)
        first, last = sorted(self._area.selection)
        style = _SELECTION_STYLE
        if first == last:
            last, style = (first[0], first[1] + 1), _CURSOR_STYLE
        if not active or not first[0] <= line_index <= last[0]:
            return [Segment(text, PLAIN)]
        left = max(first[1] - start, 0) if line_index == first[0] else 0
        right = max(last[1] - start, 0) if line_index == last[0] else len(text)
        segments = Segment(text[:left], PLAIN), Segment(text[left:right], style), Segment(text[right:], PLAIN)
        return [segment for segment in segments if segment.text]

    def _copy_selection(self) -> None:
        if self.has_selection:
            self._clipboard = self._area.selected_text
            self._copy_to_clipboard(self._clipboard)

    def _cut_selection(self) -> None:
        self._copy_selection()
        self._area.delete(*self._area.selection, maintain_selection_offset=False)
