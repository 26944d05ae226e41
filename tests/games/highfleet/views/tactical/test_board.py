import random

import pytest

from gmdesk.rendering.segments import get_row_text
from gmdesk.tui.panels.board import BoardPanel
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.games.highfleet.views.tactical.board import build_battle_board
from tests.support.screen import ScreenDriver


def open_battle_pane(battle_driver, size=(80, 24)):
    return ScreenDriver(battle_driver.driver.campaign, size).press_keys("escape").click_text("Battle")


def test_a_turn_is_played_by_keys_on_a_board_that_fits_80x24(battle_driver):
    battle_driver.open_battle("Cruiser, Sloop")
    screen = open_battle_pane(battle_driver)
    assert all(name in screen.text for name in ("A1↑", "A2↑", "G1↓", "Turn 1: Asel", "8/8"))
    start = battle_driver.get_combatant("A-2").at
    screen.press_keys("N o up up tab").type_text("1").press_keys("tab").type_text("2")
    assert "Line at 1" in screen.text
    screen.press_keys("enter enter escape")
    assert (battle_driver.get_combatant("A-2").at, len(battle_driver.salvos)) == (Hex(start.column, start.row - 2), 2)
    screen.press_keys("space enter escape")
    assert "G-1 moves" in screen.press_keys("space").text
    assert "helm G-1 " in screen.press_keys("escape o").text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_the_whole_board_stays_visible_beside_the_orders(battle_driver, size):
    battle_driver.open_battle("Sloop: 2", "Sloop", A1="0,14", A2="14,14", G1="14,0")
    text = open_battle_pane(battle_driver, size).press_keys("o").text
    assert all(name in text for name in ("A1", "A2", "G1"))


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_ship_is_warned_of_the_salvos_that_point_at_it(battle_driver, size):
    battle_driver.open_battle(A1="7,12", G1="7,4").run_commands("helm A-1 salvos=2")
    text = open_battle_pane(battle_driver, size).press_keys("N").text
    assert text.count("•↑") == 2
    assert "incoming ×2: up to 200" in text


@pytest.mark.parametrize("size", [(38, 18), (50, 18), (56, 36), (74, 36), (140, 36)])
def test_cached_rows_equal_freshly_drawn_rows(battle_driver, size):
    battle_driver.open_battle("Cruiser, Frigate, Sloop", "Frigate, Sloop").run_commands("autoplay 1")
    board, generator = build_battle_board(battle_driver.driver.world, None), random.Random(1)
    cached_panel = BoardPanel()
    cached_panel.set_board(board)
    for position in generator.choices([*board.tokens, Hex(0, 7)], k=20):
        fresh_panel = BoardPanel()
        fresh_panel.set_board(board)
        for panel in (cached_panel, fresh_panel):
            panel.set_cursor(position)
        rows = cached_panel.draw_rows(*size, active=True)
        assert rows == fresh_panel.draw_rows(*size, active=True)
        assert {len(get_row_text(row)) for row in rows} == {size[0]}


def test_a_crowded_board_counts_its_ships_and_never_cuts_a_name_into_another(battle_driver):
    battle_driver.open_battle("Sloop: 12", "Sloop", A12="3,7").run_commands("helm A-1")
    screen = open_battle_pane(battle_driver).press_keys("up up up")
    assert "12/12" in screen.text
    assert "No orders yet: A-2, A-3" in screen.text
    [row] = [line for line in screen.press_keys("o").text.split("\n") if line.startswith("│ 7 ")]
    assert row[10:12] == "12"
