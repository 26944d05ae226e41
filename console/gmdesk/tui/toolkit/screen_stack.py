"""The contents of the screen: a stack of layers, a message and a footer. Input goes to the top layer."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate

from gmdesk.presenters.error_lines import format_error
from gmdesk.rendering.boxes import add_margins, overlay_at_bottom
from gmdesk.rendering.segments import SegmentRow, fit_to_width, measure_row, pad_to_height, render_line, wrap_lines
from gmdesk.tui.toolkit.host import ScreenHost
from gmdesk.tui.toolkit.keyboard import KeyboardRouter
from gmdesk.tui.toolkit.keys import KeyBinding, KeyPress, abbreviate_key_name
from gmdesk.tui.toolkit.layer import NoTextFieldError, ScreenLayer
from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle

MIN_WINDOW_SIZE = (60, 16)
_MAX_MESSAGE_ROW_COUNT = 6


class ScreenStack:
    def __init__(self, host: ScreenHost, key_remappings: Mapping[str, str]) -> None:
        self.host = host
        self._key_remappings = key_remappings
        self.keyboard = KeyboardRouter(self, key_remappings)
        self.layers: list[ScreenLayer] = []
        self.cancelled_input: dict[str, str] = {}
        """The text that each prompt had when it was last cancelled, by the prompt's label."""
        self.is_side_view = False
        self._withheld_lines: deque[Line] = deque(maxlen=_MAX_MESSAGE_ROW_COUNT)
        self._message: Sequence[Line] = ()
        self._is_message_expanded = self._is_message_persistent = False
        self._height = 0
        self._footer_targets: list[tuple[int, KeyBinding]] = []
        self._footer_cache: tuple[object, SegmentRow, list[tuple[int, int]]] = None, [], []

    def push_layer(self, layer: ScreenLayer) -> None:
        self.layers.append(layer)

    def remove_layer(self, layer: ScreenLayer) -> None:
        self.layers.remove(layer)

    def cancel_work(self) -> None:
        for layer in self.layers:
            layer.cancel_work()

    def show_message(self, *lines: Line, persistent: bool = False) -> None:
        """Show `lines` until the next key. If `persistent`, the first row remains after that.

        In a side's view, the message is withheld until the master's view returns.
        """
        if self.is_side_view:
            self._withheld_lines.extend([line for line in lines if line not in self._withheld_lines])
        else:
            self._message, self._is_message_expanded, self._is_message_persistent = lines, True, persistent

    def show_public_message(self, line: Line) -> None:
        """Show a message that contains no campaign data, even in a side's view."""
        self._message, self._is_message_expanded, self._is_message_persistent = [line], True, False

    def set_side_view(self, is_side_view: bool) -> None:
        """Clear the message. On a return to the master's view, show the messages that were withheld."""
        self.is_side_view, self._message = is_side_view, ()
        if not is_side_view:
            self.show_message(*self._withheld_lines)
            self._withheld_lines.clear()

    def collapse_message(self) -> None:
        """Clear the message, or reduce a persistent one to its first row, drawn below any dialog."""
        self._message, self._is_message_expanded = self._message if self._is_message_persistent else (), False

    @contextmanager
    def report_errors(self) -> Iterator[None]:
        """Catch any exception, and show it as the message."""
        try:
            yield
        except GmdeskError as error:
            self.show_message(format_error(error))
        except Exception as error:
            self.show_message(format_error(self.host.report_crash(error)))

    @contextmanager
    def wrap_event(self) -> Iterator[None]:
        """Wrap the handler of a key, click or timer: report its errors, then notify the top layer."""
        with self.report_errors():
            yield
        with self.report_errors():
            for layer in self.layers[-1:]:
                layer.finish_event()

    def handle_key(self, key: KeyPress) -> None:
        self.collapse_message()
        try:
            self.keyboard.handle_key(key)
        except Exception:
            if self.is_side_view:
                self.show_public_message(Span(say("✗ That failed. The master's view shows the error."), TextStyle.BAD))
            raise

    def handle_paste(self, text: str) -> None:
        try:
            self.layers[-1].handle_paste(text.rstrip("\r\n"))
        except NoTextFieldError as error:
            self.show_public_message(Span(str(error), TextStyle.WARN))

    def get_remapped_key(self, name: str) -> str:
        """Return the key that the master has remapped to `name`, or else `name`."""
        return next((pressed for pressed, target in self._key_remappings.items() if target == name), name)

    def format_binding_key(self, binding: KeyBinding) -> str:
        return abbreviate_key_name(self.get_remapped_key(binding.primary_key))

    def handle_click(self, x: int, y: int, *, is_double: bool) -> None:
        self.collapse_message()
        self.keyboard.stop_discarding()
        if y != self._height - 1:
            self.layers[-1].handle_click(x, y, is_double=is_double)
        elif clicked_binding := next((binding for end, binding in self._footer_targets if x < end), None):
            clicked_binding.handler()

    def draw_frame(self, width: int, height: int) -> list[SegmentRow]:
        """Return the rows of the whole screen. A dialog that fails to draw is closed, so the console keeps running."""
        while len(self.layers) > 1:
            with self.report_errors():
                return self._draw_layers(width, height)
            self.layers.pop()
        return self._draw_layers(width, height)

    def _draw_layers(self, width: int, height: int) -> list[SegmentRow]:
        self._height = height
        if width < MIN_WINDOW_SIZE[0] or height < MIN_WINDOW_SIZE[1]:
            return pad_to_height(wrap_lines([say("The window is too small.")], width), width, height)
        rows: list[SegmentRow] = []
        for depth, layer in enumerate(self.layers):
            rows = layer.draw_frame(rows, width, height - 1)
            if depth == (len(self.layers) - 1 if self._is_message_expanded else 0):
                rows = overlay_at_bottom(rows, self._draw_message(width))
        return [*rows, self._draw_footer(width)]

    def _draw_message(self, width: int) -> list[SegmentRow]:
        return add_margins(
            wrap_lines(self._message, width - 2, _MAX_MESSAGE_ROW_COUNT if self._is_message_expanded else 1)
        )

    def _draw_footer(self, width: int) -> SegmentRow:
        """Return the ranked bindings that fit in `width`. The last one, which is help or cancel, is always kept."""
        effective_bindings = reversed(
            {binding.primary_key: binding for binding in reversed(self.layers[-1].list_bindings())}.values()
        )
        ranked = sorted((binding for binding in effective_bindings if binding.rank), key=lambda binding: binding.rank)
        cache_key = width, [(self.format_binding_key(binding), binding.label) for binding in ranked]
        if self._footer_cache[0] != cache_key:
            self._footer_cache = cache_key, *_compute_footer_layout(*cache_key)
        _, row, end_columns = self._footer_cache
        self._footer_targets = [(end, ranked[index]) for index, end in end_columns]
        return row


def _compute_footer_layout(width: int, keys: Sequence[tuple[str, Value]]) -> tuple[SegmentRow, list[tuple[int, int]]]:
    """Return the footer row, and for each key in it, its index in `keys` and its end column."""
    entries = [
        (index, render_line([" ", Span(key, TextStyle.HEADING), Span(f" {label} ")]))
        for index, (key, label) in enumerate(keys)
    ]
    while len(entries) > 1 and sum(measure_row(cells) for _, cells in entries) > width:
        del entries[-2]
    end_columns = accumulate(measure_row(cells) for _, cells in entries)
    row = fit_to_width([segment for _, cells in entries for segment in cells], width)
    return row, [(index, end) for (index, _), end in zip(entries, end_columns, strict=True)]
