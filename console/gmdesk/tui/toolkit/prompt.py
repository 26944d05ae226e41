"""The base class of single-line prompts."""

from gmdesk.rendering.boxes import add_margins, overlay_at_bottom
from gmdesk.rendering.segments import SegmentRow, measure_row, render_line, render_to_width, wrap_lines
from gmdesk.tui.toolkit.keys import KeyPress, find_binding
from gmdesk.tui.toolkit.layer import ScreenLayer
from gmdesk.tui.toolkit.line_editor import LineEditor
from gmdesk.tui.toolkit.screen_stack import ScreenStack
from gmdesk_rules.engine.text import Value
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle


class Prompt(ScreenLayer):
    """A line of input at the bottom of the screen, drawn over the message."""

    accepts_text = True

    def __init__(self, stack: ScreenStack, label: Value, editor: LineEditor) -> None:
        self.stack = stack
        self.label = label
        self.editor = editor
        self.remark: Line = ""

    def open_dialog(self) -> None:
        if cancelled_text := self.stack.cancelled_input.get(str(self.label)):
            self.editor.add_undo_step(cancelled_text)
        self.stack.push_layer(self)
        self.handle_edit()

    def close_dialog(self) -> None:
        self.stack.remove_layer(self)

    def cancel_input(self) -> None:
        """Close the prompt. Undo restores its text the next time that it opens."""
        if self.editor.text.strip():
            self.stack.cancelled_input[str(self.label)] = self.editor.text
        self.close_dialog()

    def handle_edit(self) -> None:
        """Called after the text has changed."""

    def handle_key(self, key: KeyPress) -> None:
        previous_text = self.editor.text
        if not key.text and (binding := find_binding(self.list_bindings(), key)):
            binding.handler()
        elif self.editor.handle_key(key) and self.editor.text != previous_text:
            self.handle_edit()

    def handle_paste(self, text: str) -> None:
        self.editor.insert_text(text)
        self.handle_edit()

    def draw_input_row(self, width: int) -> SegmentRow:
        label = render_line([Span(self.label, TextStyle.HEADING), " "])
        label = (
            label
            if measure_row(label) < width // 2
            else render_to_width(Span(self.label, TextStyle.HEADING), width // 2)
        )
        return label + self.editor.draw_row(width - measure_row(label))

    def draw_frame(self, background: list[SegmentRow], width: int, height: int) -> list[SegmentRow]:
        remark = wrap_lines([self.remark], width - 2, 3) if self.remark else []
        return overlay_at_bottom(background, add_margins([*remark, self.draw_input_row(width - 2)]))
