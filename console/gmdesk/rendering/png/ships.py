"""The tokens that have a body, in a board's image: hulls with their guns, and shots in flight."""

import math
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from gmdesk.rendering.png.image_canvas import BACKGROUND, FOREGROUND, GRID_COLOUR, ImageCanvas, get_colour, offset_point
from gmdesk.rendering.png.symbols import DEGREES_PER_HOUR
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.text import format_value
from gmdesk_rules.engine.views.lines import TextStyle
from gmdesk_rules.engine.views.panes import Body, Marker, Point

_DOWNWARD_HOURS = range(4, 9)
_MAX_LABEL_COUNT = 3


def draw_bodies(
    canvas: ImageCanvas, tokens: Iterable[Marker], get_hex_centre: Callable[[Hex], Point], radius: int
) -> None:
    """Draw the hulls, then the shots. Identical shots at one position are drawn as one, with their count."""
    shots: dict[tuple[Point, int, str], list[Marker]] = {}
    for token in {token.subject.address: token for token in tokens}.values():
        centres = [get_hex_centre(position) for position in token.body.hexes] if token.body else []
        if token.body and token.body.small:
            shots.setdefault((_compute_centroid(centres), token.body.hour, token.glyph), []).append(token)
        elif token.body:
            _draw_ship(canvas, token, token.body, centres, radius)
    for (at, hour, _), identical_shots in shots.items():
        _draw_shots(canvas, identical_shots, hour, at, radius)


def _compute_centroid(points: Sequence[Point]) -> Point:
    return fmean(x for x, _ in points), fmean(y for _, y in points)


def _draw_ship(canvas: ImageCanvas, token: Marker, body: Body, centres: Sequence[Point], radius: int) -> None:
    centroid = _compute_centroid(centres)
    anchor = centres[(len(centres) - 1) // 2]
    length = math.dist(centres[0], centres[-1]) / 2 + radius * 0.78
    outline = _rotate_outline(_build_hull_outline(length, radius * (0.3 + 0.07 * len(centres))), body.hour)
    deck = _rotate_outline(
        _build_hull_outline(length - radius * 0.14, radius * (0.18 + 0.07 * len(centres))), body.hour
    )
    canvas.draw_polygon((centroid[0] + radius / 10, centroid[1] + radius / 7), outline, FOREGROUND, opacity=0.22)
    canvas.draw_polygon(centroid, outline, get_colour(token.style))
    canvas.draw_polygon(centroid, deck, BACKGROUND, opacity=0.25)
    canvas.draw_polygon(centroid, outline, FOREGROUND, outline_width=1.2)
    guns_point_down = body.barrels and body.barrels[0] in _DOWNWARD_HOURS
    _draw_name_plate(canvas, token, body, (anchor[0], anchor[1] + radius * (-0.85 if guns_point_down else 0.5)), radius)
    _draw_guns(canvas, body, anchor, radius)


def _build_hull_outline(length: float, beam: float) -> list[Point]:
    """Return lateral and forward offsets from the centre: a pointed bow, straight sides and a notched stern."""
    side = [
        (beam * 0.6, length - beam * 0.75),
        (beam, length - beam * 1.9),
        (beam, beam - length),
        (beam * 0.7, -length),
    ]
    return [
        (0, length),
        *side,
        (0, beam * 0.25 - length),
        *((-lateral, forward) for lateral, forward in reversed(side)),
    ]


def _rotate_outline(outline: Sequence[Point], hour: int) -> list[Point]:
    degrees = hour * DEGREES_PER_HOUR
    return [offset_point(offset_point((0, 0), degrees, forward), degrees + 90, lateral) for lateral, forward in outline]


def _draw_guns(canvas: ImageCanvas, body: Body, anchor: Point, radius: int) -> None:
    """Draw the barrels, the heaviest gun's longest. All casings are drawn first, so that none covers a barrel."""
    barrels = [
        (
            [anchor, offset_point(anchor, hour * DEGREES_PER_HOUR, radius * (0.62 if index else 0.92))],
            14 if index else 8,
        )
        for index, hour in enumerate(body.barrels)
    ]
    for colour, casing in ((BACKGROUND, radius / 14), (FOREGROUND, 0)):
        for barrel, width_divisor in barrels:
            canvas.draw_line(barrel, colour, radius / width_divisor + casing)
    if body.barrels:
        canvas.draw_disc(anchor, radius // 5, FOREGROUND)
        canvas.draw_disc(anchor, radius // 5 - 2, BACKGROUND)


def _draw_name_plate(canvas: ImageCanvas, token: Marker, body: Body, at: Point, radius: int) -> None:
    """Draw the ship's name, with its gauges below and its badge beside it."""
    (x, y), half_width, font_size = at, radius * 0.42, max(9, round(radius * 0.36))
    plate = [
        (-half_width - 2, -font_size * 0.55),
        (half_width + 2, -font_size * 0.55),
        (half_width + 2, font_size * 0.65),
        (-half_width - 2, font_size * 0.65),
    ]
    canvas.draw_polygon(at, plate, BACKGROUND)
    canvas.draw_text(at, token.label, FOREGROUND, font_size, halo=False)
    for index, share in enumerate(body.bars):
        bar_y = y + font_size * 0.75 + index * radius / 7
        style = TextStyle.BAD if share <= 1 / 4 else TextStyle.WARN if share <= 1 / 2 else TextStyle.GOOD
        canvas.draw_line([(x - half_width - 1, bar_y), (x + half_width + 1, bar_y)], BACKGROUND, radius / 6)
        canvas.draw_line([(x - half_width, bar_y), (x + half_width, bar_y)], GRID_COLOUR, radius / 10)
        if share:
            canvas.draw_line(
                [(x - half_width, bar_y), (x - half_width + 2 * half_width * share, bar_y)],
                get_colour(style),
                radius / 10,
            )
    canvas.draw_text((x + radius * 0.85, y), body.badge, get_colour(TextStyle.BAD), round(radius * 0.65))


def _draw_shots(canvas: ImageCanvas, identical_shots: Sequence[Marker], hour: int, at: Point, radius: int) -> None:
    degrees, colour, font_size = hour * DEGREES_PER_HOUR, get_colour(identical_shots[0].style), max(9, radius // 3)
    canvas.draw_line(
        [offset_point(at, degrees, -radius * 0.6), offset_point(at, degrees, radius * 0.35)], colour, radius / 18
    )
    arrowhead = [(0, radius * 0.62), (radius * 0.15, radius * 0.3), (-radius * 0.15, radius * 0.3)]
    canvas.draw_polygon(at, _rotate_outline(arrowhead, hour), colour)
    canvas.draw_text(at, identical_shots[0].glyph, colour, round(radius * 0.6), halo=False)
    # Named shots are listed, because orders refer to them by name. Unnamed shots are only counted.
    names = sorted(name for token in identical_shots if (name := format_value(token.label)))
    if not names:
        canvas.draw_text(
            offset_point(at, degrees - 90, radius * 0.5),
            f"×{len(identical_shots)}" * (len(identical_shots) > 1),
            colour,
            font_size,
        )
    lines = (
        names
        if len(names) <= _MAX_LABEL_COUNT
        else [*names[: _MAX_LABEL_COUNT - 1], f"+{len(names) - _MAX_LABEL_COUNT + 1}"]
    )
    x, y = offset_point(at, degrees + 90, radius * 0.65)
    for index, line in enumerate(lines):
        canvas.draw_text((x, y + (index - (len(lines) - 1) / 2) * font_size), line, colour, font_size)
