"""The tokens of a hex board, drawn in the few cells inside a hex."""

from collections.abc import Sequence
from functools import cache

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from gmdesk.rendering.segments import STYLES, SegmentRow, get_row_text, highlight_row
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.text import escape_controls, format_value
from gmdesk_rules.engine.views.lines import TextStyle
from gmdesk_rules.engine.views.panes import Body, Marker

ARROWS = {12: "↑", 2: "↗", 4: "↘", 6: "↓", 8: "↙", 10: "↖"}

_HOUR_ARROWS = ARROWS | {1: "↗", 3: "→", 5: "↘", 7: "↙", 9: "←", 11: "↖"}
_BOW_GLYPHS = {12: "▲", 2: "◥", 4: "◢", 6: "▼", 8: "◣", 10: "◤"}
_MIN_FULL_NAME_WIDTH = 5


def get_anchor_hex(body: Body) -> Hex:
    """Return the hex in which the name and the guns of `body` are drawn."""
    return body.hexes[(len(body.hexes) - 1) // 2]


def format_marker_label(marker: Marker, inner_width: int) -> str:
    return set_cell_size(escape_controls(marker.glyph + format_value(marker.label)), inner_width).rstrip()


def draw_token_cells(tokens: Sequence[Marker], position: Hex, inner_width: int) -> SegmentRow:
    token, body = tokens[0], tokens[0].body
    if body and not body.small:
        return _draw_hull_cells(token, body, position, inner_width)
    if body:
        count = str(len(tokens)) if len(tokens) > 1 else ""
        head, suffix = token.glyph + _HOUR_ARROWS[body.hour], count or format_value(token.label)
        text = (head + suffix if cell_len(head + suffix) <= inner_width else head).center(inner_width)
    else:
        suffix = f"+{len(tokens) - 1}" if len(tokens) > 1 else ""
        text = format_marker_label(token, max(1, inner_width - len(suffix))) + suffix
    return [Segment(set_cell_size(escape_controls(text), inner_width), _get_token_style(token.style, is_solid=False))]


def draw_hull_status(tokens: Sequence[Marker], position: Hex, inner_width: int) -> SegmentRow:
    """Return the lower line of a hex under a hull: its badge and its guns' hours. Empty for any other hex."""
    body = tokens[0].body if tokens else None
    if not body or body.small:
        return []
    hours = "/".join(map(str, body.barrels))
    fitting_texts = (
        text for text in (body.badge + hours, body.badge, hours.partition("/")[0]) if 0 < len(text) <= inner_width
    )
    text = next(fitting_texts, "") if position == get_anchor_hex(body) else ""
    return [Segment(text.center(inner_width), _get_token_style(tokens[0].style, is_solid=True))]


def highlight_cursor_cells(cells: SegmentRow) -> SegmentRow:
    """Return `cells` highlighted. A hull is already in reverse video, so it is underlined and loses its colour."""
    is_solid = cells and cells[0].style and cells[0].style.reverse
    return (
        [Segment(get_row_text(cells), _get_token_style(TextStyle.PLAIN, is_solid=True) + Style(underline=True))]
        if is_solid
        else highlight_row(cells)
    )


def _draw_hull_cells(token: Marker, body: Body, position: Hex, inner_width: int) -> SegmentRow:
    style = _get_token_style(token.style, is_solid=True)
    if position != get_anchor_hex(body):
        text = body.badge[:1] if position == body.hexes[-1] and body.badge else _BOW_GLYPHS.get(body.hour, "■")
        return [Segment(text.center(inner_width), style)]
    name = escape_controls(format_value(token.label))
    # Truncate from the start, because A12 truncated from the end would read as A1.
    name = name if inner_width >= _MIN_FULL_NAME_WIDTH else name.replace("-", "")[-inner_width:]
    mark = body.badge[:1] or (_HOUR_ARROWS[body.barrels[0]] if body.barrels else "")
    text = name + mark if cell_len(name + mark) <= inner_width else name
    return [Segment(set_cell_size(text.center(inner_width), inner_width), style)]


@cache
def _get_token_style(style: TextStyle, *, is_solid: bool) -> Style:
    return STYLES[style] + Style(bold=True, reverse=is_solid or None)
