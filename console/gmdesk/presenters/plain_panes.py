"""Panes as plain lines and as JSON data."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from gmdesk.presenters.log_lines import format_agenda, format_stop
from gmdesk.presenters.tabs import Tab, list_tabs
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.state.core import CampaignSettings, Side, Stop
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.storage.entries import Entry
from gmdesk_rules.engine.text import format_value, say
from gmdesk_rules.engine.views.lines import Line, format_line
from gmdesk_rules.engine.views.panes import Board, Detail, Listing, Plot, get_line
from gmdesk_rules.engine.views.setup import SETUP


def format_overview(world: World) -> Iterator[Line]:
    """Yield the games' time, the sides, the agenda and each pane's tables."""
    yield " · ".join(
        [world.get_singleton(CampaignSettings).name, *(str(game.status(world)) for game in get_games(world).rulesets)]
    )
    yield say("Sides: {sides}", sides=[side.name for side in world[Side]] or say("none yet"))
    for stop in world[Stop]:
        yield from format_stop(stop, world)
    yield from islice(format_agenda(world), len(world[Stop]), None)
    for tab in list_tabs(get_games(world)):
        view = tab.build_view(world)
        if tab.id != SETUP.id and not isinstance(view, Board | Plot):
            for _, listing in view:
                yield from _format_listing(listing, world)


def format_tab(tab: Tab, world: World) -> Iterator[Line]:
    """Yield the tables of `tab`, each followed by the detail of every row."""
    view = tab.build_view(world)
    if isinstance(view, Board):
        for position in sorted({*view.grounds, *view.tokens}):
            yield from _format_detail(view.detail(position))
        return
    if isinstance(view, Plot):
        for piece in view.pieces:
            yield from _format_detail(view.detail(piece.subject))
        return
    for _, listing in view:
        yield from _format_listing(listing, world)
        for id in listing.list_ids(world):
            yield from _format_detail(listing.detail(world[listing.entity_type][id]))


def serialize_tab(tab: Tab, world: World) -> dict[str, Any]:
    """Return the saved rows of the entities that `tab` shows, by table and id."""
    view = tab.build_view(world)
    if isinstance(view, Board):
        markers = [*view.grounds.values(), *(token for tokens in view.tokens.values() for token in tokens)]
        entities = [marker.subject for marker in markers]
    elif isinstance(view, Plot):
        entities = [piece.subject for piece in view.pieces]
    else:
        entities = [world[listing.entity_type][id] for _, listing in view for id in listing.list_ids(world)]
    data: dict[str, Any] = {}
    for entity in entities:
        data.setdefault(entity.table, {})[entity.id] = entity.dump_row()
    return data


def serialize_entry(entry: Entry) -> dict[str, Any]:
    events = [{"when": str(event.when), "text": str(event.text), "rule": event.rule} for event in entry.events]
    return {"number": entry.number, "command": entry.command, "faces": entry.faces, "events": events}


def _format_listing(listing: Listing[Any], world: World) -> Iterator[Line]:
    rows = [
        [format_line(cell) for cell in listing.row(world[listing.entity_type][id])] for id in listing.list_ids(world)
    ]
    if not rows:
        return
    rows.insert(0, [format_value(column.title) for column in listing.columns])
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    yield ""
    for row in rows:
        cells = zip(row, widths, listing.columns, strict=True)
        yield "  ".join(cell.rjust(width) if column.right else cell.ljust(width) for cell, width, column in cells)


def _format_detail(detail: Detail) -> Iterator[Line]:
    yield ""
    yield f"── {format_value(detail.title)}"
    yield from map(get_line, [*detail.aside, *detail.lines])
