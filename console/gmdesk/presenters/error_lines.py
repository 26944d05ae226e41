"""An error as a styled line."""

from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle


def format_error(error: GmdeskError) -> Line:
    return Span(f"✗ {error}", TextStyle.BAD)
