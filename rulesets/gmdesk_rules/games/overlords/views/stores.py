"""The sections of the Projects pane that list each side's souls, inventory, resources and technologies."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.models import Named
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.details import EMPTY_MARK, create_heading
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle, create_side_span
from gmdesk_rules.engine.views.panes import Column, Detail, EditableCell, Item, Listing, Shortcut
from gmdesk_rules.engine.views.setup import build_plain_detail
from gmdesk_rules.games.overlords.queries.holdings import find_participating_sides
from gmdesk_rules.games.overlords.queries.stores import get_store, list_latest_payments
from gmdesk_rules.games.overlords.state.catalogue import Material, Product, Technology
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.stores import CommonStore, ResourceStore
from gmdesk_rules.games.overlords.views.numbers import format_compact_number
from gmdesk_rules.games.overlords.views.shortcuts import PROJECT_SHORTCUTS

_NAME_WIDTH, _AMOUNT_WIDTH = 22, 9
_COLUMNS = (
    Column(say("Souls"), 7, right=True),
    Column(say("Items"), 5, right=True),
    Column(say("Tech"), 4, right=True),
)


def build_store_listings(world: World, viewer: str | None) -> list[Listing[Any]]:
    """Return the listings of all stores, or only that of `viewer` if it is given."""
    participating_sides = find_participating_sides(world)
    sides = Listing(
        Side,
        [Column(say("Side's store")), *_COLUMNS],
        lambda side: [create_side_span(world, side.id), *_build_total_cells(get_store(world, side.id))],
        partial(_build_detail, world, viewer is None),
        [*PROJECT_SHORTCUTS, Shortcut("g", "souls", say("souls"))],
        creation_verb="souls",
        ids=[id for id in world[Side].ids if id in participating_sides and viewer in (None, id)],
    )
    common = Listing(
        CommonStore,
        [Column(say("Common store")), *_COLUMNS],
        lambda store: [store.heading, *_build_total_cells(store)],
        lambda store: Detail(
            store.heading, [*build_plain_detail(world, store).lines, *_list_ledger_lines(world, None)]
        ),
        PROJECT_SHORTCUTS,
    )
    common_store = world.get_singleton(CommonStore)
    is_common_store_used = (
        common_store.inventory
        or common_store.technologies
        or any("side" not in row for row in world[Character].saved_rows.values())
    )
    return [sides, common] if is_common_store_used and not viewer else [sides]


def _build_total_cells(store: ResourceStore) -> list[Line]:
    souls = Span(format_compact_number(store.souls, 7), TextStyle.BAD if store.souls < 0 else TextStyle.PLAIN)
    return [souls, format_compact_number(sum(store.inventory.values()), 5), len(store.technologies)]


def _build_detail(world: World, is_for_master: bool, side: Side) -> Detail:
    lines = _list_store_lines(world, side.id, get_store(world, side.id))
    # The entries that a side does not own would disclose other sides' designs and technologies.
    return Detail(side.name, [line for line in lines if is_for_master or not _is_unowned_item(line)])


def _is_unowned_item(line: Line | Item) -> bool:
    return isinstance(line, Item) and bool(line.subjects) and not (line.cell and line.cell.value)


def _list_ledger_lines(world: World, side: str | None) -> Iterator[Line]:
    """Yield the latest payments of `side`, newest first, each with its phase."""
    if payments := list_latest_payments(world, side):
        yield from ("", create_heading(say("Ledger")))
    for payment in payments:
        souls = Span(
            ("+" if payment.souls > 0 else "−") + format_compact_number(abs(payment.souls), 6),
            TextStyle.STRONG,
            8,
            True,
        )
        yield [Span(payment.phase, TextStyle.DIM, 3, True), " ", Span(payment.purpose, width=_NAME_WIDTH - 3), souls]


def _list_store_lines(world: World, side: str, store: ResourceStore) -> Iterator[Line | Item]:
    """Yield the lines of `store`. They list the whole catalogue, so that any entry can be granted in place."""
    souls: Line = [
        Span(say("Souls"), TextStyle.HEADING, _NAME_WIDTH),
        Span(format_compact_number(store.souls, _AMOUNT_WIDTH), TextStyle.STRONG, _AMOUNT_WIDTH, True),
    ]
    yield Item(souls, EditableCell("souls", {"side": side}, "souls", store.souls))
    yield from _list_ledger_lines(world, side)
    yield from ("", create_heading(say("Inventory")))
    for product in world[Product]:
        count = store.inventory.get(product.id, 0)
        cell = EditableCell("stock", {"side": side, "product": product.id}, "count", count)
        yield _build_catalogue_item(product, format_compact_number(count, _AMOUNT_WIDTH), cell)
    yield from ("", create_heading(say("Resources")))
    for material in world[Material]:
        amount = store.resources.get(material.id, 0)
        cell = EditableCell("supply", {"side": side, "material": material.id}, "amount", amount)
        yield _build_catalogue_item(
            material, format_compact_number(amount, _AMOUNT_WIDTH) if material.rare else say("present"), cell
        )
    yield from ("", create_heading(say("Technologies")))
    for technology in world[Technology]:
        cell = EditableCell(
            "teach", {"side": side, "technology": technology.id}, "known", technology.id in store.technologies
        )
        yield _build_catalogue_item(technology, say("known"), cell)


def _build_catalogue_item(entity: Named, amount_text: Value, cell: EditableCell) -> Item:
    if cell.value:
        line = [
            Span(entity.name, TextStyle.PLAIN, _NAME_WIDTH - 1),
            Span(amount_text, TextStyle.STRONG, _AMOUNT_WIDTH, True),
        ]
    else:
        line = [Span(entity.name, TextStyle.DIM, _NAME_WIDTH - 1), Span(EMPTY_MARK, TextStyle.DIM, _AMOUNT_WIDTH, True)]
    return Item([" ", *line], cell, [entity])
