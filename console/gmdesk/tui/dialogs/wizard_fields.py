"""The fields of a wizard: focus, typed text, completions and undo."""

from itertools import islice
from typing import NamedTuple

from gmdesk.rendering.segments import POINTER, SPACE, SegmentRow, render_line, render_to_width
from gmdesk.tui.toolkit.keys import KeyPress
from gmdesk.tui.toolkit.line_editor import LineEditor
from gmdesk.tui.toolkit.scrolling import compute_scroll_top
from gmdesk.tui.toolkit.undo_history import REDO_KEY, UNDO_KEY, UndoHistory
from gmdesk_rules.engine.actions.action import Action, OpenAction, WizardPage
from gmdesk_rules.engine.actions.forms import FieldTexts, FormField, fill_form
from gmdesk_rules.engine.errors import InputError, MissingValueError
from gmdesk_rules.engine.state.collection_fields import ListField, MappingField
from gmdesk_rules.engine.state.fields import get_fields
from gmdesk_rules.engine.state.kinds import NameField, TextField
from gmdesk_rules.engine.state.models import Row, parse_number, serialize_exact
from gmdesk_rules.engine.state.number_fields import NumberField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_value, say
from gmdesk_rules.engine.views.lines import Line, Part, Span, TextStyle

_MAX_LABEL_WIDTH = 28
_MAX_COMPLETION_COUNT = 200


class _FormSnapshot(NamedTuple):
    """An undo step. It holds the whole form, because an edit of one field can clear others."""

    typed: FieldTexts
    prefilled: FieldTexts
    field_name: str


class WizardFields:
    def __init__(self, action_type: type[Action], prefilled: FieldTexts, typed: FieldTexts, world: World) -> None:
        self.typed = dict(typed)
        self.page_index = 0
        self._action_type = action_type
        self._prefilled = self._initial_prefilled = prefilled
        self._history = UndoHistory[_FormSnapshot]()
        self._focused_name = ""
        self._top = 0
        self._editor = LineEditor()
        self._cached_completions: list[str] | None = None
        self._suggestion_cache: dict[str, tuple[World, Row, object]] = {}
        self.refill_form(world)
        self._focus_first_field()

    @property
    def is_on_last_page(self) -> bool:
        return self.page_index == len(self._pages) - 1

    @property
    def max_page_length(self) -> int:
        return max(map(len, self._pages))

    def refill_form(self, world: World) -> None:
        self._world, self._cached_completions = world, None
        self.form = fill_form(
            self._action_type, {**self._prefilled, **self.typed}, world, suggesting=self._get_suggestion
        )
        declared = self._action_type.wizard_pages or (WizardPage(self._action_type.title, ()),)
        pages: list[list[FormField]] = [[] for _ in declared]
        for form_field in self.form.fields:
            index = next(
                (index for index, wizard_page in enumerate(declared) if form_field.field.name in wizard_page.fields), -1
            )
            pages[index].append(form_field)
        self.wizard_pages = [wizard_page for wizard_page, page in zip(declared, pages, strict=True) if page]
        self._pages = [page for page in pages if page] or [[]]
        self.page_index = next((index for index, page in enumerate(self._pages) if self.focused_field in page), 0)
        if self.focused_field and self._focused_name not in self.typed and self.focused_field.text != self._editor.text:
            self._focus_field(self._focused_name)

    def clear_input(self) -> None:
        """Discard everything that was typed, as one undo step."""
        if self.typed:
            self._history.record_state(self._take_snapshot())
        self._restore_snapshot(_FormSnapshot({}, self._initial_prefilled, ""))
        self._focus_first_field()

    def move_focus(self, steps: int) -> None:
        names = [form_field.field.name for page in self._pages for form_field in page]
        if self._focused_name in names:
            self._focus_field(names[min(max(names.index(self._focused_name) + steps, 0), len(names) - 1)])

    def turn_page(self, steps: int) -> None:
        for form_field in self._pages[min(max(self.page_index + steps, 0), len(self._pages) - 1)][:1]:
            self._focus_field(form_field.field.name)

    def focus_first_error(self) -> bool:
        """Focus the first invalid or missing field up to the current page, and return whether there is one."""
        invalid_fields = [
            form_field for page in self._pages[: self.page_index + 1] for form_field in page if form_field.error
        ]
        for form_field in invalid_fields[:1]:
            self._focus_field(form_field.field.name)
        return bool(invalid_fields)

    def handle_click(self, row_index: int) -> None:
        for form_field in self._pages[self.page_index][self._top + row_index :][:1] if row_index >= 0 else ():
            self._focus_field(form_field.field.name)

    def handle_key(self, key: KeyPress) -> bool:
        """Apply `key`, and return whether it changed the form."""
        if key.name in (UNDO_KEY, REDO_KEY):
            current = self._take_snapshot()
            self._restore_snapshot(self._history.restore_state(key.name, current))
            return self.typed != current.typed
        if not self.focused_field:
            return False
        undo_group = f"{self._focused_name} {key.name == 'backspace'}" if key.text or key.name == "backspace" else None
        if self._editor.is_selected:
            self._history.end_group()
        previous_text = self._editor.text
        if (
            key.name in ("left", "right")
            and (adjacent_value := self._find_adjacent_value(1 if key.name == "right" else -1)) is not None
        ):
            self._editor = LineEditor(adjacent_value, is_selected=True)
        else:
            if key.text == "," and isinstance(self.focused_field.field.type, ListField | MappingField):
                self._editor.is_selected = False
            self._editor.handle_key(key)
        return self._editor.text != previous_text and self._store_edit(undo_group)

    def set_field_text(self, text: str) -> None:
        self._editor = LineEditor(text, is_selected=True)
        self._store_edit()

    def handle_paste(self, text: str) -> None:
        if self.focused_field:
            self._editor.insert_text(text)
            self._store_edit()

    def draw_rows(self, width: int, height: int) -> list[SegmentRow]:
        page = self._pages[self.page_index]
        label_width = min(
            _MAX_LABEL_WIDTH,
            width // 3,
            max((len(format_value(form_field.field.label)) for form_field in self.form.fields), default=0),
        )
        focused_index = page.index(self.focused_field) if self.focused_field in page else 0
        self._top = compute_scroll_top(self._top, focused_index, height, len(page))
        rows = [
            self._draw_field(form_field, label_width, width - label_width - 5)
            for form_field in page[self._top : self._top + height]
        ]
        arrows = {0: "↑" * bool(self._top), height - 1: "↓" * (self._top + height < len(page))}
        return [
            row + render_to_width(Span(arrows.get(index, ""), TextStyle.DIM), 2, align_right=True)
            for index, row in enumerate(rows)
        ]

    def format_hints(self, width: int) -> tuple[Line, Line]:
        """Return two lines for the focused field: its help text and its completions."""
        form_field = self.focused_field
        if not form_field:
            return "", ""
        description = Span(
            form_field.field.help if str(form_field.field.help) else form_field.field.type.hint, TextStyle.DIM
        )
        completions = self._list_completions()
        if not completions:
            is_steppable = isinstance(form_field.field.type, NumberField) and self._editor.is_selected
            return description, Span(say("← → change it by one") if is_steppable else "", TextStyle.DIM)
        current = completions.index(self._editor.text) if self._editor.text in completions else None
        parts: list[Part] = [Span("← → ", TextStyle.CYAN)]
        start = (
            max(0, (current or 0) - 1)
            if sum(len(_extract_last_item(completion)) + 2 for completion in completions) > width
            else 0
        )
        for index, completion in enumerate(completions[start : start + width // 3], start=start):
            parts.append(
                Span(f"{_extract_last_item(completion)}  ", TextStyle.HEADING if index == current else TextStyle.PLAIN)
            )
        return description, parts

    @property
    def focused_field(self) -> FormField | None:
        return next(
            (form_field for form_field in self.form.fields if form_field.field.name == self._focused_name), None
        )

    def _get_suggestion(self, name: str, world: World, known_values: Row) -> object:
        """Return the suggested value of the field `name`, cached until `world` or `known_values` changes."""
        if self._suggestion_cache.get(name, ())[:2] != (world, known_values):
            self._suggestion_cache[name] = (
                world,
                dict(known_values),
                self._action_type.suggest_value(name, world, known_values),
            )
        return self._suggestion_cache[name][2]

    def _take_snapshot(self) -> _FormSnapshot:
        return _FormSnapshot(dict(self.typed), self._prefilled, self._focused_name)

    def _restore_snapshot(self, snapshot: _FormSnapshot) -> None:
        self.typed, self._prefilled, self._focused_name = dict(snapshot.typed), snapshot.prefilled, snapshot.field_name
        self.refill_form(self._world)
        self._focus_field(self._focused_name)

    def _focus_first_field(self) -> None:
        first_page = self._pages[0]
        incomplete_fields = [form_field for form_field in first_page if form_field.error]
        unprefilled_fields = [form_field for form_field in first_page if form_field.field.name not in self._prefilled]
        for form_field in (incomplete_fields or unprefilled_fields or first_page)[:1]:
            self._focus_field(form_field.field.name)

    def _focus_field(self, name: str) -> None:
        self._focused_name, self._cached_completions = name, None
        if form_field := self.focused_field:
            # Free text is usually extended, and any other value replaced.
            self._editor = LineEditor(
                form_field.text,
                is_selected=type(form_field.field.type) is not TextField or not form_field.text.count(" "),
            )
            self.page_index = next(index for index, page in enumerate(self._pages) if form_field in page)

    def _store_edit(self, undo_group: str | None = None) -> bool:
        self._history.record_state(self._take_snapshot(), undo_group)
        if issubclass(self._action_type, OpenAction) and self._focused_name in get_fields(self._action_type):
            # The extra fields belonged to the previous entity.
            self.typed = {name: text for name, text in self.typed.items() if name in get_fields(self._action_type)}
            self._prefilled = {
                name: text for name, text in self._prefilled.items() if name in get_fields(self._action_type)
            }
        self.typed[self._focused_name] = self._editor.text
        self.refill_form(self._world)
        return True

    def _list_completions(self) -> list[str]:
        """Return the completions of the typed text, or all valid values while the text is selected."""
        if self._cached_completions is None and self.focused_field:
            text = self._editor.text
            if self._editor.is_selected and not isinstance(self.focused_field.field.type, MappingField):
                text = "".join(text.rpartition(",")[:2])
            self._cached_completions = list(
                islice(self.focused_field.field.type.get_completions(text, self._world), _MAX_COMPLETION_COUNT)
            )
        return self._cached_completions or []

    def _find_adjacent_value(self, steps: int) -> str | None:
        """Return the value `steps` away from the current one, or None if the arrow key should move the cursor."""
        text, field_type = self._editor.text, self.focused_field.field.type if self.focused_field else None
        if isinstance(field_type, NumberField) and (self._editor.is_selected or not text):
            number = parse_number(text.removeprefix("=") or "0")
            return None if number is None else field_type.format_value(serialize_exact(number + steps), self._world)
        at_end = self._editor.is_selected or (self._editor.cursor == len(text) and steps > 0)
        if not (completions := self._list_completions()) or not (at_end or isinstance(field_type, NameField)):
            return None
        if text not in completions:
            return completions[0]
        return completions[(completions.index(text) + steps) % len(completions)]

    def _draw_field(self, form_field: FormField, label_width: int, value_width: int) -> SegmentRow:
        name, is_focused = form_field.field.name, form_field.field.name == self._focused_name
        is_invalid = form_field.error and not isinstance(form_field.error, MissingValueError)
        label = render_to_width(
            Span(
                form_field.field.label,
                TextStyle.BAD if is_invalid else TextStyle.HEADING if is_focused else TextStyle.PLAIN,
            ),
            label_width,
        )
        resolved_names = self._format_resolved_names(form_field) if name in self.typed else ""
        remark = (
            Span(" ✗", TextStyle.BAD)
            if is_invalid
            else Span(say("needed") if form_field.error else resolved_names, TextStyle.DIM)
        )
        if is_focused:
            value = self._editor.draw_row(value_width, render_line(remark))
        else:
            value = render_to_width(
                [Span(form_field.text, TextStyle.STRONG if form_field.is_given else TextStyle.PLAIN), remark],
                value_width,
            )
        return [POINTER if is_focused else SPACE, *label, SPACE, SPACE, *value]

    def _format_resolved_names(self, form_field: FormField) -> str:
        """Return the full names that the typed prefixes resolve to, or "" if they are already complete."""
        field_type = form_field.field.type
        if (
            form_field.error
            or not form_field.text.strip()
            or not isinstance(field_type, NameField | ListField | MappingField)
        ):
            return ""
        try:
            full = field_type.format_value(field_type.parse_text(form_field.text, self._world), self._world)
        except InputError:
            return ""
        return "" if full == form_field.text else f" → {full}"


def _extract_last_item(completion: str) -> str:
    return completion.rpartition(",")[2].strip(" :")
