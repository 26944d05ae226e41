"""Confirming an undo of an irreversible action."""

from functools import partial

from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.menu import Menu, MenuOption
from gmdesk_rules.engine.commands.registry import FORCE
from gmdesk_rules.engine.errors import IrreversibleActionError
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Span, TextStyle


def rewind_with_confirmation(session: Session, line: str) -> None:
    """Run `line`, an `undo` or a `restore`. Ask first if it reverts something that the players have seen."""
    try:
        session.execute_command(line)
    except IrreversibleActionError as error:
        options = [
            MenuOption(say("Leave it"), lambda: None),
            MenuOption(say("Undo it all the same"), partial(session.execute_command, f"{FORCE} {line}")),
        ]
        Menu(session.stack, say("Undo?"), options, [Span(error.reason, TextStyle.WARN), ""]).open_dialog()
