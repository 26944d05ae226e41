"""The page that follows a wizard."""

from collections.abc import Sequence

from gmdesk.presenters.log_lines import format_entry
from gmdesk.tui.dialogs.clipboard import copy_result
from gmdesk.tui.dialogs.pages import TextPage
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk.tui.toolkit.scrolling import MAX_SCROLL_DISTANCE
from gmdesk.tui.toolkit.undo_history import UNDO_KEY
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.storage.entries import Entry
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle


class ResultPage(TextPage):
    """An action's events with their calculation steps, and the equivalent command."""

    def __init__(self, session: Session, action_type: type[Action], entry: Entry) -> None:
        lines: list[Line] = [
            *format_entry(entry, session.world, with_time=False),
            "",
            Span(f": {entry.command}", TextStyle.DIM),
        ]
        super().__init__(session, say("{action}: done", action=action_type.title), lines)
        self._entry = entry
        if action_type.is_slow:
            self.scroll_rows(MAX_SCROLL_DISTANCE)  # the outcome is at the end

    def open_dialog(self) -> None:
        super().open_dialog()
        self.session.stack.collapse_message()

    def list_bindings(self) -> Sequence[KeyBinding]:
        # Not `u`: a letter may be the start of a command that is typed ahead.
        return [*super().list_bindings(), KeyBinding(UNDO_KEY, say("undo"), self._undo_action, rank=4)]

    def copy_content(self) -> None:
        copy_result(self.session, self._entry)

    def _undo_action(self) -> None:
        self.session.stack.remove_layer(self)
        self.session.execute_command("undo")
