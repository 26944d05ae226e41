"""Encoding a board or a plot as PNG."""

from gmdesk.rendering.map_limits import check_exported_size
from gmdesk.rendering.png.hex_map import draw_hex_map
from gmdesk.rendering.png.plot_map import draw_plot_map
from gmdesk_rules.engine.views.panes import Board, Plot


def render_png(view: Board | Plot, title: str) -> bytes:
    check_exported_size(view)
    return (draw_hex_map(view, title) if isinstance(view, Board) else draw_plot_map(view, title)).encode_png()
