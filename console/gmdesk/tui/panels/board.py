"""A map of flat-top hexes with a cursor."""

from collections.abc import Mapping, Sequence
from functools import partial

from rich.segment import Segment

from gmdesk.presenters.selection import Selection
from gmdesk.rendering.boxes import add_margins
from gmdesk.rendering.hex_grid import AXIS_WIDTH, HexGrid, HexScale
from gmdesk.rendering.hex_tokens import get_anchor_hex
from gmdesk.rendering.map_limits import MAX_CONSOLE_HEXES, find_board_size_error
from gmdesk.rendering.segments import SegmentRow, fit_to_width, wrap_lines
from gmdesk.tui.panels.panel import PrimaryPanel
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk.tui.toolkit.scrolling import MAX_SCROLL_DISTANCE, compute_scroll_top
from gmdesk_rules.engine.hexes import Hex, find_route, format_route, walk_route
from gmdesk_rules.engine.name_index import NameIndex
from gmdesk_rules.engine.text import Message, format_value, say, say_plural
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle
from gmdesk_rules.engine.views.panes import Board, Detail, MapLayer, Marker, Shade, Shortcut

SCALES = (
    HexScale(2, False),
    HexScale(3, False),
    HexScale(2, True),
    HexScale(3, True),
    HexScale(5, True),
    HexScale(8, True),
)
"""From the smallest to the largest."""

_DEFAULT_SCALE = HexScale(5, True)
_RAY_GLYPHS = "│╱╱─╲╲"
_RULER_SHADE = Shade("•", TextStyle.WARN)


class BoardPanel(PrimaryPanel):
    def __init__(self) -> None:
        self._cursor: Hex | None = None
        self._ruler_origin: Hex | None = None
        self._scale = _DEFAULT_SCALE
        self._has_manual_scale = False
        self._title: str | None = None
        self._left = self._top = MAX_SCROLL_DISTANCE  # out of range, so the first frame is centred on the cursor
        self._layer_visibility: dict[Message, bool] = {}
        self._overlay: Mapping[Hex, Shade] = {}
        self._shades: dict[Hex, Shade] = {}
        self._cached_viewport: tuple[int, int] | None = None
        self._row_cache: dict[int, SegmentRow] = {}

    def set_board(self, board: Board) -> None:
        self._board, self._grid, self._row_cache = board, HexGrid(board, self._scale), {}
        self._token_positions = _list_token_positions(board)
        self._size_error = find_board_size_error(board, board.columns, board.rows, MAX_CONSOLE_HEXES)
        if board.arena and self._title != (title := format_value(board.title)):
            self._title, self._cursor = title, None  # a new turn, which starts at the first token
        self.set_cursor(self._cursor or next(iter(self._token_positions or board.tokens or board.grounds), Hex(0, 0)))

    def set_overlay(self, shades: Mapping[Hex, Shade]) -> None:
        self._overlay = shades
        self._update_shades()

    def set_cursor(self, position: Hex) -> None:
        column = min(max(position.column, 0), self._board.columns - 1)
        self._cursor = Hex(column, min(max(position.row, 0), self._board.rows - 1))
        self._update_shades()

    def select_first_entity(self, addresses: Sequence[str]) -> None:
        """Move the cursor to the first entity of `addresses` that is on the board."""
        positions = {marker.subject.address: position for position, marker in reversed(self._list_markers())}
        self.set_cursor(next((positions[address] for address in addresses if address in positions), self.position))

    @property
    def layers(self) -> list[tuple[MapLayer, bool]]:
        return [(layer, self._layer_visibility.get(layer.title, layer.on)) for layer in self._board.layers]

    def set_layer_visibility(self, layer: MapLayer, is_visible: bool) -> None:
        self._layer_visibility[layer.title] = is_visible
        self._update_shades()

    @property
    def position(self) -> Hex:
        return self._cursor or Hex(0, 0)

    @property
    def note(self) -> Line:
        if self._ruler_origin is None or self._size_error:
            return Span(str(self.position), TextStyle.STRONG)
        if not (route := find_route(self._ruler_origin, self.position)):
            return Span(say("ruler: move the cursor"), TextStyle.WARN)
        distance, hour = (
            self._ruler_origin.measure_distance(self.position),
            self._ruler_origin.compute_bearing(self.position) or 0,
        )
        measurement = say_plural(
            "{route} · {n} hex at {hour}",
            "{route} · {n} hexes at {hour}",
            distance,
            route=format_route(route),
            hour=hour,
        )
        return Span(measurement, TextStyle.WARN)

    @property
    def shortcuts(self) -> Sequence[Shortcut]:
        return self._board.shortcuts

    def build_detail(self) -> Detail:
        return self._board.detail(self.position)

    def get_selection(self) -> Selection:
        ground = self._board.grounds.get(self.position)
        markers = [*self._board.tokens.get(self.position, ()), *([ground] if ground else [])]
        return Selection([marker.subject for marker in markers], position=self.position)

    def apply_query(self, query: str) -> None:
        """Move the cursor to the first marker whose label matches `query`."""
        markers = self._list_markers()
        names = NameIndex("", {str(index): format_value(marker.label) for index, (_, marker) in enumerate(markers)})
        for index in names.find_matching_keys(query)[:1]:
            self.set_cursor(markers[int(index)][0])

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [
            KeyBinding("left h", say("west"), partial(self._move_horizontally, -1)),
            KeyBinding("right l", say("east"), partial(self._move_horizontally, 1)),
            KeyBinding("N", say("next token"), self._select_next_token, rank=13 * self._board.arena),
            KeyBinding("M", say("ruler"), self._toggle_ruler, rank=26),
            KeyBinding("+ =", say("nearer"), partial(self._change_scale, 1)),
            KeyBinding("-", say("farther"), partial(self._change_scale, -1), rank=45),
            *super().list_bindings(),
        ]

    def move_cursor(self, steps: int) -> None:
        self.set_cursor(Hex(self.position.column, self.position.row + steps))

    def handle_click(self, x: int, y: int) -> None:
        self.set_cursor(
            self._scale.locate_hex(self._left + max(x - AXIS_WIDTH, 0) // self._scale.pitch, self._top + y - 1)
        )

    def draw_rows(self, width: int, height: int, *, active: bool) -> list[SegmentRow]:
        if self._size_error:
            return add_margins(wrap_lines([Span(str(self._size_error), TextStyle.BAD)], width - 2, height))
        if self._board.arena and not self._has_manual_scale:
            self._scale = next(
                (scale for scale in reversed(SCALES) if self._fits_at_scale(scale, width, height)), SCALES[0]
            )
        if self._grid.scale != self._scale:
            self._grid, self._row_cache = HexGrid(self._board, self._scale), {}
        cursor_position, scale = self.position, self._scale
        self.height = height // 2 if scale.is_outlined else height
        column_count, line_count = max(1, (width - AXIS_WIDTH - 1) // scale.pitch), scale.count_lines(self._board.rows)
        cursor_lines = scale.get_hex_lines(cursor_position)
        self._left = compute_scroll_top(self._left, cursor_position.column, column_count, self._board.columns)
        self._top = compute_scroll_top(
            self._top, cursor_lines[-1], height - 1, line_count, margin=len(cursor_lines) - 1
        )
        if self._cached_viewport != (viewport := (width, self._left)):
            self._cached_viewport, self._row_cache = viewport, {}
        visible_columns = range(self._left, min(self._left + column_count + 1, self._board.columns + 1))
        rows = [fit_to_width(self._grid.draw_column_numbers(visible_columns[:column_count]), width)]
        for line_index in range(self._top, min(self._top + height - 1, line_count)):
            if line_index in cursor_lines:
                rows.append(
                    Segment.adjust_line_length(
                        self._draw_line(line_index, visible_columns, cursor_position.column), width
                    )
                )
                continue
            if line_index not in self._row_cache:
                self._row_cache[line_index] = Segment.adjust_line_length(
                    self._draw_line(line_index, visible_columns), width
                )
            rows.append(self._row_cache[line_index])
        return rows

    def draw_occupied_area(self) -> list[SegmentRow]:
        """Return the rows of the board's occupied area, without a cursor."""
        columns, rows = self._board.compute_occupied_ranges()
        lines = range(2 * rows.start, 2 * rows.stop + 2)
        return [
            self._grid.draw_column_numbers(columns),
            *(self._draw_line(line_index, columns) for line_index in lines),
        ]

    def _draw_line(self, line_index: int, columns: range, cursor_column: int | None = None) -> SegmentRow:
        return self._grid.draw_line(line_index, columns, self._shades, cursor_column)

    def _fits_at_scale(self, scale: HexScale, width: int, height: int) -> bool:
        return (
            AXIS_WIDTH + 1 + self._board.columns * scale.pitch <= width and scale.count_lines(self._board.rows) < height
        )

    def _list_markers(self) -> list[tuple[Hex, Marker]]:
        tokens = [(position, token) for position, tokens in self._board.tokens.items() for token in tokens]
        return [*self._board.grounds.items(), *tokens]

    def _update_shades(self) -> None:
        if self._size_error:
            return
        shades: dict[Hex, Shade] = {}
        for layer in (layer for layer, is_visible in self.layers if is_visible):
            shades |= layer.shades(self.position)
            for ray in layer.rays():
                shades |= dict.fromkeys(
                    ray.start.trace_ray(ray.hour, ray.hexes), Shade(_RAY_GLYPHS[ray.hour % 6], ray.style)
                )
        shades |= self._overlay
        if self._ruler_origin is not None:
            shades |= dict.fromkeys(
                [self._ruler_origin, *walk_route(self._ruler_origin, find_route(self._ruler_origin, self.position))],
                _RULER_SHADE,
            )
        if shades != self._shades:
            for position, _ in shades.items() ^ self._shades.items():
                self._row_cache.pop(self._grid.scale.get_hex_lines(position)[0], None)
            self._shades = shades

    def _move_horizontally(self, steps: int) -> None:
        self.set_cursor(Hex(self.position.column + steps, self.position.row))

    def _change_scale(self, steps: int) -> None:
        index = min(max(SCALES.index(self._scale) + steps, 0), len(SCALES) - 1)
        self._scale, self._has_manual_scale = SCALES[index], True

    def _select_next_token(self) -> None:
        if positions := self._token_positions:
            self.set_cursor(
                positions[(positions.index(self.position) + 1) % len(positions) if self.position in positions else 0]
            )

    def _toggle_ruler(self) -> None:
        self._ruler_origin = self.position if self._ruler_origin is None else None
        self._update_shades()


def _list_token_positions(board: Board) -> list[Hex]:
    """Return the hexes of the tokens, with one hex for each hull and none for shots."""
    bodies = ((position, tokens[0].body) for position, tokens in board.tokens.items() if tokens)
    return [position for position, body in bodies if not body or (not body.small and position == get_anchor_hex(body))]
