"""The only visible widget: it displays rows, and sends the terminal only the cells that changed."""

from itertools import takewhile

from rich.segment import Segment
from textual.color import TRANSPARENT
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from gmdesk.config.preferences import Theme
from gmdesk.rendering.segments import PLAIN, SegmentRow, measure_row
from gmdesk.rendering.themes import apply_theme


class HiddenWidget(Widget):
    """A widget entirely behind the canvas. It renders no lines, which Textual would crop and discard at each key."""

    def render_lines(self, crop: Region) -> list[Strip]:
        return []


class HiddenScreen(HiddenWidget, Screen[None]):
    pass


class RepaintBoundary(HiddenWidget):
    """An invisible widget whose left edge is a column at which a repaint can start.

    Textual starts writing a changed line only at a widget's edge. This edge keeps it from resending the unchanged
    listing to the left of a detail.
    """

    DEFAULT_CSS = "Seam { position: absolute; width: 100%; height: 100%; }"

    _column = 0

    def set_column(self, column: int) -> None:
        if column != self._column:
            self._column, self.styles.offset = column, (column, 0)


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { position: absolute; width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self._rows: list[SegmentRow] = []
        self._strips: list[Strip] = []

    def set_theme(self, theme: Theme) -> None:
        self.theme, self._rows = theme, []

    def set_rows(self, rows: list[SegmentRow], width: int) -> None:
        previous_rows, self._rows = self._rows, rows
        if len(previous_rows) != len(rows) or width != self._strips[0].cell_length:
            self._strips = [self._build_strip(row, width) for row in rows]
            self.refresh()
            return
        dirty_regions = []
        for y, (old, new) in enumerate(zip(previous_rows, rows, strict=True)):
            if old != new:
                self._strips[y] = self._build_strip(new, width)
                start = min(_measure_common_prefix(old, new), width - 1)
                dirty_regions.append(Region(start, y, max(1, width - start - _measure_common_suffix(old, new)), 1))
        if dirty_regions:
            self.refresh(*dirty_regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return the strips directly: the widget has no border or colours for Textual to apply to each cell."""
        strips = self._strips[crop.y : crop.bottom]
        if crop.x or not strips or strips[0].cell_length < crop.right:
            strips = [strip.crop_extend(crop.x, crop.right, None) for strip in strips]
        return strips + [Strip.blank(crop.width)] * (crop.height - len(strips))

    def _build_strip(self, row: SegmentRow, width: int) -> Strip:
        strip = Strip(apply_theme(_merge_segments(row), self.theme), width)
        for line_filter in self.get_line_filters():
            strip = strip.apply_filter(line_filter, TRANSPARENT)
        return strip


def _merge_segments(row: SegmentRow) -> SegmentRow:
    """Return `row` in the fewest segments, as each costs an escape sequence. Spaces merge across colours."""
    merged: SegmentRow = []
    pending, current = "", PLAIN
    for text, style, _ in row:
        style = style or PLAIN
        if style is current or (not text.strip() and not style.reverse and not current.reverse):
            pending += text
        else:
            merged.append(Segment(pending, current or None))
            pending, current = text, style
    merged.append(Segment(pending, current or None))
    return merged if merged[0].text else merged[1:]


def _measure_common_prefix(old: SegmentRow, new: SegmentRow) -> int:
    return measure_row([first for first, _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))])


def _measure_common_suffix(old: SegmentRow, new: SegmentRow) -> int:
    """Return the number of identical cells at the right ends of `old` and `new`."""
    for count, (first, second) in enumerate(zip(reversed(old), reversed(new), strict=False)):
        if first != second:
            spaces = min(len(text) - len(text.rstrip(" ")) for text in (first.text, second.text))
            return measure_row(new[len(new) - count :]) + (spaces if first.style is second.style else 0)
    return 0
