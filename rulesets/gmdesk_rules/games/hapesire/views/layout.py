"""The layout that the game's detail panels share."""

from collections.abc import Sequence

from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.details import DetailLayout, create_heading
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle
from gmdesk_rules.engine.views.panes import Item
from gmdesk_rules.games.hapesire.views.viewer import EmpireViewer

DETAIL_LAYOUT = DetailLayout(label_width=13)


def build_section(title: Value, lines: Sequence[Line | Item]) -> list[Line | Item]:
    """Return `lines` under the heading `title`, or nothing if `lines` is empty."""
    return [create_heading(title), *lines] if lines else []


def create_warning_span(text: Value) -> Span:
    return Span(say("! {text}", text=text), TextStyle.WARN)


def build_notes_lines(viewer: EmpireViewer, entity: Entity) -> list[Item]:
    """Return the line of the notes on `entity` for the master, and no line for a side."""
    return [DETAIL_LAYOUT.create_notes(entity)] if viewer.is_master else []
