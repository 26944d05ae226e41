"""The menu of restore points and backups."""

from collections.abc import Sequence
from functools import partial

from gmdesk.publishing.exports import save_backup
from gmdesk.tui.dialogs.undo_confirmation import rewind_with_confirmation
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk.tui.toolkit.line_editor import LineEditor
from gmdesk.tui.toolkit.menu import Menu, MenuOption
from gmdesk.tui.toolkit.prompt import Prompt
from gmdesk_rules.engine.commands.tokenizer import quote_text
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Span, TextStyle


def open_restore_point_menu(session: Session) -> None:
    options = [
        MenuOption(say("Make a restore point"), _RestorePointPrompt(session).open_dialog),
        MenuOption(say("Back up into one file"), partial(_start_backup, session)),
    ]
    for name, entry_number in reversed(session.campaign.restore_points.read_points().items()):
        restore = partial(rewind_with_confirmation, session, f"restore {quote_text(f'@{name}')}")
        options.append(MenuOption(say("Restore “{name}”", name=name), restore, Span(f"#{entry_number}", TextStyle.DIM)))
    Menu(session.stack, say("Restore points and backups"), options).open_dialog()


def _start_backup(session: Session) -> None:
    session.stack.show_message(Span(say("Packing…"), TextStyle.DIM))
    session.stack.host.run_in_background(
        partial(save_backup, session.campaign.directory),
        lambda get_path: session.show_scp_commands([get_path()]),
    )


class _RestorePointPrompt(Prompt):
    def __init__(self, session: Session) -> None:
        super().__init__(session.stack, say("Name this moment:"), LineEditor())
        self._session = session

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [
            KeyBinding("enter", say("make it"), self._create_point, rank=1),
            KeyBinding("escape", say("back"), self.cancel_input, rank=9),
        ]

    def _create_point(self) -> None:
        self._session.execute_command(f"point {quote_text(self.editor.text.strip())}")
        self.close_dialog()
