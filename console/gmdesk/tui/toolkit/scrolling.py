"""Keeping a cursor inside a scrolled viewport."""

MAX_SCROLL_DISTANCE = 10**9


def compute_scroll_top(top: int, cursor: int, height: int, line_count: int, margin: int = 0) -> int:
    """Return the first visible line. It jumps by half a page, so that most keys redraw only two lines."""
    if not top + margin <= cursor < top + height:
        top = cursor - height // 2
    return max(0, min(top, line_count - height))
