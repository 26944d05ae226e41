"""An image with a title and a frame, and antialiased drawing primitives for it."""

import io
import math
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from gmdesk_rules.engine.text import Value, escape_controls, format_value
from gmdesk_rules.engine.views.lines import TextStyle
from gmdesk_rules.engine.views.panes import Point

type Colour = tuple[int, int, int]

BACKGROUND, FOREGROUND, GRID_COLOUR = (243, 234, 214), (58, 48, 38), (196, 181, 150)
MARGIN, TITLE_HEIGHT = 30, 44

_STYLE_COLOURS = {
    TextStyle.CYAN: (0, 118, 138),
    TextStyle.GREEN: (52, 120, 46),
    TextStyle.YELLOW: (170, 108, 0),
    TextStyle.MAGENTA: (146, 52, 146),
    TextStyle.BLUE: (44, 84, 180),
    TextStyle.RED: (184, 44, 38),
    TextStyle.DIM: (122, 110, 92),
}
_STYLE_COLOURS |= {
    TextStyle.GOOD: _STYLE_COLOURS[TextStyle.GREEN],
    TextStyle.WARN: _STYLE_COLOURS[TextStyle.YELLOW],
    TextStyle.BAD: _STYLE_COLOURS[TextStyle.RED],
}
# Pillow does not antialias lines, so shapes are drawn larger by this factor and then reduced.
_OVERSAMPLING = 3


def get_colour(style: TextStyle) -> Colour:
    return _STYLE_COLOURS.get(style, FOREGROUND)


def offset_point(start: Point, degrees: float, length: float) -> Point:
    """Return the point at `length` from `start`, on a heading of `degrees` clockwise from the top."""
    return start[0] + length * math.sin(math.radians(degrees)), start[1] - length * math.cos(math.radians(degrees))


def measure_text_width(text: str, font_size: int) -> float:
    return _load_font(font_size).getlength(escape_controls(text))


class ImageCanvas:
    """Coordinates are relative to the top left corner of the drawing area, inside the margins."""

    def __init__(self, size: Point, title: str) -> None:
        width = max(math.ceil(size[0]), math.ceil(measure_text_width(title, 20)), 360)
        height = MARGIN + TITLE_HEIGHT + math.ceil(size[1]) + MARGIN
        self._image = Image.new("RGB", (width + 2 * MARGIN, height), BACKGROUND)
        self._origin = MARGIN + (width - round(size[0])) // 2, MARGIN + TITLE_HEIGHT
        drawing = ImageDraw.Draw(self._image)
        drawing.text((MARGIN, 20), escape_controls(title), FOREGROUND, _load_font(20))
        drawing.rectangle((5, 5, self._image.width - 6, self._image.height - 6), outline=GRID_COLOUR, width=2)

    def draw_text(self, at: Point, text: Value, colour: Colour, font_size: int, *, halo: bool = True) -> None:
        """Draw `text` centred on `at`. `halo` adds an outline that keeps it readable over lines."""
        if label := escape_controls(format_value(text)).strip():
            if halo:
                self._paste_mask(at, _render_text_mask(label, font_size, 2), BACKGROUND)
            self._paste_mask(at, _render_text_mask(label, font_size, 0), colour)

    def draw_disc(self, at: Point, radius: int, colour: Colour) -> None:
        self._paste_mask(at, _render_disc_mask(radius), colour)

    def draw_polygon(
        self, at: Point, corners: Sequence[Point], colour: Colour, *, outline_width: float = 0, opacity: float = 1
    ) -> None:
        """Draw a polygon whose `corners` are relative to `at`. It is filled if `outline_width` is 0."""
        self._paste_mask(at, _render_polygon_mask(tuple(corners), outline_width, opacity), colour)

    def draw_line(self, points: Sequence[Point], colour: Colour, width: float, *, dashed: bool = False) -> None:
        for start, end in pairwise(points):
            # Short segments keep each mask small, and make most of them cache hits.
            segment_count = max(1, min(round(math.dist(start, end) / (9 if dashed else 40)), 400))
            delta_x, delta_y = (end[0] - start[0]) / segment_count, (end[1] - start[1]) / segment_count
            mask = _render_line_mask(round(delta_x, 1), round(delta_y, 1), width)
            for index in range(0, segment_count, 1 + dashed):
                self._paste_mask((start[0] + delta_x * (index + 0.5), start[1] + delta_y * (index + 0.5)), mask, colour)

    def encode_png(self) -> bytes:
        data = io.BytesIO()
        self._image.save(data, "PNG", compress_level=1)
        return data.getvalue()

    def _paste_mask(self, centre: Point, mask: Image.Image, colour: Colour) -> None:
        left, top = centre[0] + self._origin[0] - mask.width / 2, centre[1] + self._origin[1] - mask.height / 2
        self._image.paste(colour, (round(left), round(top)), mask)


@cache
def _load_font(font_size: int) -> ImageFont.FreeTypeFont:
    spec = find_spec("ziafont")
    directory = Path(spec.origin).parent if spec and spec.origin else Path()
    return ImageFont.truetype(directory / "fonts" / "DejaVuSans.ttf", font_size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _render_text_mask(text: str, font_size: int, stroke_width: int) -> Image.Image:
    mask = Image.new("L", (math.ceil(_load_font(font_size).getlength(text)) + 8, font_size + 12))
    ImageDraw.Draw(mask).text(
        (mask.width / 2, mask.height / 2), text, 255, _load_font(font_size), "mm", stroke_width=stroke_width
    )
    return mask


def _create_oversampled_mask(half_size: Point) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    mask = Image.new(
        "L", (2 * math.ceil(half_size[0] + 1) * _OVERSAMPLING, 2 * math.ceil(half_size[1] + 1) * _OVERSAMPLING)
    )
    return mask, ImageDraw.Draw(mask)


def _convert_to_mask_points(mask: Image.Image, points: Sequence[Point]) -> list[Point]:
    return [(mask.width / 2 + x * _OVERSAMPLING, mask.height / 2 + y * _OVERSAMPLING) for x, y in points]


@cache
def _render_disc_mask(radius: int) -> Image.Image:
    mask, drawing = _create_oversampled_mask((radius, radius))
    drawing.ellipse(_convert_to_mask_points(mask, [(-radius, -radius), (radius, radius)]), 255)
    return mask.reduce(_OVERSAMPLING)


@lru_cache(maxsize=256)
def _render_polygon_mask(corners: tuple[Point, ...], outline_width: float, opacity: float) -> Image.Image:
    mask, drawing = _create_oversampled_mask(
        (max(abs(x) for x, _ in corners) + outline_width, max(abs(y) for _, y in corners) + outline_width)
    )
    if outline_width:
        drawing.line(
            _convert_to_mask_points(mask, [*corners, corners[0]]),
            round(255 * opacity),
            round(outline_width * _OVERSAMPLING),
        )
    else:
        drawing.polygon(_convert_to_mask_points(mask, corners), round(255 * opacity))
    return mask.reduce(_OVERSAMPLING)


@lru_cache(maxsize=1024)
def _render_line_mask(delta_x: float, delta_y: float, width: float) -> Image.Image:
    mask, drawing = _create_oversampled_mask((abs(delta_x) / 2 + width, abs(delta_y) / 2 + width))
    drawing.line(
        _convert_to_mask_points(mask, [(-delta_x / 2, -delta_y / 2), (delta_x / 2, delta_y / 2)]),
        255,
        round(width * _OVERSAMPLING),
    )
    return mask.reduce(_OVERSAMPLING)
