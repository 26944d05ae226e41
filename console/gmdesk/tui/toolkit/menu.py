"""A list of options, filtered by typing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from gmdesk.rendering.boxes import add_margins, draw_box, draw_horizontal_border, overlay_centred
from gmdesk.rendering.segments import (
    ACCENT,
    POINTER,
    SPACE,
    SegmentRow,
    highlight_row,
    pad_to_height,
    render_to_width,
    wrap_lines,
)
from gmdesk.tui.toolkit.keys import KeyBinding, KeyPress, find_binding
from gmdesk.tui.toolkit.layer import ScreenLayer
from gmdesk.tui.toolkit.line_editor import LineEditor
from gmdesk.tui.toolkit.screen_stack import ScreenStack
from gmdesk.tui.toolkit.scrolling import compute_scroll_top
from gmdesk_rules.engine.name_index import normalize_text
from gmdesk_rules.engine.text import Value, format_value, say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle, format_line

_MIN_WIDTH, _MAX_WIDTH = 36, 90
_NO_MATCH_RANK = 4
_MAX_DESCRIPTION_HEIGHT = 8


class MenuOption(NamedTuple):
    """`remark` is shown beside `label`. The lines from `describe` are shown below the list while it is selected."""

    label: Value
    handler: Callable[[], object]
    remark: Line = ""
    describe: Callable[[], Sequence[Line]] = tuple
    key: str = ""


class Menu(ScreenLayer):
    accepts_text = True

    def __init__(
        self,
        stack: ScreenStack,
        title: Value,
        options: Sequence[MenuOption],
        intro: Sequence[Line] = (),
        description_height: int = 0,
    ) -> None:
        self._stack = stack
        self._title = title
        self._options = self._matching_options = list(options)
        self._intro = intro
        self._description_height = min(description_height, _MAX_DESCRIPTION_HEIGHT)
        self._query = LineEditor()
        self._cursor = self._top = self._first_row = 0
        self._height = 1
        max_text_width = max(
            (len(f"{format_value(option.label)}  {format_line(option.remark)}") for option in options), default=0
        )
        self._natural_width = (
            _MAX_WIDTH if description_height or intro else min(max(max_text_width + 8, _MIN_WIDTH), _MAX_WIDTH)
        )

    @property
    def is_dismissible(self) -> bool:
        return not self._query.text

    def open_dialog(self, selected_index: int = 0) -> None:
        self._cursor = selected_index
        self._stack.push_layer(self)

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [
            KeyBinding("enter", say("choose"), self._choose_option, rank=1),
            KeyBinding("down tab", say("down"), partial(self._move_cursor, 1), rank=2),
            KeyBinding("up shift+tab", say("up"), partial(self._move_cursor, -1)),
            KeyBinding("pagedown", say("a page down"), lambda: self._move_cursor(self._height)),
            KeyBinding("pageup", say("a page up"), lambda: self._move_cursor(-self._height)),
            KeyBinding("escape", say("close"), self.close_dialog, rank=9),
        ]

    def handle_key(self, key: KeyPress) -> None:
        if binding := find_binding(self.list_bindings(), key):
            binding.handler()
        elif self._query.handle_key(key):
            self._filter_options()

    def handle_paste(self, text: str) -> None:
        self._query.insert_text(text)
        self._filter_options()

    def handle_click(self, x: int, y: int, *, is_double: bool) -> None:
        index = self._top + y - self._first_row
        if self._top <= index < min(self._top + self._height, len(self._matching_options)):
            self._cursor = index
            self._choose_option()

    def close_dialog(self) -> None:
        self._stack.remove_layer(self)

    def draw_frame(self, background: list[SegmentRow], width: int, height: int) -> list[SegmentRow]:
        box_width = min(width - 4, self._natural_width)
        intro = add_margins(wrap_lines(self._intro, box_width - 4, height // 3))
        description_height = min(self._description_height, height // 3)
        self._height = max(
            1, min(len(self._options), height - 4 - len(intro) - description_height - bool(description_height))
        )
        self._top = compute_scroll_top(self._top, self._cursor, self._height, len(self._matching_options))
        rows = intro + pad_to_height(self._draw_options(box_width - 2), box_width - 2, self._height)
        if description_height:
            lines = self._matching_options[self._cursor].describe() if self._matching_options else ()
            rows += pad_to_height(
                [[], *add_margins(wrap_lines(lines, box_width - 4, description_height))],
                box_width - 2,
                description_height + 1,
            )
        filter_note = (
            Span(f"/{self._query.text}", TextStyle.WARN)
            if self._query.text
            else Span(say("type to narrow"), TextStyle.DIM)
        )
        box = draw_box(Span(self._title, TextStyle.STRONG), rows, box_width, len(rows) + 2, note=filter_note)
        if description_height:
            box[1 + len(intro) + self._height] = draw_horizontal_border("", box_width, ACCENT)
        frame, _, top = overlay_centred(background, box, width)
        self._first_row = top + 1 + len(intro)
        return frame

    def _draw_options(self, width: int) -> list[SegmentRow]:
        has_remarks = any(option.remark for option in self._options)
        max_text_width = max((len(format_value(option.label)) for option in self._options), default=0)
        label_width = min(max_text_width + 1, width // 2) if has_remarks else width - 4
        rows = []
        for index, option in enumerate(self._matching_options[self._top : self._top + self._height], start=self._top):
            label, is_selected = render_to_width(Span(option.label), label_width), index == self._cursor
            rest = render_to_width(option.remark, width - label_width - 4) + render_to_width(
                Span(option.key, TextStyle.CYAN), 2, align_right=True
            )
            rows.append(
                [POINTER if is_selected else SPACE, *(highlight_row(label) if is_selected else label), SPACE, *rest]
            )
        return rows

    def _filter_options(self) -> None:
        query = normalize_text(self._query.text).strip()

        def rank_match(option: MenuOption) -> int:
            label, remark = normalize_text(format_value(option.label)), normalize_text(format_line(option.remark))
            has_all_words = all(word in f"{label} {remark}" for word in query.split())
            return [query in (option.key, remark), label.startswith(query), query in label, has_all_words, True].index(
                True
            )

        self._matching_options = (
            sorted((option for option in self._options if rank_match(option) < _NO_MATCH_RANK), key=rank_match)
            if query
            else self._options
        )
        self._cursor = 0

    def _move_cursor(self, steps: int) -> None:
        self._cursor = max(0, min(self._cursor + steps, len(self._matching_options) - 1))

    def _choose_option(self) -> None:
        if self._matching_options:
            self.close_dialog()
            self._matching_options[self._cursor].handler()
