"""Adding a piece to the table."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.games.airships.state.pieces import TablePiece


def add_piece(act: Act, piece: TablePiece) -> None:
    """Add `piece` to the world, and require that no piece of its type has its name."""
    table = act.world[type(piece)]
    duplicate_reason = piece.describe_duplicate_name()
    act.require(not table.where(name=piece.name), "", duplicate_reason)
    table.add(piece)
