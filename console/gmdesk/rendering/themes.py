"""The dark and light themes. Rows are drawn in the terminal's 16 colours, which a theme then replaces."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from gmdesk.config.preferences import Theme
from gmdesk.rendering.segments import PLAIN, SegmentRow


class _Palette(NamedTuple):
    """Indices into the terminal's 256 colours."""

    background: int
    foreground: int
    dim_foreground: int
    colours: Mapping[str, int]


_PALETTES = {
    Theme.DARK: _Palette(
        234, 252, 244, {"red": 210, "green": 114, "yellow": 222, "bright_blue": 75, "magenta": 176, "cyan": 80}
    ),
    Theme.LIGHT: _Palette(
        231, 235, 243, {"red": 160, "green": 28, "yellow": 130, "bright_blue": 26, "magenta": 127, "cyan": 30}
    ),
}


def apply_theme(row: SegmentRow, theme: Theme) -> SegmentRow:
    if theme is Theme.TERMINAL:
        return row
    return [Segment(text, _convert_style(style or PLAIN, theme)) for text, style, _ in row]


@cache
def _convert_style(style: Style, theme: Theme) -> Style:
    background, foreground, dim_foreground, colours = _PALETTES[theme]
    colour = colours[style.color.name] if style.color else dim_foreground if style.dim else foreground
    return Style(color=f"color({colour})", bgcolor=f"color({background})", bold=style.bold, reverse=style.reverse)
