"""The part of a side's post that a game provides."""

from collections.abc import Sequence
from typing import NamedTuple

from gmdesk_rules.engine.text import Value


class Chapter(NamedTuple):
    """A heading with its lines. One without lines is left out."""

    title: Value
    lines: Sequence[Value]
