"""The key bindings that act on a pane's selection."""

from collections.abc import Iterator
from functools import partial

from gmdesk.presenters.tabs import TabSection
from gmdesk.tui.panels.board import BoardPanel
from gmdesk.tui.panels.listing import ListingPanel
from gmdesk.tui.panels.log import LogPanel
from gmdesk.tui.panels.pane_view import PaneView
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk_rules.engine.actions.forms import fill_form
from gmdesk_rules.engine.errors import MissingValueError, RuleViolationError
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.engine.state.models import Entity, Named, Row, Singleton
from gmdesk_rules.engine.text import format_value, say
from gmdesk_rules.engine.views.lines import Gauge, format_line, get_parts
from gmdesk_rules.engine.views.panes import Shortcut
lazy from gmdesk.publishing.exports import save_csv
lazy from gmdesk.tui.dialogs.action_menus import get_creation_values, open_action_menu, open_creation_menu
lazy from gmdesk.tui.dialogs.cell_editing import is_steppable, open_cell_prompt, step_cell_value
lazy from gmdesk.tui.dialogs.clipboard import copy_detail
lazy from gmdesk.tui.dialogs.layer_menu import open_layer_menu
lazy from gmdesk.tui.dialogs.pages import open_detail_page
lazy from gmdesk.tui.dialogs.pending_decisions import open_pending_decision
lazy from gmdesk.tui.dialogs.roll_prompt import RollPrompt
lazy from gmdesk.tui.dialogs.search_prompt import open_search_prompt
lazy from gmdesk.tui.dialogs.wizard import Wizard
lazy from gmdesk_rules.engine.builtins.editing import Delete, Duplicate, Edit
lazy from gmdesk_rules.engine.builtins.forum import Reveal, Tell
lazy from gmdesk_rules.engine.builtins.importing import Import

_LEADING_SHORTCUT_COUNT = 2


class PaneBindings:
    def __init__(self, session: Session, pane: PaneView) -> None:
        self._session = session
        self._pane = pane

    def list_priority_bindings(self) -> Iterator[KeyBinding]:
        """Yield the bindings that take priority over the panels': those of an editable cell, and the Forum's."""
        session, item, game = self._session, self._pane.item, self._pane.section.game
        if item and (cell := item.cell):
            if is_steppable(cell):
                yield KeyBinding("+", say("more"), lambda: step_cell_value(session, cell, game, 1), rank=1)
                yield KeyBinding("-", say("less"), lambda: step_cell_value(session, cell, game, -1), rank=2)
            yield KeyBinding("= enter", say("set"), lambda: open_cell_prompt(session, cell, game), rank=3)
        yield from self._pane.primary_panel.list_pane_bindings()

    def list_read_only_bindings(self) -> Iterator[KeyBinding]:
        """Yield the bindings that change nothing, and so also work in a side's view."""
        session, pane, panel = self._session, self._pane, self._pane.primary_panel
        in_log = isinstance(panel, LogPanel)
        if in_log:
            yield KeyBinding("enter", say("open"), lambda: open_detail_page(session, pane), rank=10)
        if isinstance(panel, BoardPanel) and panel.layers:
            yield KeyBinding("L", say("layers"), lambda: open_layer_menu(session, panel), rank=25)
        yield KeyBinding("/", say("find"), lambda: open_search_prompt(session.stack, panel), rank=11 if in_log else 52)
        yield KeyBinding("y", say("copy"), lambda: copy_detail(session, pane), rank=13 * in_log)

    def list_action_bindings(self) -> Iterator[KeyBinding]:
        pane, panel = self._pane, self._pane.primary_panel
        if isinstance(panel, LogPanel):
            if panel.event_number:
                yield KeyBinding(
                    "R", say("reveal"), lambda: self.open_wizard(Reveal.verb, {"event": panel.event_number}), rank=13
                )
            return
        yield KeyBinding("enter", say("act"), self._open_action_menu, rank=10)
        for index, shortcut in enumerate(panel.shortcuts):
            rank = 13 if index < _LEADING_SHORTCUT_COUNT else 20
            yield KeyBinding(
                shortcut.key, shortcut.label, partial(self._run_shortcut, shortcut, pane.section.game), rank
            )
        yield from self._list_generic_bindings()

    def open_wizard(self, verb: str, given: Row | None = None) -> None:
        """Open an action's wizard, prefilled from the selection."""
        action_type = self._session.registry.find_action_type(verb, self._pane.section.game)
        Wizard(
            self._session,
            action_type,
            self._pane.get_selection().prefill_fields(action_type, self._session.world, given),
        ).open_dialog()

    def advance_clock(self, section: TabSection) -> None:
        if self._session.world[Stop].where(game=section.game):
            open_pending_decision(self._session)
        elif section.pane.advance:
            self._run_shortcut(section.pane.advance, section.game)

    def open_roll_prompt(self) -> None:
        item = self._pane.item
        RollPrompt(self._session, self._pane.section.game, item.roll if item else None).open_dialog()

    def _list_entity_bindings(self) -> Iterator[KeyBinding]:
        subjects = self._pane.get_selection().subjects
        yield KeyBinding("n", say("new"), self._start_creation, rank=35 if subjects else 11)
        if subjects and (subject := subjects[0]).is_editable:
            given = {"what": subject.table, "which": subject.id}
            yield KeyBinding("e", say("edit"), lambda: self.open_wizard(Edit.verb, given), rank=36)
            if isinstance(subject, Named):
                yield KeyBinding("c", say("duplicate"), lambda: self.open_wizard(Duplicate.verb, given), rank=50)
            if not isinstance(subject, Singleton):
                yield KeyBinding("d delete", say("delete"), lambda: self.open_wizard(Delete.verb, given), rank=51)

    def _list_generic_bindings(self) -> Iterator[KeyBinding]:
        """Yield the bindings that no game declares. The action menu lists them after the actions."""
        pane, panel = self._pane, self._pane.primary_panel
        yield from self._list_entity_bindings()
        if pane.detail:
            yield KeyBinding("R", say("reveal this to a side"), self._open_tell_wizard)
        if (
            isinstance(panel, ListingPanel)
            and panel.listing
            and issubclass(entity_type := panel.listing.entity_type, Named)
        ):
            yield KeyBinding(
                "I", say("import a spreadsheet"), lambda: self.open_wizard(Import.verb, {"what": entity_type.table})
            )
            yield KeyBinding("X", say("export as a spreadsheet"), partial(self._export_csv, entity_type))

    def _open_action_menu(self) -> None:
        open_action_menu(self._session, self._pane, self.open_wizard, list(self._list_generic_bindings()))

    def _run_shortcut(self, shortcut: Shortcut, game: str) -> None:
        session = self._session
        action_type = session.registry.find_action_type(shortcut.verb, game)
        texts = self._pane.get_selection().prefill_fields(action_type, session.world)
        form = fill_form(action_type, texts, session.world)
        if shortcut.at_once and not isinstance(form.error, MissingValueError):
            try:
                session.perform_action(form.get_action())
                return
            except RuleViolationError as violation:
                if not violation.forceable:
                    raise
        Wizard(session, action_type, texts).open_dialog()

    def _start_creation(self) -> None:
        panel = self._pane.primary_panel
        listing = panel.listing if isinstance(panel, ListingPanel) else None
        if not listing or not listing.get_creation_verb() or issubclass(listing.entity_type, Singleton):
            open_creation_menu(self._session, self._pane, self.open_wizard)
        else:
            verb = listing.get_creation_verb()
            self.open_wizard(verb, get_creation_values(verb, listing.entity_type))

    def _open_tell_wizard(self) -> None:
        """Open the `tell` wizard, prefilled with the detail's title and the line under the cursor."""
        item, detail = self._pane.item, self._pane.detail
        item_text = (
            " ".join(format_line([part for part in get_parts(item.line) if not isinstance(part, Gauge)]).split())
            if item
            else ""
        )
        text = ": ".join(filter(None, [format_value(detail.title) if detail else "", item_text]))
        Wizard(self._session, Tell, {"text": text}).open_dialog()

    def _export_csv(self, entity_type: type[Entity]) -> None:
        self._session.show_scp_commands([save_csv(self._session.campaign, entity_type)])
