"""A line of a view: text, styled spans and gauges. Users' text is never parsed as markup here."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, format_value, say


class TextStyle(StrEnum):
    """The semantic style of a span. The last six are the sides' colours."""

    PLAIN = "plain"
    DIM = "dim"
    STRONG = "strong"
    HEADING = "heading"
    GOOD = "good"
    WARN = "warn"
    BAD = "bad"
    CYAN = "cyan"
    GREEN = "green"
    YELLOW = "yellow"
    MAGENTA = "magenta"
    BLUE = "blue"
    RED = "red"


class Span(NamedTuple):
    """Text with a style. A `width` pads or cuts it, so that spans align as columns."""

    text: Value
    style: TextStyle = TextStyle.PLAIN
    width: int = 0
    right: bool = False


class Gauge(NamedTuple):
    """A bar. Without a `style`, its colour goes from good to bad as it empties."""

    value: int | Fraction
    maximum: int | Fraction
    width: int = 8
    style: TextStyle | None = None

    @property
    def share(self) -> float:
        return min(max(float(self.value) / float(self.maximum), 0), 1) if self.maximum > 0 else 0

    @property
    def bar(self) -> tuple[str, str]:
        """The filled part and the empty one. The bar is full or empty only when the value is."""
        share = self.share
        cells = min(max(round(share * self.width), 1), self.width - 1) if 0 < share < 1 else int(share) * self.width
        return "▆" * cells, "▁" * (self.width - cells)


type Part = str | int | Fraction | Message | Span | Gauge
type Line = Part | list[Part]


def get_parts(line: Line) -> Sequence[Part]:
    return line if isinstance(line, list) else [line]


def format_line(line: Line) -> str:
    """Return `line` as plain text."""
    return "".join(map(_format_part, get_parts(line)))


def get_side_style(world: World, side: str | None) -> TextStyle:
    matching_side = world[Side].get(side)
    return TextStyle(matching_side.colour.value) if matching_side else TextStyle.DIM


def create_side_span(world: World, side: str | None) -> Span:
    """Return the name of `side` in its colour."""
    matching_side = world[Side].get(side)
    return Span(matching_side.name if matching_side else say("nobody"), get_side_style(world, side))


def _format_part(part: Part) -> str:
    if isinstance(part, Gauge):
        return "".join(part.bar)
    if isinstance(part, Span):
        return format_value(part.text).rjust(part.width) if part.right else format_value(part.text).ljust(part.width)
    return format_value(part)
