"""The renderers refuse a map that is too large, whatever the game lets a save hold."""

import resource
import subprocess
import sys

import pytest

from gmdesk.rendering.map_limits import MAX_EXPORTED_HEXES
from gmdesk.rendering.png.encoder import render_png
from gmdesk.rendering.segments import get_row_text
from gmdesk.tui.panels import text_maps
from gmdesk.tui.panels.board import BoardPanel
from gmdesk.tui.panels.plot import PlotPanel
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.views.lines import TextStyle
from gmdesk_rules.engine.views.panes import Board, Marker, Piece, Plot
from tests.support.terminal import contains_text

SUBJECT = Side(id="asel", name="Asel")


def build_board(side_length):
    positions = {"Ur": Hex(0, 0), "Kish": Hex(side_length - 1, side_length - 1)}
    grounds = {position: Marker("o", name, TextStyle.PLAIN, SUBJECT) for name, position in positions.items()}
    return Board("Map", side_length, side_length, grounds, {}, {}, lambda position: None)


def build_plot(coordinate):
    piece = Piece((coordinate, 5), 0, "Kish", TextStyle.RED, SUBJECT)
    return Plot("Table", max(100, coordinate), 100, [piece], lambda _: None, lambda _: (), lambda *_: "")


OVERSIZED_VIEWS = [build_board(10_000), build_board(10**30), build_plot(1e300), build_plot(-1e18)]


@pytest.mark.parametrize("view", [build_board(MAX_EXPORTED_HEXES + 1), *OVERSIZED_VIEWS])
def test_an_oversized_map_is_not_exported(caravan, view, monkeypatch):
    monkeypatch.setattr(text_maps, "list_known_maps", lambda world, side: [("map", "Day 1", view)])
    with pytest.raises(RuleViolationError, match=r"maximum .* Kish"):
        render_png(view, "Asel")
    with pytest.raises(RuleViolationError, match=r"maximum .* Kish"):
        text_maps.render_text_maps(caravan.world, SUBJECT)


@pytest.mark.parametrize("view", OVERSIZED_VIEWS)
def test_the_console_shows_the_limit_in_place_of_an_oversized_map(view):
    panel = BoardPanel() if isinstance(view, Board) else PlotPanel()
    panel.set_board(view) if isinstance(view, Board) else panel.set_plot(view)
    next(binding for binding in panel.list_bindings() if binding.primary_key == "M").handler()
    panel.move_cursor(10**9)
    assert panel.note
    assert contains_text(
        "\n".join(map(get_row_text, panel.draw_rows(50, 20, active=True))), "The farthest object is Kish"
    )


def test_the_largest_map_is_drawn_within_one_gigabyte():
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    script = f"import {__name__} as maps; print(maps.render_png(maps.build_board({MAX_EXPORTED_HEXES}), 'Asel')[1:4])"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, preexec_fn=limit_memory, check=True)
    assert b"PNG" in result.stdout
