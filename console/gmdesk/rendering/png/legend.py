"""The legend under a map image: a dial of the clock's hours, and the meaning of each symbol."""

import math
import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from gmdesk.rendering.png.image_canvas import (
    FOREGROUND,
    GRID_COLOUR,
    Colour,
    ImageCanvas,
    get_colour,
    measure_text_width,
    offset_point,
)
from gmdesk.rendering.png.symbols import (
    DEGREES_PER_HOUR,
    TINT_OPACITY,
    compute_hexagon_corners,
    draw_ground,
    draw_token,
)
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.text import Value, format_value
from gmdesk_rules.engine.views.lines import TextStyle
from gmdesk_rules.engine.views.panes import Board, Point

_DIAL_SIZE, _CELL_WIDTH, _ROW_HEIGHT = 124, 112, 62
_MIN_WRAP_WIDTH, _MAX_CAPTION_LINE_COUNT, _CELL_GAP, _SYMBOL_RADIUS = 13, 2, 8, 11
_FONT_SIZES = range(12, 7, -1)


class _LegendEntry(NamedTuple):
    meaning: Value
    draw_symbol: Callable[[ImageCanvas, Point], None]


class MapLegend:
    """Lists only the symbols that are on the board, so it reveals no more than the map does."""

    def __init__(self, board: Board, width: float) -> None:
        self._entries = list(
            {
                format_value(entry.meaning): entry
                for entry in (*_list_marker_entries(board), *_list_layer_entries(board))
            }.values()
        )
        self._column_count = max(1, int((width - _DIAL_SIZE) // _CELL_WIDTH))
        self.width = max(width, _DIAL_SIZE + _CELL_WIDTH)
        self.height = max(_DIAL_SIZE, _ROW_HEIGHT * math.ceil(len(self._entries) / self._column_count))

    def draw_legend(self, canvas: ImageCanvas, top: float) -> None:
        canvas.draw_line([(0, top), (self.width, top)], GRID_COLOUR, 1)
        _draw_dial(canvas, (_DIAL_SIZE / 2 - 10, top + _DIAL_SIZE / 2 + 10))
        for index, entry in enumerate(self._entries):
            row, column = divmod(index, self._column_count)
            x, y = _DIAL_SIZE + _CELL_WIDTH * (column + 0.5), top + 28 + _ROW_HEIGHT * row
            entry.draw_symbol(canvas, (x, y))
            lines, font_size = fit_caption(format_value(entry.meaning))
            for line_index, text in enumerate(lines):
                canvas.draw_text((x, y + 21 + 13 * line_index), text, FOREGROUND, font_size, halo=False)


def fit_caption(meaning: str) -> tuple[list[str], int]:
    """Return `meaning` in at most two lines, and the largest font size at which they fit a legend cell."""
    wraps = (textwrap.wrap(meaning, wrap_width, break_long_words=False) for wrap_width in count(_MIN_WRAP_WIDTH))
    lines = next(lines for lines in wraps if len(lines) <= _MAX_CAPTION_LINE_COUNT)
    fitting_sizes = (
        font_size
        for font_size in _FONT_SIZES
        if all(measure_text_width(line, font_size) <= _CELL_WIDTH - _CELL_GAP for line in lines)
    )
    return lines, next(fitting_sizes, _FONT_SIZES[-1])


def _list_marker_entries(board: Board) -> list[_LegendEntry]:
    grounds = {marker.glyph: marker for marker in board.grounds.values()}
    tokens = {marker.glyph: marker for markers in board.tokens.values() for marker in markers}

    def draw_marker(glyph: str, canvas: ImageCanvas, at: Point) -> None:
        marker = (tokens | grounds)[glyph]._replace(style=TextStyle.PLAIN)
        if marker.body:
            canvas.draw_text(at, glyph, FOREGROUND, 2 * _SYMBOL_RADIUS, halo=False)
        else:
            (draw_ground if glyph in grounds else draw_token)(canvas, at, marker, _SYMBOL_RADIUS)

    return [_LegendEntry(meaning, partial(draw_marker, glyph)) for glyph, meaning in board.list_shown_legend()]


def _list_layer_entries(board: Board) -> list[_LegendEntry]:
    entries = []
    for layer in (layer for layer in board.layers if layer.pictured):
        if styles := sorted({shade.style for shade in layer.shades(Hex(0, 0)).values()}):
            entries.append(_LegendEntry(layer.title, partial(_draw_tints, [get_colour(style) for style in styles])))
        for ray in layer.rays()[:1]:
            entries.append(_LegendEntry(layer.title, partial(_draw_dashes, get_colour(ray.style))))
    return entries


def _draw_tints(colours: Sequence[Colour], canvas: ImageCanvas, at: Point) -> None:
    for index, colour in enumerate(colours):
        centre = at[0] + (index - (len(colours) - 1) / 2) * 2.4 * _SYMBOL_RADIUS, at[1]
        canvas.draw_polygon(
            centre, compute_hexagon_corners(_SYMBOL_RADIUS + 1, _SYMBOL_RADIUS - 1), colour, opacity=TINT_OPACITY
        )
        canvas.draw_polygon(
            centre, compute_hexagon_corners(_SYMBOL_RADIUS + 1, _SYMBOL_RADIUS - 1), colour, outline_width=1
        )


def _draw_dashes(colour: Colour, canvas: ImageCanvas, at: Point) -> None:
    canvas.draw_line([(at[0] - 23, at[1]), (at[0] + 23, at[1])], colour, 1.7, dashed=True)


def _draw_dial(canvas: ImageCanvas, at: Point) -> None:
    """Draw the hours by which orders name directions: even hours are a hex's edges, and odd hours its corners."""
    canvas.draw_polygon(at, compute_hexagon_corners(34, 29), FOREGROUND, outline_width=1.2)
    for hour in range(1, 13):
        degrees, colour = hour * DEGREES_PER_HOUR, get_colour(TextStyle.DIM) if hour % 2 else FOREGROUND
        canvas.draw_line(
            [at, offset_point(at, degrees, 34 if hour % 2 else 29)], GRID_COLOUR if hour % 2 else FOREGROUND, 1
        )
        canvas.draw_text(offset_point(at, degrees, 44), hour, colour, 10 if hour % 2 else 13, halo=False)
    canvas.draw_disc(at, 3, FOREGROUND)
