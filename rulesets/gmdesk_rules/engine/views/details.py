"""The lines of which games build their detail panels."""

from typing import NamedTuple

from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.text import Value, format_value, say
from gmdesk_rules.engine.views.lines import Part, Span, TextStyle
from gmdesk_rules.engine.views.panes import Item, create_edit_cell

EMPTY_MARK = "–"


def create_dim_span(text: Value) -> Span:
    return Span(text, TextStyle.DIM)


def create_heading(title: Value) -> Span:
    return Span(title, TextStyle.HEADING)


class DetailLayout(NamedTuple):
    """Lines of a label and a value, with the values aligned at column `label_width`."""

    label_width: int

    def create_line(self, label: Value, *parts: Part) -> list[Part]:
        """Return `parts` after `label`. A label that is too long shifts them, and is never cut."""
        return [Span(label, TextStyle.DIM, max(self.label_width, len(format_value(label)) + 1)), *parts]

    def create_setting(self, entity: Entity, field_name: str, label: Value, shown: Value | None = None) -> Item:
        """Return a line on which the field `field_name` is edited. It shows `shown`, or else the saved value."""
        value = entity.dump_row().get(field_name)
        if shown is None:
            shown = (say("yes") if value else say("no")) if isinstance(value, bool) else str(value)
        return Item(self.create_line(label, Span(shown)), create_edit_cell(entity, field_name, value))

    def create_notes(self, entity: Entity) -> Item:
        """Return the line of the master's notes on `entity`. A side's view must not include it."""
        return self.create_setting(entity, "notes", say("Notes"), entity.dump_row()["notes"] or EMPTY_MARK)
