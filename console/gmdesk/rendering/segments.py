"""Lines of a view as rows of terminal cells, in the terminal's own 16 colours.

Text becomes segments directly, so it never meets a markup parser.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from rich.style import Style

from gmdesk_rules.engine.text import escape_controls, format_value
from gmdesk_rules.engine.views.lines import Gauge, Line, Span, TextStyle, get_parts

type SegmentRow = list[Segment]

STYLES = {
    style: Style(color=style.value)
    for style in (TextStyle.CYAN, TextStyle.GREEN, TextStyle.YELLOW, TextStyle.MAGENTA, TextStyle.RED)
} | {
    TextStyle.BLUE: Style(color="bright_blue"),
    TextStyle.PLAIN: Style(),
    TextStyle.DIM: Style(dim=True),
    TextStyle.STRONG: Style(bold=True),
    TextStyle.HEADING: Style(color="cyan", bold=True),
    TextStyle.GOOD: Style(color="green"),
    TextStyle.WARN: Style(color="yellow"),
    TextStyle.BAD: Style(color="red"),
}
PLAIN, DIM, ACCENT = STYLES[TextStyle.PLAIN], STYLES[TextStyle.DIM], STYLES[TextStyle.CYAN]
POINTER = Segment("▸", STYLES[TextStyle.HEADING])
SPACE = Segment(" ", PLAIN)

_MIN_WRAP_WIDTH = 8
_WRAP_TOKEN = re.compile(r"\n|[^\S\n]+|\S+")


def render_line(line: Line, *, keep_newlines: bool = False) -> SegmentRow:
    """Return `line` as segments at its natural width."""
    row: SegmentRow = []
    for part in get_parts(line):
        if isinstance(part, Span):
            row += _render_text(format_value(part.text), part.style, part.width, part.right, keep_newlines)
        elif isinstance(part, Gauge):
            row += _render_gauge(part)
        else:
            row += _render_text(format_value(part), TextStyle.PLAIN, 0, False, keep_newlines)
    return row


@lru_cache(maxsize=4096)
def _render_text(text: str, style: TextStyle, width: int, align_right: bool, keep_newlines: bool) -> SegmentRow:
    """Return `text` as segments. Cached, because consecutive details repeat their labels and most values."""
    escaped_text = (
        "\n".join(map(escape_controls, text.splitlines())) if keep_newlines and "\n" in text else escape_controls(text)
    )
    row = [Segment(escaped_text, STYLES[style])]
    return fit_to_width(row, width, align_right=align_right) if width else row


def render_to_width(line: Line, width: int, *, align_right: bool = False) -> SegmentRow:
    """Return `line` padded, or truncated with an ellipsis, to exactly `width` cells."""
    return fit_to_width(render_line(line), width, align_right=align_right)


def measure_row(row: SegmentRow) -> int:
    return cell_len(get_row_text(row))


def get_row_text(row: SegmentRow) -> str:
    return "".join([segment.text for segment in row])


def fit_to_width(row: SegmentRow, width: int, *, align_right: bool = False) -> SegmentRow:
    free_width = width - measure_row(row)
    if free_width >= 0:
        padding = [_get_blank_segment(free_width)] if free_width else []
        return padding + row if align_right else row + padding
    kept: SegmentRow = []
    remaining_width = width
    for text, style, _ in row:
        if cell_len(text) >= remaining_width:
            return (
                [*kept, Segment(set_cell_size(text, remaining_width - 1) + "…", style)] if remaining_width > 0 else kept
            )
        kept.append(Segment(text, style))
        remaining_width -= cell_len(text)
    return kept


def wrap_line(line: Line, width: int) -> list[SegmentRow]:
    """Return `line` wrapped between words, with a hanging indent."""
    row = render_line(line, keep_newlines=True)
    text = get_row_text(row)
    if "\n" not in text:
        free_width = width - cell_len(text)
        if free_width >= 0:
            return [[*row, _get_blank_segment(free_width)]]
        if cell_len(text.rstrip()) <= width or width < _MIN_WRAP_WIDTH:
            return [Segment.adjust_line_length(row, width)]
    leading = len(text) - len(text.lstrip(" "))
    indent = min(leading + 2 if len(row) > 1 else leading, width // 2)
    rows: list[SegmentRow] = [[]]
    used_width = 0
    for token, style in ((token, segment.style) for segment in row for token in _WRAP_TOKEN.findall(segment.text)):
        for chunk in chop_cells(token, width - indent) if cell_len(token) > width - indent else [token]:
            if chunk == "\n" or used_width + cell_len(chunk) > width:
                rows.append([_get_blank_segment(indent)])
                used_width = indent
                if chunk.isspace():
                    break
            rows[-1].append(Segment(chunk, style))
            used_width += cell_len(chunk)
    return [fit_to_width(list(Segment.simplify(row)), width) for row in rows]


def wrap_lines(lines: Iterable[Line], width: int, max_row_count: int | None = None) -> list[SegmentRow]:
    """Return `lines` wrapped. Rows beyond `max_row_count` are dropped, and the last row then ends in an ellipsis."""
    rows: list[SegmentRow] = []
    for line in lines:
        rows += wrap_line(line, width)
        if max_row_count is not None and len(rows) > max_row_count:
            return [
                *rows[: max_row_count - 1],
                fit_to_width([*_strip_trailing_space(rows[max_row_count - 1]), Segment(" …", DIM)], width),
            ][:max_row_count]
    return rows


def pad_to_height(rows: Sequence[SegmentRow], width: int, height: int) -> list[SegmentRow]:
    return [*rows[:height], *[[_get_blank_segment(width)]] * (height - len(rows))]


def highlight_row(row: SegmentRow) -> SegmentRow:
    """Return `row` in reverse video, all in the colour of its first segment."""
    first_style = next((segment.style for segment in row if segment.text), None)
    return [Segment(get_row_text(row), _get_reverse_style(first_style))] if row else []


@cache
def _get_reverse_style(style: Style | None) -> Style:
    return Style(color=style.color if style else None, reverse=True)


@cache
def _get_blank_segment(width: int) -> Segment:
    return Segment(" " * width, PLAIN)


def _strip_trailing_space(row: SegmentRow) -> SegmentRow:
    return row[:-1] if row and row[-1].text.isspace() else row


def _render_gauge(gauge: Gauge) -> SegmentRow:
    share, (filled, empty) = gauge.share, gauge.bar
    style = gauge.style or (TextStyle.GOOD if share > 0.5 else TextStyle.WARN if share > 0.25 else TextStyle.BAD)
    return [Segment(filled, STYLES[style]), Segment(empty, DIM)]
