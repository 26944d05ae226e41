"""The prompt that filters or searches a panel."""

from collections.abc import Sequence
from functools import partial

from gmdesk.tui.panels.panel import PrimaryPanel
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk.tui.toolkit.line_editor import LineEditor
from gmdesk.tui.toolkit.prompt import Prompt
from gmdesk.tui.toolkit.screen_stack import ScreenStack
from gmdesk_rules.engine.text import say


class SearchPrompt(Prompt):
    def __init__(self, stack: ScreenStack, panel: PrimaryPanel) -> None:
        super().__init__(stack, "/", LineEditor(panel.query))
        self._panel = panel

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [
            KeyBinding("enter", say("keep"), self.close_dialog, rank=1),
            KeyBinding("down", say("down"), partial(self._panel.move_cursor, 1)),
            KeyBinding("up", say("up"), partial(self._panel.move_cursor, -1)),
            KeyBinding("escape", say("clear"), self._clear_query, rank=9),
        ]

    def handle_edit(self) -> None:
        self._panel.apply_query(self.editor.text)

    def _clear_query(self) -> None:
        self._panel.apply_query("")
        self.close_dialog()


def open_search_prompt(stack: ScreenStack, panel: PrimaryPanel) -> None:
    SearchPrompt(stack, panel).open_dialog()
