"""The board or plot beside a wizard: it shows the preview, and its cursor draws routes and picks hexes."""

from collections.abc import Callable, Sequence
from functools import partial

from gmdesk.presenters.tabs import Tab, list_tabs
from gmdesk.rendering.boxes import draw_box
from gmdesk.rendering.hex_grid import create_route_shade
from gmdesk.rendering.map_limits import MAX_CONSOLE_HEXES
from gmdesk.rendering.segments import SegmentRow, pad_to_height
from gmdesk.tui.dialogs.wizard_fields import WizardFields
from gmdesk.tui.panels.board import BoardPanel
from gmdesk.tui.panels.plot import PlotPanel
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.runner import Preview
from gmdesk_rules.engine.hexes import Hex, Leg, find_route, format_route, merge_legs, walk_route
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.state.fields import ModelField
from gmdesk_rules.engine.state.kinds import HexField, RouteField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Span, TextStyle
from gmdesk_rules.engine.views.panes import Board, Plot, trace_trail


class MapPicker:
    def __init__(
        self, tab: Tab, action_type: type[Action], panel: BoardPanel | PlotPanel, on_edit: Callable[[], None]
    ) -> None:
        self._tab = tab
        self._action_type = action_type
        self._panel = panel
        self._on_edit = on_edit
        self._pinned_legs: list[Leg] = []
        self._drawn_route_text = ""
        self._displayed_view: object = None
        self._view_cache: tuple[World | None, object] = None, None

    @classmethod
    def create_for_action(
        cls, action_type: type[Action], world: World, on_edit: Callable[[], None]
    ) -> MapPicker | None:
        """Return None unless the preview pane of `action_type` is currently a board or a plot."""
        tab = next((tab for tab in list_tabs(get_games(world)) if tab.id == action_type.preview_pane), None)
        view = tab.build_view(world) if tab else None
        if not tab or not isinstance(view, Board | Plot):
            return None
        picker = cls(tab, action_type, BoardPanel() if isinstance(view, Board) else PlotPanel(), on_edit)
        picker._view_cache = world, view
        picker._set_view(view)
        return picker

    def sync_with_form(self, fields: WizardFields, world: World, preview: Preview | None) -> None:
        """Update the map and the cursor from `fields` and `preview`."""
        self._fields, self._world = fields, world
        known_values = fields.form.known_values
        subjects = [address for _, address in ModelField(self._action_type).list_references(known_values)]
        if isinstance(self._panel, PlotPanel):
            self._set_view(self._get_current_view(world))
            self._panel.strokes = preview.strokes if preview else ()
            self._panel.select_piece(next(iter(subjects), ""))
            return
        origin = self._action_type.find_route_origin(world, known_values)
        route = self._move_cursor_to_field(self._panel, origin)
        board, shades = self._get_current_view(world), dict(preview.shades if preview else {})
        if isinstance(board, Board) and not board.arena and origin and route is not None:
            # Rebuilding a world map at each key is too slow, and only the route changes.
            shades |= {
                position: create_route_shade(*mark)
                for position, mark in trace_trail(origin, route, TextStyle.WARN).items()
            }
        elif preview and preview.changes:
            board = self._tab.build_view(world.create_fork(preview.changes))
        self._set_view(board)
        self._panel.set_overlay(shades)
        if not self._is_editing_map_field:
            self._panel.select_first_entity(subjects)

    @property
    def _is_editing_map_field(self) -> bool:
        """Whether the focused field is a route or a hex, which the map cursor fills."""
        form_field = self._fields.focused_field
        return form_field is not None and isinstance(form_field.field.type, RouteField | HexField)

    def _move_cursor_to_field(self, panel: BoardPanel, origin: Hex | None) -> list[Leg] | None:
        """Move the cursor to the focused field's hex, and return the route from `origin` to it, if any."""
        form_field = self._fields.focused_field
        value = self._fields.form.known_values.get(form_field.field.name) if form_field else None
        if form_field and origin and isinstance(form_field.field.type, RouteField):
            route = [Leg(*leg) for leg in value or ()]
            self._pinned_legs = self._pinned_legs if form_field.text == self._drawn_route_text else route
            panel.set_cursor([origin, *walk_route(origin, route)][-1])
            return route
        if form_field and isinstance(form_field.field.type, HexField) and isinstance(value, list):
            panel.set_cursor(Hex(*value))
            is_drawable = origin and origin.measure_distance(Hex(*value)) <= 2 * MAX_CONSOLE_HEXES
            return find_route(origin, Hex(*value)) if origin and is_drawable else None
        panel.set_cursor(origin or panel.position)
        return None

    def list_bindings(self) -> Sequence[KeyBinding]:
        form_field, panel = self._fields.focused_field, self._panel
        if not form_field or not isinstance(panel, BoardPanel) or not self._is_editing_map_field:
            return ()
        is_route = isinstance(form_field.field.type, RouteField)
        steps = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
        return [
            *(
                KeyBinding(key, say("move the cursor"), partial(self._move_cursor, panel, *step))
                for key, step in steps.items()
            ),
            KeyBinding("←↑↓→", say("draw") if is_route else say("point"), lambda: None, rank=2),
            *([KeyBinding("+", say("turn here"), self._pin_waypoint, rank=2)] if is_route else []),
        ]

    def handle_click(self, x: int, y: int) -> None:
        self._panel.handle_click(x - 1, y - 1)
        if isinstance(self._panel, BoardPanel) and self.list_bindings():
            self._pick_position(self._panel.position)
            self._pin_waypoint()

    def draw_rows(self, width: int, height: int) -> list[SegmentRow]:
        rows = pad_to_height(self._panel.draw_rows(width - 2, height - 2, active=True), width - 2, height - 2)
        return draw_box(
            Span(self._tab.title, TextStyle.STRONG), rows, width, height, active=False, note=self._panel.note
        )

    def _get_current_view(self, world: World) -> object:
        if self._view_cache[0] is not world:
            self._view_cache = world, self._tab.build_view(world)
        return self._view_cache[1]

    def _set_view(self, view: object) -> None:
        if view is self._displayed_view:
            return
        self._displayed_view = view
        match self._panel, view:
            case BoardPanel() as panel, Board() as board:
                panel.set_board(board)
            case PlotPanel() as plot_panel, Plot() as plot:
                plot_panel.set_plot(plot)

    def _move_cursor(self, panel: BoardPanel, column_delta: int, row_delta: int) -> None:
        panel.set_cursor(Hex(panel.position.column + column_delta, panel.position.row + row_delta))
        self._pick_position(panel.position)

    def _pick_position(self, position: Hex) -> None:
        form_field, origin = (
            self._fields.focused_field,
            self._action_type.find_route_origin(self._world, self._fields.form.known_values),
        )
        if form_field and isinstance(form_field.field.type, HexField):
            self._fields.set_field_text(str(position))
        elif origin:
            waypoint = [origin, *walk_route(origin, self._pinned_legs)][-1]
            self._drawn_route_text = format_route(merge_legs([*self._pinned_legs, *find_route(waypoint, position)]))
            self._fields.set_field_text(self._drawn_route_text)
        self._on_edit()

    def _pin_waypoint(self) -> None:
        """Fix the route drawn so far, so that further legs start at its end."""
        if (form_field := self._fields.focused_field) and isinstance(form_field.field.type, RouteField):
            self._pinned_legs = [Leg(*leg) for leg in self._fields.form.known_values.get(form_field.field.name, ())]
