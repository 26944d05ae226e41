"""Scrollable read-only pages, such as help and a full log entry."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from gmdesk.presenters.tabs import Tab
from gmdesk.rendering.boxes import add_margins, draw_box, overlay_centred
from gmdesk.rendering.segments import SegmentRow, wrap_lines
from gmdesk.tui.dialogs.clipboard import copy_lines
from gmdesk.tui.panels.pane_view import PaneView
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk.tui.toolkit.layer import ScreenLayer
from gmdesk.tui.toolkit.scrolling import MAX_SCROLL_DISTANCE
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle
from gmdesk_rules.engine.views.panes import get_line

MAX_DIALOG_WIDTH = 104


class TextPage(ScreenLayer):
    is_dismissible = True

    def __init__(self, session: Session, title: Value, lines: Iterable[Line]) -> None:
        self.session = session
        self._title = title
        self._lines = list(lines)
        self._rows: list[SegmentRow] = []
        self._top = self._width = 0
        self._height = 1

    def open_dialog(self) -> None:
        self.session.stack.push_layer(self)

    def close_dialog(self) -> None:
        self.session.stack.remove_layer(self)

    def set_lines(self, lines: Iterable[Line]) -> None:
        self._lines, self._width = list(lines), 0

    def copy_content(self) -> None:
        copy_lines(self.session, self._lines)

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [
            KeyBinding(
                "down j",
                say("scroll"),
                lambda: self.scroll_rows(self._height // 2),
                rank=2 * (len(self._rows) > self._height),
            ),
            KeyBinding("up k", say("up"), lambda: self.scroll_rows(-(self._height // 2))),
            KeyBinding("pagedown space", say("a page down"), lambda: self.scroll_rows(self._height)),
            KeyBinding("pageup", say("a page up"), lambda: self.scroll_rows(-self._height)),
            KeyBinding("home", say("to the top"), partial(self.scroll_rows, -MAX_SCROLL_DISTANCE)),
            KeyBinding("end", say("to the end"), partial(self.scroll_rows, MAX_SCROLL_DISTANCE)),
            KeyBinding("y", say("copy"), self.copy_content, rank=3),
            KeyBinding("escape enter ?", say("close"), self.close_dialog, rank=9),
        ]

    def draw_frame(self, background: list[SegmentRow], width: int, height: int) -> list[SegmentRow]:
        box_width = min(width - 2, MAX_DIALOG_WIDTH)
        if box_width != self._width:
            self._width, self._rows = box_width, add_margins(wrap_lines(self._lines, box_width - 4))
        self._height = min(len(self._rows), height - 3)
        self._top = max(0, min(self._top, len(self._rows) - self._height))
        more_note = Span(say("↓ more"), TextStyle.DIM) if self._top + self._height < len(self._rows) else ""
        rows = self._rows[self._top : self._top + self._height]
        return overlay_centred(
            background,
            draw_box(Span(self._title, TextStyle.STRONG), rows, box_width, self._height + 2, note=more_note),
            width,
        )[0]

    def scroll_rows(self, row_count: int) -> None:
        """Scroll by `row_count`. The next `draw_frame` clamps the position."""
        self._top += row_count


def open_key_help(session: Session, tab: Tab, bindings: Sequence[KeyBinding]) -> None:
    about = [line for section in tab.sections if section.pane.about for line in (section.pane.about, "")]
    TextPage(
        session, say("Help on {pane}", pane=tab.title), [*about, *_format_bindings(session, bindings)]
    ).open_dialog()


def open_detail_page(session: Session, pane: PaneView) -> None:
    if detail := pane.detail:
        TextPage(session, detail.title, map(get_line, detail.lines)).open_dialog()


def _format_bindings(session: Session, bindings: Sequence[KeyBinding]) -> Iterator[Line]:
    """Yield each key once, with the binding that handles it. The footer's bindings come first."""
    listed_keys: set[str] = set()
    lines: list[tuple[float, Line]] = []
    for binding in bindings:
        if keys := [key for key in binding.keys.split() if key not in listed_keys]:
            listed_keys.update(keys)
            lines.append(
                (
                    binding.rank or math.inf,
                    [Span(", ".join(map(session.stack.get_remapped_key, keys)), TextStyle.HEADING, 14), binding.label],
                )
            )
    yield from (line for _, line in sorted(lines, key=lambda ranked: ranked[0]))
    yield ""
    yield say("Every action is saved at once. `:help` lists the typed commands, and `:help WORD` explains one.")
