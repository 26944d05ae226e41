"""An open table, drawn in Braille dots. A cell has 2 × 4 dots, so a dot is about square."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

from rich.cells import cell_len
from rich.segment import Segment

from gmdesk.presenters.selection import Selection
from gmdesk.rendering.boxes import add_margins
from gmdesk.rendering.map_limits import find_plot_size_error
from gmdesk.rendering.segments import DIM, SPACE, STYLES, SegmentRow, highlight_row, wrap_lines
from gmdesk.tui.panels.panel import PrimaryPanel
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk_rules.engine.name_index import NameIndex
from gmdesk_rules.engine.text import escape_controls, format_value, say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle
from gmdesk_rules.engine.views.panes import Detail, Piece, Plot, Point, Shortcut, Stroke

_BRAILLE_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_HEADING_ARROWS = "↑↗→↘↓↙←↖"
_MAX_ZOOM = 8


class PlotPanel(PrimaryPanel):
    def __init__(self) -> None:
        self.strokes: Sequence[Stroke] = ()
        """Extra strokes, drawn over the plot's own."""
        self._selected_address = ""
        self._ruler_origin_address = ""
        self._zoom = 1
        self._viewport_origin: Point = (0, 0)
        self._scale = 1.0
        self._frame_cache: tuple[object, list[SegmentRow]] = (None, [])

    def set_plot(self, plot: Plot) -> None:
        self._plot, self._frame_cache = plot, (None, [])
        self._pieces = {piece.subject.address: piece for piece in plot.pieces}
        self._piece_cells = {address: _draw_piece(piece) for address, piece in self._pieces.items()}
        self.select_piece(self._selected_address)

    def select_piece(self, address: str) -> None:
        self._selected_address = address if address in self._pieces else next(iter(self._pieces), "")

    @property
    def position(self) -> str:
        return self._selected_address

    @property
    def note(self) -> Line:
        ruler_origin, selected = self._pieces.get(self._ruler_origin_address), self._pieces.get(self._selected_address)
        if not ruler_origin or not selected:
            return Span(f"{self._plot.width:g} × {self._plot.height:g}", TextStyle.DIM)
        if ruler_origin is selected:
            return Span(say("ruler: pick another"), TextStyle.WARN)
        return Span(self._plot.measure(ruler_origin.subject, selected.subject), TextStyle.WARN)

    @property
    def shortcuts(self) -> Sequence[Shortcut]:
        return self._plot.shortcuts

    def build_detail(self) -> Detail | None:
        return self._plot.detail(self._pieces[self._selected_address].subject) if self._selected_address else None

    def get_selection(self) -> Selection:
        return Selection([self._pieces[self._selected_address].subject] if self._selected_address else [])

    def apply_query(self, query: str) -> None:
        names = NameIndex("", {address: piece.subject.display_name for address, piece in self._pieces.items()})
        self._selected_address = next(iter(names.find_matching_keys(query)), self._selected_address)

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [
            KeyBinding("M", say("ruler"), self._toggle_ruler, rank=25),
            KeyBinding("+ =", say("nearer"), partial(self._change_zoom, 2), rank=45),
            KeyBinding("-", say("farther"), partial(self._change_zoom, 0.5)),
            *super().list_bindings(),
        ]

    def move_cursor(self, steps: int) -> None:
        if addresses := list(self._pieces):
            self._selected_address = addresses[
                min(max(addresses.index(self._selected_address) + steps, 0), len(addresses) - 1)
            ]

    def handle_click(self, x: int, y: int) -> None:
        def measure_distance(address: str) -> float:
            return math.dist(self._convert_to_dots(self._pieces[address].at), (2 * x, 4 * y))

        self._selected_address = min(self._pieces, key=measure_distance, default="")

    def draw_rows(self, width: int, height: int, *, active: bool) -> list[SegmentRow]:
        cache_key = width, height, self._selected_address, self._ruler_origin_address, self._zoom, self.strokes
        if self._frame_cache[0] != cache_key:
            self._frame_cache = cache_key, self._draw_plot(width, height)
        return self._frame_cache[1]

    def _draw_plot(self, width: int, height: int) -> list[SegmentRow]:
        if error := find_plot_size_error(self._plot):
            return add_margins(wrap_lines([Span(str(error), TextStyle.BAD)], width - 2, height))
        self._update_viewport(2 * width - 1, 4 * height - 1)
        grid = [[SPACE] * width for _ in range(height)]
        for stroke in self._list_strokes():
            for x, y in self._rasterize_polyline(stroke.points, 2 * width, 4 * height):
                previous_glyph = grid[y // 4][x // 2].text
                dots = (ord(previous_glyph) if previous_glyph != " " else 0x2800) | _BRAILLE_BITS[x % 2][y % 4]
                grid[y // 4][x // 2] = Segment(chr(dots), STYLES[stroke.style])
        visible_pieces = list(self._list_visible_pieces(width, height))
        occupied_cells = {(x, y) for x, y, _ in visible_pieces}
        for x, y, (_, *label) in visible_pieces:
            start = _find_label_start(x, y, len(label), width, occupied_cells)
            grid[y][start : start + len(label)] = label
            occupied_cells.update((column, y) for column in range(start, start + len(label)))
        # Arrows are drawn last, so that no label hides a piece's position.
        for x, y, (arrow, *_) in visible_pieces:
            grid[y][x] = arrow
        return [_merge_segments(row[:width]) for row in grid]

    def _update_viewport(self, dot_width: int, dot_height: int) -> None:
        """Scale the table to `dot_width` × `dot_height`. When zoomed in, centre it on the selected piece."""
        size = self._plot.width, self._plot.height
        self._scale = self._zoom * min(dot_width / size[0], dot_height / size[1])
        spans = dot_width / self._scale, dot_height / self._scale
        centre = self._pieces[self._selected_address].at if self._selected_address else (0, 0)
        left, top = (
            (extent - span) / 2 if span >= extent else min(max(middle - span / 2, 0), extent - span)
            for middle, span, extent in zip(centre, spans, size, strict=True)
        )
        self._viewport_origin = left, top

    def _list_strokes(self) -> Iterator[Stroke]:
        width, height = self._plot.width, self._plot.height
        yield Stroke([(0, 0), (width, 0), (width, height), (0, height), (0, 0)], TextStyle.DIM)
        if selected := self._pieces.get(self._selected_address):
            yield from self._plot.strokes(selected.subject)
            if ruler_origin := self._pieces.get(self._ruler_origin_address):
                yield Stroke([ruler_origin.at, selected.at], TextStyle.WARN)
        yield from self.strokes

    def _convert_to_dots(self, point: Point) -> Point:
        return (point[0] - self._viewport_origin[0]) * self._scale, (point[1] - self._viewport_origin[1]) * self._scale

    def _rasterize_polyline(
        self, points: Sequence[Point], dot_width: int, dot_height: int
    ) -> Iterator[tuple[int, int]]:
        for (x0, y0), (x1, y1) in pairwise(map(self._convert_to_dots, points)):
            steps = min(max(round(max(abs(x1 - x0), abs(y1 - y0))), 1), _MAX_ZOOM * (dot_width + dot_height))
            for step in range(steps + 1):
                x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
                if 0 <= x < dot_width and 0 <= y < dot_height:
                    yield x, y

    def _list_visible_pieces(self, width: int, height: int) -> Iterator[tuple[int, int, SegmentRow]]:
        """Yield the cell coordinates and the segments of each visible piece. The selected piece comes last."""
        for address in sorted(self._pieces, key=self._selected_address.__eq__):
            dot_x, dot_y = self._convert_to_dots(self._pieces[address].at)
            x, y = round(dot_x) // 2, round(dot_y) // 4
            if 0 <= x < width and 0 <= y < height:
                cells = self._piece_cells[address]
                yield x, y, [highlight_row([cell])[0] for cell in cells] if address == self._selected_address else cells

    def _toggle_ruler(self) -> None:
        self._ruler_origin_address = "" if self._ruler_origin_address else self._selected_address

    def _change_zoom(self, factor: float) -> None:
        self._zoom = int(min(max(self._zoom * factor, 1), _MAX_ZOOM))


def _find_label_start(x: int, y: int, length: int, width: int, occupied_cells: set[tuple[int, int]]) -> int:
    """Return the first column of a label: right of its piece, unless only the left is free."""
    starts = [start for start in (x + 1, x - length) if 0 <= start <= width - length] or [0]
    free_starts = (
        start for start in starts if occupied_cells.isdisjoint((column, y) for column in range(start, start + length))
    )
    return next(free_starts, starts[0])


def _draw_piece(piece: Piece) -> SegmentRow:
    letters = _HEADING_ARROWS[round(piece.heading / 45) % 8] + escape_controls(format_value(piece.label))
    return [Segment(letter, STYLES.get(piece.style, DIM)) for letter in letters if cell_len(letter) == 1]


def _merge_segments(cells: SegmentRow) -> SegmentRow:
    runs = (list(run) for _, run in groupby(cells, key=lambda cell: id(cell.style)))
    return [Segment("".join([cell.text for cell in run]), run[0].style) for run in runs]
