"""Resuming the drafts that a dropped connection interrupted."""

from collections.abc import Callable
from functools import partial

from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.menu import Menu, MenuOption
from gmdesk_rules.engine.name_index import truncate_text
from gmdesk_rules.engine.reports.readers import get_reader_name, list_readers
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.storage.drafts import Draft
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.engine.views.lines import Span, TextStyle
lazy from gmdesk.tui.dialogs.draft_names import format_orders_draft_name, format_prose_draft_name, parse_action_word
lazy from gmdesk.tui.dialogs.orders_editor import OrdersEditor
lazy from gmdesk.tui.dialogs.prose_editor import ProseEditor
lazy from gmdesk.tui.dialogs.wizard import Wizard

_MAX_EXCERPT_LENGTH = 150


def open_draft_menus(session: Session) -> None:
    """Open a menu for each interrupted draft, which resumes or deletes it."""
    for draft in session.campaign.drafts.list_interrupted():
        if editor := _find_draft_editor(session, draft):
            _open_draft_menu(session, draft, *editor)


def _find_draft_editor(session: Session, draft: Draft) -> tuple[Message, Callable[[], None]] | None:
    """Return the title of `draft` and a function that opens its dialog, or None if its subject is gone."""
    if action_type := session.registry.action_types.get(parse_action_word(draft.word)):
        return action_type.title, lambda: Wizard(session, action_type, draft.prefilled).open_dialog()
    reader = draft.prefilled.get("reader", "")
    if draft.word == format_orders_draft_name(reader) and (side := session.world[Side].get(reader)):
        return say("Post of {side}", side=side.name), lambda: OrdersEditor(session, side).open_dialog()
    if draft.word == format_prose_draft_name(reader) and reader in list_readers(session.world):
        title = say("Your words for {reader}", reader=get_reader_name(session.world, reader))
        return title, lambda: ProseEditor(session, reader).open_dialog()
    return None


def _open_draft_menu(session: Session, draft: Draft, title: Message, open_editor: Callable[[], None]) -> None:
    options = [
        MenuOption(say("Go on with it"), open_editor),
        MenuOption(say("Throw it away"), partial(session.delete_draft, draft.word)),
    ]
    excerpt = truncate_text(" ".join(", ".join(draft.typed.values()).split()), _MAX_EXCERPT_LENGTH)
    Menu(
        session.stack, say("Unfinished: {action}", action=title), options, [Span(excerpt, TextStyle.DIM), ""]
    ).open_dialog()
