"""Conversions of saved High Fleet rows to newer save formats."""

from gmdesk_rules.engine.state.models import Row


def migrate_row_to_format_2(table: str, row: Row) -> Row:
    """Add `sides` to a cipher. Its users in format 1 are derived from the fleets and the radiograms."""
    return row | {"sides": []} if table == "highfleet.ciphers" else row


ROW_MIGRATIONS = {2: migrate_row_to_format_2}
