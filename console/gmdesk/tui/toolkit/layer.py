"""The base class of screens and dialogs."""

from collections.abc import Sequence

from gmdesk.rendering.segments import SegmentRow
from gmdesk.tui.toolkit.keys import KeyBinding, KeyPress, find_binding
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.text import say


class NoTextFieldError(InputError):
    """Text was pasted into a layer that has no field for it."""


class ScreenLayer:
    """Draws itself over the layers below it, and receives input while it is on top."""

    repaint_column = 0
    """The column at which the most frequently changing part began in the last frame."""

    @property
    def accepts_text(self) -> bool:
        """Whether it has a focused text field. Typed characters are then never remapped."""
        return False

    @property
    def is_dismissible(self) -> bool:
        """Whether it holds no input, so that `:` may close it to open the command line."""
        return False

    @property
    def has_selection(self) -> bool:
        """Whether text is selected, so that ctrl+c copies it and does not quit."""
        return False

    def list_bindings(self) -> Sequence[KeyBinding]:
        return ()

    def draw_frame(self, background: list[SegmentRow], width: int, height: int) -> list[SegmentRow]:
        raise NotImplementedError

    def handle_key(self, key: KeyPress) -> None:
        if binding := find_binding(self.list_bindings(), key):
            binding.handler()

    def handle_paste(self, text: str) -> None:
        """Insert `text` into the focused text field, or raise `NoTextFieldError`."""
        raise NoTextFieldError(say("No text field is open, so the text is ignored."))

    def handle_click(self, x: int, y: int, *, is_double: bool) -> None:
        """Handle a click at the screen coordinates `x`, `y`."""

    def handle_scroll(self, x: int, y: int, steps: int) -> None:
        self.handle_key(KeyPress("down" if steps > 0 else "up"))

    def reload_state(self) -> None:
        """Called after the displayed data has changed."""

    def cancel_work(self) -> None:
        """Cancel any background work, which would delay quitting."""

    def finish_event(self) -> None:
        """Called on the top layer after each event."""
