"""A board as an image, cropped to its occupied area."""

import math
from collections.abc import Iterable, Mapping, Sequence

from gmdesk.rendering.png.image_canvas import GRID_COLOUR, ImageCanvas, get_colour, offset_point
from gmdesk.rendering.png.legend import MapLegend
from gmdesk.rendering.png.ships import draw_bodies
from gmdesk.rendering.png.symbols import (
    DEGREES_PER_HOUR,
    TINT_OPACITY,
    compute_hexagon_corners,
    draw_ground,
    draw_token,
)
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.name_index import truncate_text
from gmdesk_rules.engine.text import format_value
from gmdesk_rules.engine.views.lines import TextStyle
from gmdesk_rules.engine.views.panes import Board, Marker, Point, Ray, Shade

_MAX_HEX_RADIUS, _MIN_HEX_RADIUS, _TARGET_IMAGE_SIZE = 40, 12, 1500
_MAX_LABEL_COUNT = 2
_MIN_NUMBERED_RADIUS = 26
"""Below this radius, a hex's coordinates would be illegible."""
_EDGE_HOURS = (10, 12, 2, 4, 6, 8)
"""The hour of the edge that follows each corner from `compute_hexagon_corners`."""


def draw_hex_map(board: Board, title: str) -> ImageCanvas:
    return _HexMapPainter(board, title).canvas


class _HexMapPainter:
    def __init__(self, board: Board, title: str) -> None:
        self._board = board
        self._columns, self._rows = board.compute_occupied_ranges()
        width_in_radii, height_in_radii = 1.5 * len(self._columns) + 0.5, math.sqrt(3) * (len(self._rows) + 0.5)
        # An even radius puts every hex's centre on a whole column of pixels.
        self._radius = 2 * int(
            min(max(_TARGET_IMAGE_SIZE / max(width_in_radii, height_in_radii), _MIN_HEX_RADIUS), _MAX_HEX_RADIUS) / 2
        )
        self._half_height = round(self._radius * math.sqrt(3) / 2)
        self._font_size = max(9, self._radius // 3)
        self._outline = compute_hexagon_corners(self._radius, self._half_height)
        height = self._half_height * (2 * len(self._rows) + 1) + 16
        legend = MapLegend(board, width_in_radii * self._radius)
        self.canvas = ImageCanvas(
            (legend.width, height + legend.height), f"{title} · {format_value(board.title)}" if board.arena else title
        )
        self._draw_board()
        legend.draw_legend(self.canvas, height)

    def _draw_board(self) -> None:
        board, layers = self._board, [layer for layer in self._board.layers if layer.pictured]
        self._draw_grid()
        for layer in layers:
            self._draw_shades(layer.shades(Hex(0, 0)))
        self._draw_rays(ray for layer in layers for ray in layer.rays())
        for position, (hour, style) in board.trails.items():
            self._draw_trail(position, hour, style)
        for position in sorted({*board.grounds, *board.tokens}):
            bodiless_tokens = [token for token in board.tokens.get(position, ()) if not token.body]
            self._draw_markers(position, board.grounds.get(position), bodiless_tokens)
        tokens = (token for tokens in board.tokens.values() for token in tokens)
        draw_bodies(self.canvas, tokens, self._compute_centre, self._radius)

    def _draw_grid(self) -> None:
        """Draw the hexes in three shades, with no two neighbours alike, so that a line of hexes is easy to follow."""
        for column in self._columns:
            self.canvas.draw_text(
                (self._compute_centre(Hex(column, 0))[0], -10), column, get_colour(TextStyle.DIM), 11, halo=False
            )
            for position in (Hex(column, row) for row in self._rows):
                x, y = self._compute_centre(position)
                if shade_level := position.half_row % 3:
                    self.canvas.draw_polygon((x, y), self._outline, GRID_COLOUR, opacity=0.08 * shade_level)
                self.canvas.draw_polygon((x, y), self._outline, GRID_COLOUR, outline_width=1)
                if self._radius >= _MIN_NUMBERED_RADIUS and position not in self._board.tokens:
                    self.canvas.draw_text((x, y - self._half_height + 8), str(position), GRID_COLOUR, 9, halo=False)
        for row in self._rows:
            self.canvas.draw_text(
                (-12, self._compute_centre(Hex(self._columns[0], row))[1]),
                row,
                get_colour(TextStyle.DIM),
                11,
                halo=False,
            )

    def _draw_shades(self, shades: Mapping[Hex, Shade]) -> None:
        """Tint the hexes of `shades`, with a border around each region of one style."""
        corners = self._outline
        for position in filter(self._is_shown, shades):
            (x, y), style = self._compute_centre(position), shades[position].style
            self.canvas.draw_polygon((x, y), corners, get_colour(style), opacity=TINT_OPACITY)
            for hour, *ends in zip(_EDGE_HOURS, corners, [*corners[1:], corners[0]], strict=True):
                if (
                    not (neighbour_shade := shades.get(position.get_neighbour(hour)))
                    or neighbour_shade.style is not style
                ):
                    self.canvas.draw_line(
                        [(x + offset_x, y + offset_y) for offset_x, offset_y in ends], get_colour(style), 0.8
                    )

    def _draw_rays(self, rays: Iterable[Ray]) -> None:
        """Draw `rays`, each with its label at the free point nearest to its end. Identical rays share one label."""
        labels: dict[tuple[Hex, int, int, TextStyle], dict[str, None]] = {}
        for ray in rays:
            if hex_count := sum(map(self._is_shown, ray.start.trace_ray(ray.hour, ray.hexes))):
                labels.setdefault((ray.start, ray.hour, hex_count, ray.style), {})[format_value(ray.label)] = None
        occupied_points = [
            self._compute_centre(position)
            for position in (*self._board.grounds, *self._board.tokens, *self._board.trails)
        ]
        captions = []
        for (start, hour, hex_count, style), texts in labels.items():
            origin, degrees = self._compute_centre(start), DEGREES_PER_HOUR * hour
            length = hex_count * (1.5 * self._radius if hour % 2 else 2 * self._half_height)
            self.canvas.draw_line([origin, offset_point(origin, degrees, length)], get_colour(style), 1.7, dashed=True)
            candidates = [
                offset_point(origin, degrees, distance) for distance in range(round(length), 0, -self._font_size)
            ]
            free_points = (
                point
                for point in candidates
                if all(math.dist(point, other) > 3.2 * self._font_size for other in occupied_points)
            )
            occupied_points.append(next(free_points, candidates[0]))
            captions.append((occupied_points[-1], " ".join(texts), style))
        for point, text, style in captions:
            self.canvas.draw_text(point, text, get_colour(style), self._font_size)

    def _draw_trail(self, position: Hex, hour: int, style: TextStyle) -> None:
        if hour:
            self.canvas.draw_line(
                [self._compute_centre(position), self._compute_centre(position.get_neighbour(hour))],
                get_colour(style),
                2.4,
            )
            arrowhead = [
                offset_point((0, 0), DEGREES_PER_HOUR * hour + angle, self._radius / 5) for angle in (0, 140, 220)
            ]
            self.canvas.draw_polygon(
                offset_point(self._compute_centre(position), DEGREES_PER_HOUR * hour, self._half_height),
                arrowhead,
                get_colour(style),
            )
        else:
            self.canvas.draw_disc(self._compute_centre(position), max(3, self._radius // 8), get_colour(style))

    def _draw_markers(self, position: Hex, ground: Marker | None, tokens: Sequence[Marker]) -> None:
        """Draw `ground` as a ring with its name below, and `tokens` as discs with their names above."""
        (x, y), marker_radius = self._compute_centre(position), round(self._radius * 0.34)
        # One token of each colour sorts first, so that a side's own fleets do not hide another side's.
        styles = [token.style for token in tokens]
        drawn_tokens = [
            tokens[token_index]
            for token_index in sorted(
                range(len(tokens)), key=lambda token_index: styles[token_index] in styles[:token_index]
            )[:_MAX_LABEL_COUNT]
        ]
        disc_count = len(drawn_tokens) + bool(ground)
        step = marker_radius * (1.9 if disc_count <= _MAX_LABEL_COUNT else 1.6)
        left = x - step * (disc_count - 1) / 2
        if ground:
            draw_ground(self.canvas, (left, y), ground, marker_radius)
            self.canvas.draw_text(
                (x, y + marker_radius + self._font_size * 0.7),
                _format_label(ground),
                get_colour(ground.style),
                self._font_size,
            )
        for index, token in enumerate(drawn_tokens):
            draw_token(self.canvas, (left + step * (index + bool(ground)), y), token, marker_radius)
            overflow_text = (
                f" +{len(tokens) - _MAX_LABEL_COUNT}" if index == _MAX_LABEL_COUNT - 1 < len(tokens) - 1 else ""
            )
            label_y = y - marker_radius - self._font_size * (0.7 + 1.1 * index)
            self.canvas.draw_text(
                (x, label_y), _format_label(token) + overflow_text, get_colour(token.style), self._font_size
            )

    def _is_shown(self, position: Hex) -> bool:
        return position.column in self._columns and position.row in self._rows

    def _compute_centre(self, position: Hex) -> Point:
        x = self._radius * (1 + 1.5 * (position.column - self._columns[0]))
        return x, self._half_height * (1 + position.half_row - 2 * self._rows[0])


def _format_label(marker: Marker) -> str:
    return truncate_text(format_value(marker.label), 20)
