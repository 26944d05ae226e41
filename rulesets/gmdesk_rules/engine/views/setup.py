"""The Setup pane: sides, settings and catalogues, listed from their declarations alone."""

from functools import partial
from typing import Any

from gmdesk_rules.engine.state.fields import list_leaf_fields
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_value, say
from gmdesk_rules.engine.views.lines import Span, TextStyle
from gmdesk_rules.engine.views.panes import Column, Detail, Item, Listing, Pane, create_edit_cell

_MAX_LABEL_WIDTH = 28


def build_plain_detail(world: World, entity: Entity) -> Detail:
    """Return a detail with every value of `entity`, each editable in place."""
    fields = list(list_leaf_fields(type(entity), entity.dump_row()))
    width = min(_MAX_LABEL_WIDTH, max((len(format_value(field.label)) for field in fields), default=0))
    items = []
    for field in fields:
        text = "" if field.default is None else field.type.format_value(field.default, world)
        value = Span(text) if text else Span("–", TextStyle.DIM)
        items.append(
            Item(
                [Span(field.label, TextStyle.DIM, width), "  ", value],
                create_edit_cell(entity, field.name, field.default),
            )
        )
    return Detail(entity.display_name, items)


def _build_view(world: World) -> list[Listing[Any]]:
    return [
        Listing(
            entity_type,
            [Column(entity_type.heading)],
            lambda entity: [entity.display_name],
            partial(build_plain_detail, world),
        )
        for entity_type in world.schema.entity_types.values()
        if entity_type.is_in_setup
    ]


SETUP = Pane(
    "setup",
    say("Setup"),
    99,
    _build_view,
    share=35,
    about=say(
        "The sides, the catalogues and the house rules. A new campaign starts here: n adds a side. Tab leads to the"
        " values, and Enter changes one."
    ),
)
