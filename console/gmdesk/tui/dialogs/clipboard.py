"""Copying a detail, a roll or a result in the forum's markup."""

from collections.abc import Iterable

from gmdesk.presenters.log_lines import format_entry
from gmdesk.tui.panels.log import LogPanel
from gmdesk.tui.panels.pane_view import PaneView
from gmdesk.tui.session import Session
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.reports.markup import MARKUPS
from gmdesk_rules.engine.reports.posts import use_reader_language
from gmdesk_rules.engine.state.core import CampaignSettings, Side
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.storage.entries import Entry
from gmdesk_rules.engine.text import format_value, say
from gmdesk_rules.engine.views.lines import Line, format_line
from gmdesk_rules.engine.views.panes import Detail, Item, get_line


def copy_lines(session: Session, lines: Iterable[Line]) -> None:
    session.copy_text(
        MARKUPS[session.world.get_singleton(CampaignSettings).format].format_preformatted(map(format_line, lines))
    )


def copy_result(session: Session, entry: Entry) -> None:
    """Copy the master's events of `entry` with their calculation steps, or the sides' events if it has no others."""
    master_entry = entry.model_copy(
        update={"events": [event for event in entry.events if not event.audience] or entry.events}
    )
    copy_lines(session, format_entry(master_entry, session.world, with_time=False))


def copy_last_result(session: Session) -> None:
    if not (number := session.campaign.store.latest_entry.undo):
        raise RuleViolationError(say("Nothing has happened yet."))
    copy_result(session, session.campaign.store.journal.read_entry(number))


def copy_detail(session: Session, pane: PaneView) -> None:
    """Copy the selected detail, without the master's notes. A side's entity is copied as that side knows it."""
    if isinstance(pane.primary_panel, LogPanel):
        copy_lines(session, pane.primary_panel.format_selected_event())
        return
    subject = next(iter(pane.primary_panel.get_selection().subjects), None)
    side = session.world[Side].get(getattr(subject, "side", None))
    with use_reader_language(session.world, side):
        detail = _build_side_detail(session, pane, subject, side) if subject and side and not pane.viewer else None
        detail = detail or pane.primary_panel.build_detail()
        public_lines = [line for line in [*detail.aside, *detail.lines] if not _is_notes(line)] if detail else []
        lines = [format_value(detail.title), *map(format_line, map(get_line, public_lines))] if detail else []
    if lines:
        copy_lines(session, lines)


def _build_side_detail(session: Session, pane: PaneView, subject: Entity, side: Side) -> Detail | None:
    view = pane.tab.build_view(session.world, side)
    for _, listing in view if isinstance(view, list) else ():
        if listing.entity_type is type(subject) and subject.id in listing.list_ids(session.world):
            return listing.detail(subject)
    return None


def _is_notes(line: Line | Item) -> bool:
    return isinstance(line, Item) and line.cell is not None and line.cell.field == "notes"
