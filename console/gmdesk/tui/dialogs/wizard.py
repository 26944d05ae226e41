"""The wizard of any action: its fields in pages, and a live preview."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from gmdesk.presenters.error_lines import format_error
from gmdesk.presenters.help_pages import format_action_help
from gmdesk.presenters.preview_lines import format_preview
from gmdesk.rendering.boxes import add_margins, add_side_borders, draw_horizontal_border, overlay_centred
from gmdesk.rendering.segments import ACCENT, SegmentRow, pad_to_height, render_to_width, wrap_lines
from gmdesk.tui.dialogs.draft_names import format_wizard_draft_name
from gmdesk.tui.dialogs.map_picker import MapPicker
from gmdesk.tui.dialogs.pages import MAX_DIALOG_WIDTH, TextPage
from gmdesk.tui.dialogs.query_commands import open_forecast
from gmdesk.tui.dialogs.result_page import ResultPage
from gmdesk.tui.dialogs.wizard_fields import WizardFields
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.keys import KeyBinding, KeyPress, find_binding
from gmdesk.tui.toolkit.layer import ScreenLayer
from gmdesk_rules.engine.actions.action import Action, Rolling
from gmdesk_rules.engine.actions.forms import FieldTexts
from gmdesk_rules.engine.errors import MissingValueError, RuleViolationError
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.storage.drafts import Draft
from gmdesk_rules.engine.storage.entries import Entry
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, Part, Span, TextStyle

_MAX_HEIGHT = 32
_MAX_WIDTH_BESIDE_MAP = 56
_MIN_PREVIEW_HEIGHT = 5
_DEFAULT_PREVIEW_HEIGHT = 12
_BORDER_AND_HINT_HEIGHT = 6


class Wizard(ScreenLayer):
    def __init__(self, session: Session, action_type: type[Action], prefilled: FieldTexts) -> None:
        self._session = session
        self._action_type = action_type
        self._draft_name = format_wizard_draft_name(session.registry.get_word(action_type), prefilled)
        self._prefilled = dict(prefilled)
        draft = session.find_draft(self._draft_name)
        typed = draft.typed if draft and draft.prefilled == self._prefilled else {}
        self._is_draft_restored = bool(typed)
        self._fields = WizardFields(action_type, self._prefilled, typed, session.world)
        self._map_picker = MapPicker.create_for_action(action_type, session.world, self._handle_edit)
        self._is_forceable = False
        self._preview_lines: list[Line] = []
        self._command = ""
        self._first_column = self._first_row = 0
        self._preview_height = _DEFAULT_PREVIEW_HEIGHT
        self._update_preview()

    @property
    def accepts_text(self) -> bool:
        return self._fields.focused_field is not None

    @property
    def action(self) -> Action:
        return self._fields.form.get_action()

    def open_dialog(self) -> None:
        self._session.stack.push_layer(self)

    def list_bindings(self) -> Sequence[KeyBinding]:
        fields = self._fields
        return [
            *(self._map_picker.list_bindings() if self._map_picker else ()),
            KeyBinding(
                "enter", say("do it") if fields.is_on_last_page else say("next step"), self._advance_or_submit, rank=1
            ),
            KeyBinding("ctrl+f", say("force"), partial(self._submit_action, forced=True), rank=2 * self._is_forceable),
            KeyBinding("tab down", say("next field"), partial(fields.move_focus, 1), rank=3),
            KeyBinding("shift+tab up", say("previous field"), partial(fields.move_focus, -1)),
            KeyBinding("pageup", say("back"), partial(fields.turn_page, -1), rank=4 * bool(fields.page_index)),
            KeyBinding("pagedown", say("next step"), partial(fields.turn_page, 1)),
            KeyBinding("ctrl+r", say("start afresh"), self._clear_input, rank=5 * bool(fields.typed)),
            KeyBinding("ctrl+t", say("forecast"), self._open_forecast, rank=4 * issubclass(self._action_type, Rolling)),
            KeyBinding("f1 ctrl+x", say("explain"), self._open_help, rank=6),
            KeyBinding("escape", say("cancel"), self._close_with_draft, rank=9),
        ]

    def handle_key(self, key: KeyPress) -> None:
        if binding := find_binding(self.list_bindings(), key):
            previous_name = self._get_focused_name()
            binding.handler()
            if self._map_picker and self._get_focused_name() != previous_name:
                self._update_preview()
        elif self._fields.handle_key(key):
            self._handle_edit()

    def handle_paste(self, text: str) -> None:
        self._fields.handle_paste(text)
        self._handle_edit()

    def handle_click(self, x: int, y: int, *, is_double: bool) -> None:
        if self._map_picker and x < self._first_column:
            self._map_picker.handle_click(x, y - 1)
        else:
            self._fields.handle_click(y - self._first_row)

    def reload_state(self) -> None:
        self._fields.refill_form(self._session.world)
        self._update_preview()

    def draw_frame(self, background: list[SegmentRow], width: int, height: int) -> list[SegmentRow]:
        if not self._map_picker:
            frame, _, top = overlay_centred(
                background,
                self._draw_form_box(min(width - 2, MAX_DIALOG_WIDTH), min(height - 1, _MAX_HEIGHT)),
                width,
            )
            self._first_row = top + 1
            return frame
        self._first_column, self._first_row, self._preview_height = (
            width - min(width // 2, _MAX_WIDTH_BESIDE_MAP),
            2,
            height,
        )
        self.repaint_column = self._first_column
        halves = (
            self._map_picker.draw_rows(self._first_column, height - 1),
            self._draw_form_box(width - self._first_column, height - 1),
        )
        return [background[0], *(board + form for board, form in zip(*halves, strict=True))]

    def _get_focused_name(self) -> str:
        return form_field.field.name if (form_field := self._fields.focused_field) else ""

    def _draw_form_box(self, box_width: int, max_height: int) -> list[SegmentRow]:
        inner_width = box_width - 4
        form_height = max(
            1, min(self._fields.max_page_length, max_height - _BORDER_AND_HINT_HEIGHT - _MIN_PREVIEW_HEIGHT)
        )
        max_preview_height = max(1, max_height - _BORDER_AND_HINT_HEIGHT - form_height)
        lines = wrap_lines(self._preview_lines, inner_width, max_preview_height)
        # The box grows with its preview but never shrinks, so it does not move during typing.
        self._preview_height = min(max(self._preview_height, len(lines)), max_preview_height)
        form = pad_to_height(self._fields.draw_rows(box_width - 2, form_height), box_width - 2, form_height)
        hints = add_margins(render_to_width(line, inner_width) for line in self._fields.format_hints(inner_width))
        preview_rows = pad_to_height(add_margins(lines), box_width - 2, self._preview_height)
        restored = Span(say("draft restored"), TextStyle.WARN) if self._is_draft_restored else ""
        return [
            draw_horizontal_border(self._format_title(), box_width, ACCENT, "╭╮", restored),
            *add_side_borders(form + hints, ACCENT),
            draw_horizontal_border(Span(say("Preview"), TextStyle.DIM), box_width, ACCENT),
            *add_side_borders(
                [*preview_rows, *add_margins([render_to_width(Span(self._command, TextStyle.DIM), inner_width)])],
                ACCENT,
            ),
            draw_horizontal_border("", box_width, ACCENT, "╰╯"),
        ]

    def _format_title(self) -> Line:
        parts: list[Part] = [Span(self._action_type.title, TextStyle.STRONG)]
        wizard_pages = self._fields.wizard_pages
        for index, page in enumerate(wizard_pages if len(wizard_pages) > 1 else ()):
            is_current = index == self._fields.page_index
            parts.append(
                Span(f"  {'●' if is_current else '○'} {page.title}", TextStyle.HEADING if is_current else TextStyle.DIM)
            )
        return parts

    def _update_preview(self) -> None:
        form, world = self._fields.form, self._session.world
        preview = (
            self._session.campaign.preview_action(form.action)
            if form.action and not self._action_type.is_slow
            else None
        )
        self._command = f": {self._session.codec.format_action(form.action)}" if form.action else ""
        self._is_forceable = bool(preview and preview.violations and not preview.error)
        if self._map_picker:
            self._map_picker.sync_with_form(self._fields, world, preview)
        if preview:
            self._preview_lines = list(islice(format_preview(preview, world), 10 * _MAX_HEIGHT))
        elif form.error and not isinstance(form.error, MissingValueError):
            self._preview_lines = [format_error(form.error)]
        else:
            self._preview_lines = [self._action_type.get_help(), "", Span(str(form.error or ""), TextStyle.DIM)]

    def _handle_edit(self) -> None:
        self._update_preview()
        self._save_draft(interrupted=True)

    def _save_draft(self, *, interrupted: bool) -> None:
        draft = Draft(
            word=self._draft_name, prefilled=self._prefilled, typed=self._fields.typed, interrupted=interrupted
        )
        self._session.schedule_draft_save(draft)

    def _advance_or_submit(self) -> None:
        if self._fields.focus_first_error():
            return
        if self._fields.is_on_last_page:
            self._submit_action(forced=False)
        else:
            self._fields.turn_page(1)

    def _submit_action(self, *, forced: bool) -> None:
        try:
            self._session.perform_action(self.action, forced=forced, on_committed=self._close_with_result)
        except RuleViolationError as violation:
            self._is_forceable = violation.forceable
            raise

    def _close_with_result(self, entry: Entry) -> None:
        self._session.stack.remove_layer(self)
        self._session.delete_draft(self._draft_name)
        if not self._action_type.is_override:
            ResultPage(self._session, self._action_type, entry).open_dialog()

    def _clear_input(self) -> None:
        self._fields.clear_input()
        self._is_draft_restored = False
        self._update_preview()
        self._session.delete_draft(self._draft_name)
        self._session.stack.show_message(Span(say("Cleared. ctrl+z restores the text."), TextStyle.DIM))

    def _close_with_draft(self) -> None:
        self._session.stack.remove_layer(self)
        if self._fields.typed:
            self._save_draft(interrupted=False)
            self._session.stack.show_message(
                Span(say("Cancelled. What you typed is kept for the next time."), TextStyle.DIM)
            )

    def _open_forecast(self) -> None:
        action, forced = self.action, self._is_forceable
        open_forecast(self._session, self._action_type.title, lambda trial: trial.run_action(action, forced=forced))

    def _open_help(self) -> None:
        lines = [*self._preview_lines, "", *format_action_help(self._action_type, get_games(self._session.world))]
        TextPage(self._session, self._action_type.title, lines).open_dialog()
