"""A side's maps as plain text, drawn by the panels that draw them on the screen."""

from collections.abc import Iterator

from gmdesk.publishing.exports import list_known_maps
from gmdesk.rendering.map_limits import check_exported_size
from gmdesk.rendering.segments import get_row_text
from gmdesk.tui.panels.board import BoardPanel
from gmdesk.tui.panels.plot import PlotPanel
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.reports.posts import use_reader_language
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_value, say
from gmdesk_rules.engine.views.panes import Board, Plot

_PLOT_SIZE = (80, 30)


def render_text_maps(world: World, side: Side) -> list[str]:
    with use_reader_language(world, side):
        lines = [
            line
            for _, time, view in list_known_maps(world, side)
            for line in (f"{side.name} · {time}", *_render_map(view))
        ]
    if not lines:
        raise RuleViolationError(say("{side} has nothing on any map.", side=side.name))
    return lines


def _render_map(view: Board | Plot) -> Iterator[str]:
    check_exported_size(view)
    if isinstance(view, Plot):
        plot = PlotPanel()
        plot.set_plot(view._replace(strokes=lambda piece: ()))
        yield from map(get_row_text, plot.draw_rows(*_PLOT_SIZE, active=False))
        return
    board = BoardPanel()
    board.set_board(view._replace(layers=[layer._replace(on=True) for layer in view.layers if layer.pictured]))
    yield from map(get_row_text, board.draw_occupied_area())
    yield "   ".join(f"{glyph} {format_value(meaning)}" for glyph, meaning in view.list_shown_legend())
