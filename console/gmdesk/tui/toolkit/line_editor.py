"""Single-line text input."""

import re

from rich.cells import cell_len
from rich.segment import Segment

from gmdesk.rendering.segments import PLAIN, STYLES, SegmentRow, fit_to_width, highlight_row
from gmdesk.tui.toolkit.keys import KeyPress
from gmdesk.tui.toolkit.undo_history import REDO_KEY, UNDO_KEY, UndoHistory
from gmdesk_rules.engine.commands.codec import MAX_LINE_LENGTH
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.text import escape_controls, say
from gmdesk_rules.engine.views.lines import TextStyle


class LineEditor:
    """While `is_selected` is true, typing replaces the whole text."""

    def __init__(self, text: str = "", *, is_selected: bool = False) -> None:
        self.text = text
        self.cursor = len(text)
        self.is_selected = is_selected and bool(text)
        self._history = UndoHistory[tuple[str, int]]()

    def handle_key(self, key: KeyPress) -> bool:
        """Apply `key`, and return whether it is an editing key."""
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        moves = {"left": self.cursor - 1, "right": self.cursor + 1}
        moves |= dict.fromkeys(("home", "ctrl+a"), 0) | dict.fromkeys(("end", "ctrl+e"), len(self.text))
        if key.text:
            self.insert_text(key.text)
        elif key.name in moves:
            self.cursor = min(max(moves[key.name], 0), len(self.text))
        elif key.name in (UNDO_KEY, REDO_KEY):
            self.text, self.cursor = self._history.restore_state(key.name, (self.text, self.cursor))
        elif key.name == "backspace":
            self._set_text("" if self.is_selected else before[:-1], after, key.name)
        elif key.name == "delete":
            self._set_text("" if self.is_selected else before, after[1:], key.name)
        elif key.name == "ctrl+w":
            self._set_text(before.rstrip()[: before.rstrip().rfind(" ") + 1], after)
        elif key.name in ("ctrl+u", "ctrl+k"):
            self._set_text(*(("", after) if key.name == "ctrl+u" else (before, "")))
        else:
            return False
        self.is_selected = False
        return True

    def insert_text(self, text: str) -> None:
        if len(self.text) + len(text) > MAX_LINE_LENGTH:
            raise InputError(say("A command may have at most {most} characters.", most=MAX_LINE_LENGTH))
        before = "" if self.is_selected else self.text[: self.cursor]
        self._set_text(
            before + re.sub("\r\n?", "\n", text), self.text[self.cursor :], "typing" if len(text) == 1 else None
        )
        self.is_selected = False

    def replace_text(self, text: str, *, is_selected: bool = False) -> None:
        """Replace all text as one undo step."""
        self._set_text(text, "")
        self.is_selected = is_selected and bool(text)

    def add_undo_step(self, text: str) -> None:
        """Make the next undo restore `text`."""
        self._history.record_state((text, len(text)))

    def draw_row(self, width: int, suffix: SegmentRow | None = None) -> SegmentRow:
        """Return the text around the cursor, then `suffix`. A long text scrolls by half of `width` at a time."""
        if self.is_selected:
            return fit_to_width(
                [*highlight_row([Segment(escape_controls(self.text[:width]), PLAIN)]), *(suffix or [])], width
            )
        step = max(1, width // 2)
        start = max(0, (self.cursor - width) // step + 1) * step
        while cell_len(self.text[start : self.cursor]) >= width > 0:
            start += 1
        visible_text = escape_controls(self.text[start : start + width + 1]) + " "
        cursor_offset, strong = self.cursor - start, STYLES[TextStyle.STRONG]
        row = [
            Segment(visible_text[:cursor_offset], strong),
            *highlight_row([Segment(visible_text[cursor_offset], PLAIN)]),
            Segment(visible_text[cursor_offset + 1 :], strong),
        ]
        return Segment.adjust_line_length([*row, *(suffix or [])], width, PLAIN)

    def _set_text(self, before: str, after: str, undo_group: str | None = None) -> None:
        if before + after != self.text:
            self._history.record_state((self.text, self.cursor), undo_group)
        self.text, self.cursor = before + after, len(before)
