"""The main screen: the tabs, the current pane, and the global key bindings."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, chain

from gmdesk.presenters.log_lines import format_agenda
from gmdesk.presenters.tabs import FORUM_PANE, LOG_PANE, TAB_HOTKEYS, Tab, TabSection, list_tabs
from gmdesk.rendering.segments import SegmentRow, fit_to_width, measure_row, pad_to_height, render_to_width
from gmdesk.tui.panels.listing import ListingPanel
from gmdesk.tui.panels.log import LogPanel
from gmdesk.tui.panels.pane_view import PaneView
from gmdesk.tui.panels.panel import PrimaryPanel
from gmdesk.tui.screens.header import draw_status_row, draw_tab_labels
from gmdesk.tui.screens.pane_bindings import PaneBindings
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.keys import KeyBinding, KeyPress
from gmdesk.tui.toolkit.layer import ScreenLayer
from gmdesk.tui.toolkit.menu import Menu, MenuOption
from gmdesk.tui.toolkit.screen_stack import ScreenStack
from gmdesk_rules.engine.campaign.core import Campaign
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.state.core import Side, Stop
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Span, TextStyle
lazy from gmdesk.tui.dialogs.action_menus import open_command_palette
lazy from gmdesk.tui.dialogs.clipboard import copy_last_result
lazy from gmdesk.tui.dialogs.command_prompt import CommandPrompt
lazy from gmdesk.tui.dialogs.pages import open_key_help
lazy from gmdesk.tui.dialogs.pending_decisions import open_next_stop, open_pending_decision, open_recovery_menus
lazy from gmdesk.tui.dialogs.query_commands import open_clock_forecast, open_rules_menu
lazy from gmdesk.tui.dialogs.restore_points import open_restore_point_menu
lazy from gmdesk.tui.dialogs.undo_confirmation import rewind_with_confirmation
lazy from gmdesk.tui.screens.campaign_picker import open_campaign_picker
lazy from gmdesk.tui.screens.forum_panel import ForumPanel

_HEADER_HEIGHT = 2
_PREFETCH_DELAY_SECONDS = 0.015
_MAX_AGENDA_LINE_COUNT = 4


def open_main_screen(campaign: Campaign, stack: ScreenStack, switch_campaign: Callable[[Campaign], None]) -> Session:
    """Replace all layers of `stack` with the main screen of `campaign`. `switch_campaign` opens another one."""
    session = Session(campaign, stack)
    stack.cancelled_input.clear()
    stack.layers = [MainScreen(session, switch_campaign)]
    agenda = list(format_agenda(campaign.world))[-_MAX_AGENDA_LINE_COUNT:]
    stack.show_message(*agenda, *([Span(say("F opens the forum, and ? the help."), TextStyle.DIM)] if agenda else ()))
    session.poll_external_changes()
    open_recovery_menus(session)
    return session


class MainScreen(ScreenLayer):
    def __init__(self, session: Session, switch_campaign: Callable[[Campaign], None]) -> None:
        self._session = session
        self._stack = session.stack
        self._switch_campaign = switch_campaign
        self._viewer: str | None = None
        self.tabs = list_tabs(get_games(session.world))
        self._tab_index = 0
        self._views: dict[tuple[str, str | None], PaneView] = {}
        self._header_cache: tuple[object, list[SegmentRow]] = None, []
        self._tab_end_columns: list[int] = []
        self._last_game = ""

    @property
    def pane(self) -> PaneView:
        """The current pane, created on first access and updated to the current world on each."""
        tab = self.tabs[self._tab_index]
        if (key := (tab.id, self._viewer)) not in self._views:
            self._views[key] = PaneView(tab, self._create_builtin_panel(tab), self._viewer)
        self._views[key].set_world(self._session.preview_world or self._session.world)
        return self._views[key]

    @property
    def _is_viewer_missing(self) -> bool:
        """Whether another writer has removed the viewed side. Its panes would then be built as the master's."""
        return self._viewer is not None and self._viewer not in self._session.world[Side]

    def reload_state(self) -> None:
        world = self._session.world
        if self.tabs != list_tabs(get_games(world), for_side=self._viewer is not None):
            self._views, self._last_game = {}, ""
        self._set_viewer(self._viewer)

    def finish_event(self) -> None:
        """After an action, select the entity that it created and open the stop that it raised."""
        entry, self._session.latest_action = self._session.latest_action, None
        if not entry:
            return
        created_entities = [(change.table, change.id) for change in entry.changes if change.old is None]
        for index, tab in enumerate(self.tabs):
            if any(table == tab.sections[0].pane.opened_by for table, _ in created_entities):
                self._select_tab(index)
        if isinstance(panel := self.pane.primary_panel, ListingPanel):
            panel.select_first_entity(created_entities)
        open_next_stop(self._session, entry)

    def draw_frame(self, background: list[SegmentRow], width: int, height: int) -> list[SegmentRow]:
        if self._is_viewer_missing:
            return pad_to_height(
                [render_to_width([" ", say("This side is no longer in the campaign.")], width)], width, height
            )
        pane, campaign = self.pane, self._session.campaign
        cache_key = (
            campaign.world,
            pane,
            pane.section.game,
            width,
            campaign.state_file.conflict,
            campaign.state_file.read_error,
        )
        if self._header_cache[0] != cache_key:
            tabs = draw_tab_labels(self.tabs, self._tab_index, width)
            self._tab_end_columns = list(accumulate(map(measure_row, tabs)))
            status = draw_status_row(campaign, campaign.world[Side].get(self._viewer), pane.section.game, width)
            self._header_cache = cache_key, [status, fit_to_width([part for tab in tabs for part in tab], width)]
        rows = pane.draw_rows(width, height - _HEADER_HEIGHT - 1)
        self.repaint_column = pane.repaint_column
        return pad_to_height(self._header_cache[1] + rows, width, height)

    def list_bindings(self) -> Sequence[KeyBinding]:
        if self._is_viewer_missing:
            return [KeyBinding("v", say("view as…"), self._open_viewer_menu, rank=1)]
        pane_bindings = PaneBindings(self._session, self.pane)
        if self._viewer:
            return [
                *self.pane.list_bindings(),
                *pane_bindings.list_read_only_bindings(),
                *self._list_navigation_bindings(),
            ]
        return [
            *pane_bindings.list_priority_bindings(),
            *self.pane.list_bindings(),
            *pane_bindings.list_read_only_bindings(),
            *pane_bindings.list_action_bindings(),
            *self._list_campaign_bindings(pane_bindings),
            *self._list_navigation_bindings(),
        ]

    def handle_key(self, key: KeyPress) -> None:
        if self._is_viewer_missing:
            super().handle_key(key)
            return
        pane = self.pane
        previous_position = pane.primary_panel.position
        super().handle_key(key)
        if isinstance(pane.primary_panel, ListingPanel) and pane.primary_panel.position != previous_position:
            self._stack.host.schedule_callback("prefetch", _PREFETCH_DELAY_SECONDS, pane.primary_panel.prefetch_detail)

    def handle_click(self, x: int, y: int, *, is_double: bool) -> None:
        if self._is_viewer_missing:
            return
        if y >= _HEADER_HEIGHT:
            self.pane.handle_click(x, y - _HEADER_HEIGHT)
            if is_double:
                self.handle_key(KeyPress("enter"))
        elif y:
            self._select_tab(
                next((index for index, end in enumerate(self._tab_end_columns) if x < end), self._tab_index)
            )

    def handle_scroll(self, x: int, y: int, steps: int) -> None:
        if not self._is_viewer_missing and (area := self.pane.find_area(x, y - _HEADER_HEIGHT)):
            area.panel.move_cursor(steps)

    def _create_builtin_panel(self, tab: Tab) -> PrimaryPanel | None:
        if tab.id == FORUM_PANE.id:
            return ForumPanel(self._session)
        return LogPanel(self._session, self._viewer) if tab.id == LOG_PANE.id else None

    def _list_campaign_bindings(self, pane_bindings: PaneBindings) -> Iterator[KeyBinding]:
        session, state_file = self._session, self._session.campaign.state_file
        if session.world[Stop].ids or state_file.conflict or state_file.read_error:
            yield KeyBinding("w", say("waiting"), lambda: open_pending_decision(session), rank=5)
        if (section := self._find_clock_section()) and section.pane.advance:
            yield KeyBinding(
                "space", section.pane.advance.label, partial(pane_bindings.advance_clock, section), rank=12
            )
            yield KeyBinding("W", say("what if"), lambda: open_clock_forecast(session, section.game), rank=56)
        yield KeyBinding("r", say("roll"), pane_bindings.open_roll_prompt, rank=14)
        yield KeyBinding("u", say("undo"), lambda: rewind_with_confirmation(session, "undo"), rank=15)
        yield KeyBinding("U ctrl+r", say("redo"), partial(session.execute_command, "redo"))
        yield KeyBinding(
            ":",
            say("command"),
            lambda: CommandPrompt(session, self.pane.section.game).open_dialog(),
            rank=16,
        )
        yield KeyBinding(
            "ctrl+p",
            say("all actions"),
            lambda: open_command_palette(session, pane_bindings.open_wizard, self.list_bindings),
            rank=55,
        )
        yield KeyBinding("Y", say("copy the last result"), lambda: copy_last_result(session))
        if session.copied_text:
            yield KeyBinding(
                "B", say("show what was copied, bare"), partial(self._stack.host.show_raw_text, session.copied_text)
            )
        yield KeyBinding("P", say("restore points and backups"), lambda: open_restore_point_menu(session))
        yield KeyBinding("H", say("rules reference"), lambda: open_rules_menu(session))
        yield KeyBinding("T", say("switch the theme"), self._stack.host.switch_theme)
        yield KeyBinding(
            "C",
            say("switch campaigns"),
            lambda: open_campaign_picker(self._stack, self._switch_campaign),
        )

    def _list_navigation_bindings(self) -> Iterator[KeyBinding]:
        yield KeyBinding("v", say("view as…"), self._open_viewer_menu, rank=9 if self._viewer else 54)
        yield KeyBinding("]", say("next pane"), lambda: self._select_tab((self._tab_index + 1) % len(self.tabs)))
        yield KeyBinding("[", say("previous pane"), lambda: self._select_tab((self._tab_index - 1) % len(self.tabs)))
        for index, tab in enumerate(self.tabs):
            digit = str((index + 1) % 10) if index < 10 else ""
            yield KeyBinding(
                f"{digit} {TAB_HOTKEYS.get(tab.id, '')}".strip(), tab.title, partial(self._select_tab, index)
            )
        yield KeyBinding("q", say("quit"), self._stack.host.exit_app, rank=60)
        yield KeyBinding(
            "? f1",
            say("help"),
            lambda: open_key_help(self._session, self.pane.tab, self.list_bindings()),
            rank=99,
        )

    def _select_tab(self, index: int) -> None:
        self._last_game = self.pane.section.game or self._last_game
        self._tab_index = index

    def _find_clock_section(self) -> TabSection | None:
        """Return the section whose clock Space advances: the current one, or else the last visited game's first."""
        others = (section for tab in self.tabs for section in tab.sections if section.game == self._last_game)
        return next((section for section in chain([self.pane.section], others) if section.pane.advance), None)

    def _open_viewer_menu(self) -> None:
        def switch_viewer(viewer: str | None) -> None:
            self._set_viewer(viewer)
            self._stack.set_side_view(viewer is not None)

        # The list of sides is itself a secret, so a side's view offers only the way back.
        sides = [] if self._viewer else list(self._session.world[Side])
        options = [MenuOption(side.name, partial(switch_viewer, side.id)) for side in sides]
        Menu(
            self._stack, say("View as"), [*options, MenuOption(say("the master"), partial(switch_viewer, None))]
        ).open_dialog()

    def _set_viewer(self, viewer: str | None) -> None:
        previous_tab_id = self.tabs[self._tab_index].id
        self._viewer, self.tabs = viewer, list_tabs(get_games(self._session.world), for_side=viewer is not None)
        self._tab_index = next((index for index, tab in enumerate(self.tabs) if tab.id == previous_tab_id), 0)
