"""Who receives the events of the skirmish."""

from gmdesk_rules.engine.state.core import EVERYONE
from gmdesk_rules.games.airships.state.pieces import TablePiece


def list_public_audience(*involved_pieces: TablePiece) -> list[str]:
    """Return the audience of a public event: the post for everyone, and the sides that own `involved_pieces`."""
    return [EVERYONE, *(piece.side for piece in involved_pieces)]
