"""The progress bar of a long action, which Escape cancels."""

from collections.abc import Sequence

from gmdesk.rendering.boxes import add_margins, draw_box, overlay_centred
from gmdesk.rendering.segments import SegmentRow, render_to_width
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk.tui.toolkit.layer import ScreenLayer
from gmdesk.tui.toolkit.screen_stack import ScreenStack
from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.lines import Gauge, Span, TextStyle

_REDRAW_SECONDS = 0.1
_WIDTH = 40


class ProgressBar(ScreenLayer):
    def __init__(self, stack: ScreenStack, title: Value) -> None:
        self._stack = stack
        self._title = title
        self._gauge = Gauge(0, 1, _WIDTH - 4, TextStyle.CYAN)
        self.is_cancelled = False

    def set_progress(self, done: int, total: int) -> None:
        self._gauge = self._gauge._replace(value=done, maximum=total)

    def report_progress(self, done: int, total: int) -> None:
        """Update the bar from the worker thread. Raise `GmdeskError` if the master has cancelled."""
        self.set_progress(done, total)
        self.raise_if_cancelled()

    def raise_if_cancelled(self) -> None:
        if self.is_cancelled:
            raise GmdeskError(say("Cancelled. Nothing has changed."))

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [KeyBinding("escape", say("cancel"), self.cancel_work, rank=1)]

    def draw_frame(self, background: list[SegmentRow], width: int, height: int) -> list[SegmentRow]:
        self._stack.host.schedule_callback("progress", _REDRAW_SECONDS, lambda: None)
        box = draw_box(
            Span(self._title, TextStyle.STRONG), add_margins([render_to_width(self._gauge, _WIDTH - 4)]), _WIDTH, 3
        )
        return overlay_centred(background, box, width)[0]

    def cancel_work(self) -> None:
        self.is_cancelled = True
