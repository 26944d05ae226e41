"""The largest maps that the renderers draw. A save can hold a position far beyond them."""

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.panes import Board, Plot

MAX_EXPORTED_HEXES = 300
"""The maximum width and height of a PNG or text map. The largest image uses about 130 MB of memory."""
MAX_CONSOLE_HEXES = 1000
"""The maximum width and height of a board in the console, which draws only the visible part."""
MAX_TABLE_SIZE = 1_000_000


def check_exported_size(view: Board | Plot) -> None:
    """Raise `RuleViolationError` if `view` is too large for a PNG or a text map."""
    if isinstance(view, Plot):
        error = find_plot_size_error(view)
    else:
        columns, rows = view.compute_occupied_ranges()
        error = find_board_size_error(view, columns.stop - columns.start, rows.stop - rows.start, MAX_EXPORTED_HEXES)
    if error:
        raise error


def find_board_size_error(board: Board, column_count: int, row_count: int, max_hexes: int) -> RuleViolationError | None:
    if max(column_count, row_count) <= max_hexes:
        return None
    reason = say(
        "The map spans {columns} × {rows} hexes. The maximum size that can be drawn is {limit} × {limit}.",
        columns=column_count,
        rows=row_count,
        limit=max_hexes,
    )
    markers = {position: tokens[0] for position, tokens in board.tokens.items() if tokens} | dict(board.grounds)
    if markers:
        position = max(markers, key=max)
        name = markers[position].label
        reason = say("{reason} The farthest object is {name}, at {at}.", reason=reason, name=name, at=str(position))
    return RuleViolationError(reason)


def find_plot_size_error(plot: Plot) -> RuleViolationError | None:
    reason = say("The maximum table size that can be drawn is {limit} × {limit}.", limit=MAX_TABLE_SIZE)
    for piece in plot.pieces:
        if not all(abs(coordinate) <= MAX_TABLE_SIZE for coordinate in piece.at):
            at = ",".join(f"{coordinate:.15g}" for coordinate in piece.at)
            return RuleViolationError(
                say("{reason} The farthest object is {name}, at {at}.", reason=reason, name=piece.label, at=at)
            )
    return None if plot.width <= MAX_TABLE_SIZE and plot.height <= MAX_TABLE_SIZE else RuleViolationError(reason)
