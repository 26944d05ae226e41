"""A plot as an image, with a coordinate grid."""

from itertools import count, takewhile

from gmdesk.rendering.png.image_canvas import FOREGROUND, GRID_COLOUR, ImageCanvas, get_colour, offset_point
from gmdesk_rules.engine.name_index import truncate_text
from gmdesk_rules.engine.text import format_value
from gmdesk_rules.engine.views.lines import TextStyle
from gmdesk_rules.engine.views.panes import Plot

_IMAGE_SIZE = 1000
_MAX_GRID_LINE_COUNT = 14
# The outline of a hull as angles and distances from its centre, clockwise from the bow.
_HULL_OUTLINE = ((0, 18), (50, 9), (150, 15), (180, 10), (210, 15), (310, 9))


def draw_plot_map(plot: Plot, title: str) -> ImageCanvas:
    scale = _IMAGE_SIZE / max(plot.width, plot.height)
    width, height = plot.width * scale, plot.height * scale
    canvas = ImageCanvas((width, height), title)
    steps = (factor * 10**power for power in count() for factor in (1, 2, 5))
    step = next(step for step in steps if max(plot.width, plot.height) / step <= _MAX_GRID_LINE_COUNT)
    for coordinate in takewhile(lambda coordinate: coordinate <= plot.width, count(0, step)):
        canvas.draw_line([(coordinate * scale, 0), (coordinate * scale, height)], GRID_COLOUR, 0.7)
        canvas.draw_text((coordinate * scale, -10), coordinate, get_colour(TextStyle.DIM), 11)
    for coordinate in takewhile(lambda coordinate: coordinate <= plot.height, count(0, step)):
        canvas.draw_line([(0, coordinate * scale), (width, coordinate * scale)], GRID_COLOUR, 0.7)
        canvas.draw_text((-13, coordinate * scale), coordinate, get_colour(TextStyle.DIM), 11)
    canvas.draw_line([(0, 0), (width, 0), (width, height), (0, height), (0, 0)], FOREGROUND, 1.4)
    for piece in plot.pieces:
        x, y = piece.at[0] * scale, piece.at[1] * scale
        canvas.draw_line([(x, y), offset_point((x, y), piece.heading, 45)], get_colour(piece.style), 1.2, dashed=True)
        canvas.draw_polygon(
            (x, y),
            [offset_point((0, 0), piece.heading + angle, distance) for angle, distance in _HULL_OUTLINE],
            get_colour(piece.style),
        )
        canvas.draw_text((x, y + 28), truncate_text(format_value(piece.label), 28), get_colour(piece.style), 14)
    return canvas
