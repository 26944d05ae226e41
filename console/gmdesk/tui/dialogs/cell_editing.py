"""Editing a value in place, in a detail panel."""

from collections.abc import Sequence

from gmdesk.presenters.error_lines import format_error
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk.tui.toolkit.line_editor import LineEditor
from gmdesk.tui.toolkit.prompt import Prompt
from gmdesk_rules.engine.actions.forms import Form, fill_form, format_fields
from gmdesk_rules.engine.actions.runner import preview_action
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.kinds import NameField, TextField
from gmdesk_rules.engine.state.models import parse_number, serialize_exact
from gmdesk_rules.engine.state.number_fields import NumberField
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Span, TextStyle
from gmdesk_rules.engine.views.panes import EditableCell


class _CellForm:
    """The form of the action that edits a cell, with every field filled except the cell's own."""

    def __init__(self, session: Session, cell: EditableCell, game: str) -> None:
        self._session = session
        self._field_name = cell.field
        self._action_type = session.registry.find_action_type(cell.verb, game)
        self._texts = format_fields(self._action_type, cell.given, session.world)
        form_fields = fill_form(self._action_type, self._texts, session.world).fields
        self.field = next(form_field.field for form_field in form_fields if form_field.field.name == cell.field)
        self.initial_text = "" if cell.value is None else self.field.type.format_value(cell.value, session.world)

    def fill_with_text(self, text: str) -> Form:
        return fill_form(self._action_type, self._texts | {self._field_name: text}, self._session.world)


def is_steppable(cell: EditableCell) -> bool:
    return cell.value is None or isinstance(cell.value, int | float)


def step_cell_value(session: Session, cell: EditableCell, game: str, steps: int) -> None:
    """Add `steps` to a numeric `cell`, or move a choice by `steps` options, and save the result."""
    cell_form = _CellForm(session, cell, game)
    field_type = cell_form.field.type
    if isinstance(field_type, NameField) and (choices := list(field_type.get_completions("", session.world))):
        text = choices[
            (choices.index(cell_form.initial_text) + steps) % len(choices) if cell_form.initial_text in choices else 0
        ]
    elif isinstance(field_type, NumberField):
        number = parse_number(str(cell.value))
        text = field_type.format_value(0 if number is None else serialize_exact(number + steps), session.world)
    else:
        raise InputError(say("{label} is not a number. Press = to type it.", label=cell_form.field.label))
    session.perform_action(cell_form.fill_with_text(text).get_action())


def open_cell_prompt(session: Session, cell: EditableCell, game: str) -> None:
    CellPrompt(session, _CellForm(session, cell, game)).open_dialog()


class CellPrompt(Prompt):
    """A prompt for a cell's value. While the value is typed, the pane previews the resulting state."""

    def __init__(self, session: Session, cell_form: _CellForm) -> None:
        is_prose = type(cell_form.field.type) is TextField
        super().__init__(
            session.stack, f"{cell_form.field.label} =", LineEditor(cell_form.initial_text, is_selected=not is_prose)
        )
        self._session = session
        self._cell_form = cell_form
        self._is_forceable = False

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [
            KeyBinding("enter", say("set"), self._submit_value, rank=1),
            KeyBinding("ctrl+f", say("force"), lambda: self._submit_value(forced=True), rank=2 * self._is_forceable),
            KeyBinding(
                "tab",
                say("next choice"),
                self._select_next_choice,
                rank=3 * isinstance(self._cell_form.field.type, NameField),
            ),
            KeyBinding("escape", say("cancel"), self.cancel_input, rank=9),
        ]

    def reload_state(self) -> None:
        self.handle_edit()

    def handle_edit(self) -> None:
        self._session.preview_world = None
        self.remark, self._is_forceable = "", False
        if self.editor.text == self._cell_form.initial_text:
            return
        world, form = self._session.world, self._cell_form.fill_with_text(self.editor.text)
        preview = preview_action(world, form.action) if form.action else None
        if preview and not preview.error:
            self._session.preview_world = world.create_fork(preview.changes)
            self._is_forceable = bool(preview.violations)
            self.remark = Span(f"! {preview.violations[0]}", TextStyle.WARN) if preview.violations else ""
        elif (error := preview.error if preview else form.error) and self.editor.text.strip("+-= "):
            self.remark = format_error(error)

    def close_dialog(self) -> None:
        self._session.preview_world = None
        super().close_dialog()

    def _select_next_choice(self) -> None:
        field_type, text = self._cell_form.field.type, self.editor.text
        choices = list(field_type.get_completions("" if self.editor.is_selected else text, self._session.world))
        if choices:
            self.editor.replace_text(
                choices[(choices.index(text) + 1) % len(choices) if text in choices else 0], is_selected=True
            )
            self.handle_edit()

    def _submit_value(self, *, forced: bool = False) -> None:
        if self.editor.text == self._cell_form.initial_text:
            self.close_dialog()
            return
        self._session.perform_action(
            self._cell_form.fill_with_text(self.editor.text).get_action(),
            forced=forced,
            on_committed=lambda _: self.close_dialog(),
        )
