"""The base classes of panels."""

from collections.abc import Sequence
from functools import partial

from gmdesk.presenters.selection import Selection
from gmdesk.rendering.segments import SegmentRow
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk.tui.toolkit.scrolling import MAX_SCROLL_DISTANCE
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line
from gmdesk_rules.engine.views.panes import Detail, Shortcut


class Panel:
    """The content of a box, with a cursor."""

    height = 1

    def draw_rows(self, width: int, height: int, *, active: bool) -> list[SegmentRow]:
        raise NotImplementedError

    def move_cursor(self, steps: int) -> None:
        raise NotImplementedError

    def handle_click(self, x: int, y: int) -> None:
        raise NotImplementedError

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [
            KeyBinding("down j", say("down"), partial(self.move_cursor, 1)),
            KeyBinding("up k", say("up"), partial(self.move_cursor, -1)),
            KeyBinding("pagedown", say("a page down"), lambda: self.move_cursor(self.height - 1)),
            KeyBinding("pageup", say("a page up"), lambda: self.move_cursor(1 - self.height)),
            KeyBinding("home", say("to the top"), partial(self.move_cursor, -MAX_SCROLL_DISTANCE)),
            KeyBinding("end", say("to the end"), partial(self.move_cursor, MAX_SCROLL_DISTANCE)),
        ]


class PrimaryPanel(Panel):
    """The panel whose selection determines a pane's detail."""

    has_detail_below = False
    """Whether the detail is below this panel instead of beside it."""
    query = ""

    @property
    def position(self) -> object:
        """A cache key for the detail: it changes whenever the detail must be rebuilt."""
        raise NotImplementedError

    @property
    def note(self) -> Line:
        return ""

    @property
    def shortcuts(self) -> Sequence[Shortcut]:
        return ()

    def list_pane_bindings(self) -> Sequence[KeyBinding]:
        """Return this panel's bindings that work whichever panel of the pane has the focus."""
        return ()

    def reload_state(self) -> None:
        """Reload from the campaign. Only a panel that reads the campaign itself overrides this."""

    def build_detail(self) -> Detail | None:
        raise NotImplementedError

    def get_selection(self) -> Selection:
        return Selection()

    def apply_query(self, query: str) -> None:
        raise NotImplementedError
