"""Borders, margins and overlays for rows of segments."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style

from gmdesk.rendering.segments import (
    ACCENT,
    DIM,
    SPACE,
    SegmentRow,
    fit_to_width,
    get_row_text,
    measure_row,
    pad_to_height,
    render_line,
)
from gmdesk_rules.engine.views.lines import Line


def draw_horizontal_border(title: Line, width: int, style: Style, corners: str = "├┤", note: Line = "") -> SegmentRow:
    """Return a border between the two characters `corners`, with `title` at the left and `note` at the right."""
    left, right = render_line(title), render_line(note)
    left = [SPACE, *left, SPACE] if measure_row(left) else []
    right = [SPACE, *right, SPACE] if 0 < measure_row(right) <= width - 6 - measure_row(left) else []
    if measure_row(left) > width - 2:
        left = fit_to_width(left, width - 2)
    fill_width = width - 2 - measure_row(left) - measure_row(right)
    return [Segment(corners[0], style), *left, Segment("─" * fill_width, style), *right, Segment(corners[1], style)]


def add_side_borders(rows: Iterable[SegmentRow], style: Style) -> list[SegmentRow]:
    border = Segment("│", style)
    return [[border, *row, border] for row in rows]


def draw_box(
    title: Line, rows: Sequence[SegmentRow], width: int, height: int, *, active: bool = True, note: Line = ""
) -> list[SegmentRow]:
    """Return `rows`, each two cells narrower than `width`, inside a rounded border."""
    style = ACCENT if active else DIM
    inside = add_side_borders(pad_to_height(rows, width - 2, height - 2), style)
    return [
        draw_horizontal_border(title, width, style, "╭╮"),
        *inside,
        draw_horizontal_border("", width, style, "╰╯", note),
    ]


def add_margins(rows: Iterable[SegmentRow]) -> list[SegmentRow]:
    return [[SPACE, *row, SPACE] for row in rows]


def overlay_at_bottom(background: list[SegmentRow], rows: list[SegmentRow]) -> list[SegmentRow]:
    """Return `background` with its last rows replaced by `rows`."""
    return [*background[: max(0, len(background) - len(rows))], *rows[-len(background) :]]


def overlay_centred(
    background: list[SegmentRow], box: list[SegmentRow], width: int
) -> tuple[list[SegmentRow], int, int]:
    """Return `box` centred over a dimmed `background`, and the column and row of its top left corner."""
    left, top = (width - measure_row(box[0])) // 2, (len(background) - len(box) + 1) // 2
    right = width - left - measure_row(box[0])
    rows = []
    for y, row in enumerate(background):
        text = get_row_text(row)
        if top <= y < top + len(box):
            head, tail = _crop_around_box(text, left, right)
            rows.append([Segment(head, DIM), *box[y - top], Segment(tail, DIM)])
        else:
            rows.append([Segment(text, DIM)])
    return rows, left, top


@lru_cache(maxsize=256)
def _crop_around_box(text: str, left: int, right: int) -> tuple[str, str]:
    """Return the visible parts of `text` on each side of a box, with one blank cell next to each border."""
    head, tail = set_cell_size(text, max(left - 1, 0)), set_cell_size(text[::-1], max(right - 1, 0))[::-1]
    return head + " " * bool(left), " " * bool(right) + tail
