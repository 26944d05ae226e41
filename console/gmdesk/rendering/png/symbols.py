"""The symbols that a map image and its legend share."""

from gmdesk.rendering.png.image_canvas import BACKGROUND, ImageCanvas, get_colour
from gmdesk_rules.engine.views.panes import Marker, Point

DEGREES_PER_HOUR = 30


TINT_OPACITY = 0.14


def compute_hexagon_corners(radius: float, half_height: float) -> list[Point]:
    """Return the corners of a flat-top hex, clockwise from 9 o'clock."""
    upper = [(-radius, 0.0), (-radius / 2, -half_height), (radius / 2, -half_height)]
    return [*upper, *((-x, -y) for x, y in upper)]


def draw_ground(canvas: ImageCanvas, at: Point, marker: Marker, radius: int) -> None:
    canvas.draw_disc(at, radius, get_colour(marker.style))
    canvas.draw_disc(at, radius - 2, BACKGROUND)
    canvas.draw_text(at, marker.glyph, get_colour(marker.style), round(radius * 1.25), halo=False)


def draw_token(canvas: ImageCanvas, at: Point, marker: Marker, radius: int) -> None:
    canvas.draw_disc(at, radius + 1, BACKGROUND)
    canvas.draw_disc(at, radius, get_colour(marker.style))
    canvas.draw_text(at, marker.glyph, BACKGROUND, round(radius * 1.2), halo=False)
