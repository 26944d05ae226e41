"""Conversions of saved Hapesire rows from one save format to the next."""

from gmdesk_rules.engine.state.models import Row


def migrate_row_to_format_2(table: str, row: Row) -> Row:
    """Add `earlier_invaders` to a planet. Format 1 kept only the latest invader."""
    return {"earlier_invaders": [], **row} if table == "hapesire.planets" else row


ROW_MIGRATIONS = {2: migrate_row_to_format_2}
