"""The prompt for typed commands."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from gmdesk.presenters.completion import generate_completions
from gmdesk.presenters.error_lines import format_error
from gmdesk.presenters.preview_lines import format_preview
from gmdesk.rendering.boxes import add_margins, draw_box, overlay_at_bottom
from gmdesk.rendering.segments import SegmentRow, render_to_width, wrap_lines
from gmdesk.tui.dialogs.query_commands import open_command_forecast, parse_query_command
from gmdesk.tui.dialogs.wizard import Wizard
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk.tui.toolkit.line_editor import LineEditor
from gmdesk.tui.toolkit.prompt import Prompt
from gmdesk_rules.engine.actions.forms import fill_form
from gmdesk_rules.engine.commands.arguments import parse_arguments
from gmdesk_rules.engine.commands.registry import FORCE, HISTORY_COMMANDS
from gmdesk_rules.engine.commands.usage import format_usage
from gmdesk_rules.engine.errors import GmdeskError, MissingValueError, RuleViolationError
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, Part, Span, TextStyle

_PREVIEW_HEIGHT = 4
_MAX_COMPLETION_COUNT = 30


class CommandPrompt(Prompt):
    """A typed command, with its completions and its preview."""

    title = say("Type a command")

    def __init__(self, session: Session, game: str, label: str = ":", text: str = "") -> None:
        super().__init__(session.stack, label, LineEditor(text))
        self.session = session
        self.game = game
        self.history = session.prompt_history.setdefault(label, [])
        self._history_index = len(self.history)
        self._unsubmitted_text = text
        self._preview_lines: list[Line] = []
        self._completions: list[tuple[str, str]] = []
        self._completion_index: int | None = None
        self._is_forceable = False

    def get_command_prefix(self) -> str:
        """Return the text that is prepended to the input to form a command."""
        return ""

    def get_input_text(self) -> str:
        return self.editor.text

    def format_placeholder(self) -> list[Line]:
        return [
            Span(
                say("Tab completes. A command that lacks fields opens its wizard. `help` lists them all."),
                TextStyle.DIM,
            )
        ]

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [
            KeyBinding("enter", say("do it"), self._submit_input, rank=1),
            KeyBinding("ctrl+f", say("force"), partial(self._submit_input, forced=True), rank=2 * self._is_forceable),
            *self._list_completion_bindings(),
            KeyBinding("ctrl+x", say("all fields"), self._open_wizard, rank=4),
            KeyBinding("ctrl+t", say("forecast"), self._open_forecast, rank=4),
            KeyBinding("up", say("earlier"), partial(self._browse_history, -1), rank=5 * bool(self.history)),
            KeyBinding("down", say("later"), partial(self._browse_history, 1)),
            KeyBinding("escape", say("cancel"), self.cancel_input, rank=9),
        ]

    def reload_state(self) -> None:
        self.handle_edit()

    def handle_edit(self) -> None:
        line = self.get_command_prefix() + self.editor.text
        completions = islice(generate_completions(line, self.session.world, self.game), _MAX_COMPLETION_COUNT)
        self._completions = [
            (label, completed_line[len(self.get_command_prefix()) :]) for label, completed_line in completions
        ]
        self._completion_index = None
        self._update_preview()

    def draw_frame(self, background: list[SegmentRow], width: int, height: int) -> list[SegmentRow]:
        start = max(0, (self._completion_index or 0) - 2)
        completion_parts: list[Part] = [
            Span(f"{label}  ", TextStyle.HEADING if index == self._completion_index else TextStyle.DIM)
            for index, (label, _) in enumerate(self._completions[start:], start=start)
        ]
        rows = [
            self.draw_input_row(width - 4),
            render_to_width(completion_parts, width - 4),
            *wrap_lines(self._preview_lines, width - 4, _PREVIEW_HEIGHT),
        ]
        return overlay_at_bottom(
            background, draw_box(Span(self.title, TextStyle.STRONG), add_margins(rows), width, _PREVIEW_HEIGHT + 4)
        )

    def _list_completion_bindings(self) -> list[KeyBinding]:
        return [
            KeyBinding("tab", say("complete"), partial(self._cycle_completion, 1), rank=3),
            KeyBinding("shift+tab", say("previous completion"), partial(self._cycle_completion, -1)),
        ]

    def _update_preview(self) -> None:
        self._is_forceable = False
        try:
            self._preview_lines = (
                self._build_preview_lines() if self.get_input_text().strip() else self.format_placeholder()
            )
        except GmdeskError as error:
            self._preview_lines = [
                Span(str(error), TextStyle.DIM) if isinstance(error, MissingValueError) else format_error(error)
            ]

    def _build_preview_lines(self) -> list[Line]:
        world, text = self.session.world, self.get_command_prefix() + self.get_input_text()
        if query := parse_query_command(text):
            return [query[0].help]
        line = self.session.codec.split_line(text, self.game)
        if line.word in HISTORY_COMMANDS:
            return [HISTORY_COMMANDS[line.word]]
        action_type = self.session.registry.find_action_type(line.word)
        form = fill_form(action_type, parse_arguments(action_type, line.arguments, world), world)
        if isinstance(form.error, MissingValueError) or (form.action and action_type.is_slow):
            return [
                Span(format_usage(action_type, line.word), TextStyle.STRONG),
                Span(action_type.get_help(), TextStyle.DIM),
            ]
        preview = self.session.campaign.preview_action(form.get_action())
        self._is_forceable = bool(preview.violations) and not preview.error and not line.forced
        return list(islice(format_preview(preview, world), _PREVIEW_HEIGHT + 1))

    def _submit_input(self, *, forced: bool = False) -> None:
        if (typed := self.get_input_text()).strip():
            self._execute_command(f"{FORCE} " * (forced and self._is_forceable) + self.get_command_prefix() + typed)
            self.history[:] = [*(previous_line for previous_line in self.history if previous_line != typed), typed]
        else:
            self.close_dialog()

    def _execute_command(self, text: str) -> None:
        try:
            if query := parse_query_command(text):
                query[0].handler(self.session, self.game, query[1])
                self.close_dialog()
                return
            line = self.session.codec.split_line(text, self.game)
            if line.word in HISTORY_COMMANDS:
                self.session.execute_command(text)
                self.close_dialog()
            else:
                action = self.session.codec.parse_action(line)
                self.session.perform_action(action, forced=line.forced, on_committed=lambda _: self.close_dialog())
        except MissingValueError:
            self._open_wizard()
        except GmdeskError as error:
            self._preview_lines = [format_error(error)]
            self._is_forceable = isinstance(error, RuleViolationError) and error.forceable

    def _open_forecast(self) -> None:
        open_command_forecast(self.session, self.game, self.get_command_prefix() + self.get_input_text())

    def _open_wizard(self) -> None:
        """Open the wizard of the typed action, prefilled with the typed arguments."""
        world = self.session.world
        line = self.session.codec.split_line(self.get_command_prefix() + self.editor.text, self.game)
        if line.word not in HISTORY_COMMANDS:
            action_type = self.session.registry.find_action_type(line.word)
            wizard = Wizard(self.session, action_type, parse_arguments(action_type, line.arguments, world))
            self.close_dialog()
            wizard.open_dialog()

    def _cycle_completion(self, steps: int) -> None:
        if not self._completions:
            return
        self._completion_index = (
            0 if self._completion_index is None else (self._completion_index + steps) % len(self._completions)
        )
        self.editor.replace_text(self._completions[self._completion_index][1])
        if len(self._completions) == 1:
            self.handle_edit()
        else:
            self._update_preview()

    def _browse_history(self, steps: int) -> None:
        if self._history_index == len(self.history):
            self._unsubmitted_text = self.editor.text
        self._history_index = min(max(self._history_index + steps, 0), len(self.history))
        self.editor.replace_text([*self.history, self._unsubmitted_text][self._history_index])
        self.handle_edit()
