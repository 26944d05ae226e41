"""A tab on the screen: its primary panel, the detail of the selection, and the focus among them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from rich.segment import Segment

from gmdesk.presenters.selection import Selection
from gmdesk.presenters.tabs import Tab, TabSection
from gmdesk.rendering.boxes import draw_box
from gmdesk.rendering.segments import DIM, SegmentRow, pad_to_height
from gmdesk.tui.panels.board import BoardPanel
from gmdesk.tui.panels.detail import DetailPanel
from gmdesk.tui.panels.listing import ListingPanel
from gmdesk.tui.panels.panel import Panel, PrimaryPanel
from gmdesk.tui.panels.plot import PlotPanel
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle
from gmdesk_rules.engine.views.panes import Board, Detail, Item, Plot

ASIDE_WIDTH = 27
_MIN_WIDTH_BESIDE_ASIDE = 26
_MAX_DETAIL_WIDTH_BESIDE_MAP = 43


class PanelArea(NamedTuple):
    panel: Panel
    x: int
    y: int
    width: int
    height: int


class PaneView:
    def __init__(self, tab: Tab, builtin_panel: PrimaryPanel | None, viewer: str | None) -> None:
        """`builtin_panel` is the primary panel of the Forum or the Log, which no game describes."""
        self.tab = tab
        self.viewer = viewer
        self.repaint_column = 0
        self.primary_panel: PrimaryPanel = builtin_panel or self._create_listing_panel()
        self._builtin_panel = builtin_panel
        self._detail_panel, self._aside_panel = DetailPanel(), DetailPanel()
        self._focus_index = 0
        self._is_zoomed = False
        self._world: World | None = None
        self._detail: Detail | None = None
        self._detail_cache_key: tuple[World | None, object, bool] | None = None
        self._has_width_for_aside = True
        self._areas: list[PanelArea] = []

    def set_world(self, world: World) -> None:
        """Display `world`, which may be a preview's unsaved state."""
        if world is self._world:
            return
        self._world = world
        if self._builtin_panel:
            self._builtin_panel.reload_state()
            return
        view = self.tab.build_view(world, world[Side].get(self.viewer))
        if isinstance(view, Board):
            self.primary_panel = self.primary_panel if isinstance(self.primary_panel, BoardPanel) else BoardPanel()
            self.primary_panel.set_board(view)
        elif isinstance(view, Plot):
            self.primary_panel = self.primary_panel if isinstance(self.primary_panel, PlotPanel) else PlotPanel()
            self.primary_panel.set_plot(view)
        else:
            self.primary_panel = (
                self.primary_panel if isinstance(self.primary_panel, ListingPanel) else self._create_listing_panel()
            )
            self.primary_panel.set_sections(world, view)

    @property
    def section(self) -> TabSection:
        listing_section = self.primary_panel.section if isinstance(self.primary_panel, ListingPanel) else None
        return listing_section or self.tab.sections[0]

    @property
    def detail(self) -> Detail | None:
        cache_key = self._world, self.primary_panel.position, self._has_width_for_aside
        if cache_key != self._detail_cache_key:
            is_same_position = self._detail_cache_key is not None and self._detail_cache_key[1] == cache_key[1]
            self._detail, self._detail_cache_key = self.primary_panel.build_detail(), cache_key
            lines, aside = (
                (self._detail.lines, self._detail.aside) if self._detail else (self._format_placeholder(), ())
            )
            if aside and not self._has_width_for_aside:
                lines, aside = [*aside, "", *lines], ()
            self._detail_panel.set_lines(lines, keep_position=is_same_position)
            self._aside_panel.set_lines(aside, keep_position=is_same_position)
        return self._detail

    @property
    def focused_panel(self) -> Panel:
        panels = self._list_focusable_panels()
        return panels[self._focus_index] if self._focus_index < len(panels) else self.primary_panel

    @property
    def item(self) -> Item | None:
        panel = self.focused_panel
        return panel.item if isinstance(panel, DetailPanel) else None

    def get_selection(self) -> Selection:
        primary_selection, item, detail = self.primary_panel.get_selection(), self.item, self.detail
        return Selection(
            [*(item.subjects if item else ()), *primary_selection.subjects],
            detail.related if detail else (),
            primary_selection.position,
        )

    def list_bindings(self) -> Sequence[KeyBinding]:
        in_detail = self.focused_panel is not self.primary_panel
        return [
            *self.focused_panel.list_bindings(),
            KeyBinding(
                "tab",
                say("next panel") if in_detail else say("details"),
                partial(self.move_focus, 1),
                rank=11 * (len(self._list_focusable_panels()) > 1),
            ),
            KeyBinding("shift+tab", say("previous panel"), partial(self.move_focus, -1)),
            KeyBinding("right l", say("panel to the right"), partial(self.move_focus, 1, wrap=False)),
            KeyBinding("left h", say("panel to the left"), partial(self.move_focus, -1, wrap=False)),
            KeyBinding("escape", say("back"), self._reset_focus_or_query),
            KeyBinding("z", say("zoom the panel"), self._toggle_zoom),
        ]

    def move_focus(self, steps: int, *, wrap: bool = True) -> None:
        count = len(self._list_focusable_panels())
        focus = self._list_focusable_panels().index(self.focused_panel) + steps
        self._focus_index = focus % count if wrap else min(max(focus, 0), count - 1)

    def handle_click(self, x: int, y: int) -> None:
        if area := self.find_area(x, y):
            area.panel.handle_click(x - area.x, y - area.y)
            self._focus_index = (
                self._list_focusable_panels().index(area.panel)
                if area.panel in self._list_focusable_panels()
                else self._focus_index
            )

    def find_area(self, x: int, y: int) -> PanelArea | None:
        return next(
            (area for area in self._areas if area.x <= x < area.x + area.width and area.y <= y < area.y + area.height),
            None,
        )

    def draw_rows(self, width: int, height: int) -> list[SegmentRow]:
        self._areas, self.repaint_column = [], 0
        if self._is_zoomed:
            draw_panel = self._draw_primary_box if self.focused_panel is self.primary_panel else self._draw_detail_box
            return draw_panel(0, 0, width, height)
        if self.primary_panel.has_detail_below:
            primary_height = height * 3 // 5
            return self._draw_primary_box(0, 0, width, primary_height) + self._draw_detail_box(
                0, primary_height, width, height - primary_height
            )
        primary_width = width * self.tab.sections[0].pane.share // 100
        if isinstance(self.primary_panel, BoardPanel | PlotPanel):
            primary_width = max(primary_width, width - _MAX_DETAIL_WIDTH_BESIDE_MAP)
        self.repaint_column = primary_width
        halves = (
            self._draw_primary_box(0, 0, primary_width, height),
            self._draw_detail_box(primary_width, 0, width - primary_width, height),
        )
        return [first + second for first, second in zip(*halves, strict=True)]

    def _format_placeholder(self) -> list[Line]:
        """Return the lines that replace the detail while nothing is selected."""
        return [Span(about, TextStyle.DIM)] if (about := self.section.pane.about) and not self.viewer else []

    def _create_listing_panel(self) -> ListingPanel:
        return ListingPanel(read_only=self.viewer is not None)

    def _draw_primary_box(self, x: int, y: int, width: int, height: int) -> list[SegmentRow]:
        active = self.focused_panel is self.primary_panel
        rows = self._draw_area(PanelArea(self.primary_panel, x + 1, y + 1, width - 2, height - 2))
        title: Line = [
            Span(self.tab.title, TextStyle.STRONG),
            Span(f" /{self.primary_panel.query}" * bool(self.primary_panel.query), TextStyle.WARN),
        ]
        return draw_box(title, rows, width, height, active=active, note=self.primary_panel.note)

    def _draw_detail_box(self, x: int, y: int, width: int, height: int) -> list[SegmentRow]:
        self._has_width_for_aside = width - 3 - ASIDE_WIDTH >= _MIN_WIDTH_BESIDE_ASIDE
        detail = self.detail
        shows_aside = bool(detail and detail.aside and self._has_width_for_aside)
        main_width = width - 2 - shows_aside * (ASIDE_WIDTH + 1)
        rows = self._draw_area(PanelArea(self._detail_panel, x + 1, y + 1, main_width, height - 2))
        if shows_aside:
            aside = self._draw_area(PanelArea(self._aside_panel, x + main_width + 2, y + 1, ASIDE_WIDTH, height - 2))
            rows = [[*first, Segment("│", DIM), *second] for first, second in zip(rows, aside, strict=True)]
        more_note = (
            Span(say("↓ more"), TextStyle.DIM)
            if self._detail_panel.has_more or (shows_aside and self._aside_panel.has_more)
            else ""
        )
        title = Span(detail.title, TextStyle.STRONG) if detail else ""
        return draw_box(title, rows, width, height, active=self.focused_panel is not self.primary_panel, note=more_note)

    def _draw_area(self, area: PanelArea) -> list[SegmentRow]:
        self._areas.append(area)
        return pad_to_height(
            area.panel.draw_rows(area.width, area.height, active=area.panel is self.focused_panel),
            area.width,
            area.height,
        )

    def _list_focusable_panels(self) -> list[Panel]:
        details = (self._detail_panel, self._aside_panel) if self.detail else ()
        return [self.primary_panel, *(panel for panel in details if panel.is_focusable)]

    def _reset_focus_or_query(self) -> None:
        if self._focus_index or self._is_zoomed:
            self._focus_index, self._is_zoomed = 0, False
        elif self.primary_panel.query:
            self.primary_panel.apply_query("")

    def _toggle_zoom(self) -> None:
        self._is_zoomed = not self._is_zoomed
