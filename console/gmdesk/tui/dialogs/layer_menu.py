"""The menu that shows and hides a board's map layers."""

from functools import partial

from gmdesk.tui.panels.board import BoardPanel
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.menu import Menu, MenuOption
from gmdesk_rules.engine.text import say


def open_layer_menu(session: Session, board: BoardPanel, selected_index: int = 0) -> None:
    """Open the menu. It reopens after each toggle, so that several layers can be set in a row."""

    def toggle_layer(index: int) -> None:
        layer, is_visible = board.layers[index]
        board.set_layer_visibility(layer, not is_visible)
        open_layer_menu(session, board, index)

    options = [
        MenuOption(f"{'■' if is_visible else '□'} {layer.title}", partial(toggle_layer, index))
        for index, (layer, is_visible) in enumerate(board.layers)
    ]
    Menu(session.stack, say("Map layers"), options).open_dialog(selected_index)
