"""The sections of the Projects pane that list tools, laboratories and ritual circles."""

from functools import partial
from typing import Any

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_signed, say
from gmdesk_rules.engine.views.details import create_dim_span
from gmdesk_rules.engine.views.lines import Line, Span, create_side_span, get_side_style
from gmdesk_rules.engine.views.panes import Column, Listing
from gmdesk_rules.engine.views.setup import build_plain_detail
from gmdesk_rules.games.overlords.queries.holdings import list_owned_ids
from gmdesk_rules.games.overlords.rules import equipment
from gmdesk_rules.games.overlords.state.facilities import Facility, Laboratory, RatedFacility, RitualCircle, Tool
from gmdesk_rules.games.overlords.views.numbers import format_compact_number
from gmdesk_rules.games.overlords.views.shortcuts import PROJECT_SHORTCUTS

_SIDE_COLUMN = Column(say("Side"), 8, spare=2)
_SIZE_COLUMN = Column(say("Size"), 7, right=True)
_EQUIPMENT_COLUMNS = (
    _SIDE_COLUMN,
    Column(say("Rating"), 6, right=True),
    Column(say("Breadth"), 7, right=True, spare=1),
    _SIZE_COLUMN,
)


def build_facility_listings(world: World, side: str | None) -> list[Listing[Any]]:
    """Return the listings of all facilities, or only those of `side` if it is given."""

    def build_name_cells(facility: Facility) -> list[Line]:
        if facility.side is None:
            return [facility.name, create_dim_span(say("anyone"))]
        return [Span(facility.name, get_side_style(world, facility.side)), create_side_span(world, facility.side)]

    def build_equipment_row(facility: RatedFacility) -> list[Line]:
        return [
            *build_name_cells(facility),
            format_signed(equipment.compute_effective_rating(facility)),
            facility.breadth,
            format_compact_number(facility.size, 4),
        ]

    def build_circle_row(circle: RitualCircle) -> list[Line]:
        return [*build_name_cells(circle), format_signed(circle.quality), format_compact_number(circle.size, 4)]

    build_detail = partial(build_plain_detail, world)
    circle_columns = [Column(say("Circle")), _SIDE_COLUMN, Column(say("Quality"), 14, right=True), _SIZE_COLUMN]
    listings: list[Listing[Any]] = [
        Listing(Tool, [Column(say("Tool")), *_EQUIPMENT_COLUMNS], build_equipment_row, build_detail, PROJECT_SHORTCUTS),
        Listing(
            Laboratory,
            [Column(say("Laboratory")), *_EQUIPMENT_COLUMNS],
            build_equipment_row,
            build_detail,
            PROJECT_SHORTCUTS,
        ),
        Listing(RitualCircle, circle_columns, build_circle_row, build_detail, PROJECT_SHORTCUTS),
    ]
    return (
        [listing._replace(ids=list_owned_ids(world, listing.entity_type, side)) for listing in listings]
        if side
        else listings
    )
