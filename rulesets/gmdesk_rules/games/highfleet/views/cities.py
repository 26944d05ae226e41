"""The Cities pane."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.details import create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Line, Part, Span, TextStyle, create_side_span, get_side_style
from gmdesk_rules.engine.views.panes import (
    Column,
    Detail,
    EditableCell,
    Item,
    Listing,
    Shortcut,
    create_edit_cell,
    get_line,
)
from gmdesk_rules.games.highfleet.messages.knowledge import get_known_city_name
from gmdesk_rules.games.highfleet.messages.quantities import describe_gold
from gmdesk_rules.games.highfleet.queries.knowledge import collect_known_cities, create_known_city, list_visible_cities
from gmdesk_rules.games.highfleet.queries.locations import list_fleets_in_hex
from gmdesk_rules.games.highfleet.queries.sides import list_loyal_fleets
from gmdesk_rules.games.highfleet.rules.docks import get_fuel_price
from gmdesk_rules.games.highfleet.rules.trade import compute_next_price, has_parts_for_sale
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass
from gmdesk_rules.games.highfleet.state.cities import City, Good
from gmdesk_rules.games.highfleet.state.knowledge import KnownCity
from gmdesk_rules.games.highfleet.views.layout import (
    CITY_GLYPHS,
    EMPTY_SPAN,
    LAYOUT,
    UNKNOWN_CITY_GLYPH,
    build_notes_lines,
    create_fleet_item,
)

_GOOD_WIDTH = 14
_COLUMNS = (
    Column(say("City")),
    Column(say("Type"), 10),
    Column(say("Hex"), 5, spare=2),
    Column(say("Owner"), 9),
    Column(say("Garr."), 5, right=True, spare=1),
)
_SHORTCUTS = (
    Shortcut("b", "buy", say("buy")),
    Shortcut("s", "sell", say("sell")),
    Shortcut("i", "hire", say("hire")),
    Shortcut("p", "buy-parts", say("spares")),
    Shortcut("o", "buy-ship", say("ship")),
    Shortcut("m", "restock", say("new market")),
)


def build_city_listings(world: World) -> list[Listing[City]]:
    def build_row(city: City) -> list[Line]:
        return [
            _create_name_span(world, city),
            create_dim_span(city.type),
            str(city.at),
            create_side_span(world, city.owner),
            city.garrison,
        ]

    return [Listing(City, _COLUMNS, build_row, partial(_build_city_detail, world), _SHORTCUTS)]


def build_known_city_listings(world: World, side: Side) -> list[Listing[Any]]:
    """Return the current state of the cities that `side` owns or occupies, then its records of the others."""

    def build_row(known_city: KnownCity) -> list[Line]:
        name: Line = [
            f"{get_known_city_glyph(known_city)} ",
            Span(get_known_city_name(known_city), get_owner_style(side, known_city)),
        ]
        return [name, str(known_city.at), known_city.holder or EMPTY_SPAN]

    def build_visible_detail(city: City) -> Detail:
        lines = list(build_known_city_lines(create_known_city(world, side.id, city)))
        if any(fleet.landed and fleet.at == city.at for fleet in list_loyal_fleets(world, side.id)):
            lines += [
                *map(get_line, _build_service_lines(city)),
                *map(get_line, _build_market_lines(world, city, shows_next_price=False)),
            ]
            lines += map(get_line, _build_mercenary_lines(world, city))
        return Detail(city.name, lines)

    def build_recorded_detail(known_city: KnownCity) -> Detail:
        return Detail(get_known_city_name(known_city), list(build_known_city_lines(known_city)))

    visible_ids = {city.at: city.id for city in list_visible_cities(world, side.id)}
    recorded_ids = [
        known_city.id
        for position, known_city in collect_known_cities(world, side.id).items()
        if position not in visible_ids
    ]
    columns = Column(say("Hex"), 5), Column(say("Owner"), 9)
    return [
        Listing(
            City,
            (Column(say("City")), *columns),
            lambda city: build_row(create_known_city(world, side.id, city)),
            build_visible_detail,
            ids=list(visible_ids.values()),
        ),
        Listing(KnownCity, (Column(say("As last seen")), *columns), build_row, build_recorded_detail, ids=recorded_ids),
    ]


def get_known_city_glyph(known_city: KnownCity) -> str:
    return CITY_GLYPHS[known_city.type] if known_city.type else UNKNOWN_CITY_GLYPH


def get_owner_style(side: Side, known_city: KnownCity) -> TextStyle:
    return (
        TextStyle(side.colour.value)
        if known_city.holder == side.name
        else TextStyle.PLAIN
        if known_city.title
        else TextStyle.DIM
    )


def build_known_city_lines(known_city: KnownCity) -> Iterator[Line]:
    yield LAYOUT.create_line(say("Type"), Span(known_city.type or say("unknown city")))
    if known_city.title:
        yield LAYOUT.create_line(say("Owner"), known_city.holder or say("nobody"))


def _create_name_span(world: World, city: City) -> Span:
    return Span(f"{CITY_GLYPHS[city.type]} {city.name}", get_side_style(world, city.owner))


def build_city_summary(world: World, city: City) -> Iterator[Line | Item]:
    yield LAYOUT.create_line(say("Type"), Span(city.type))
    yield Item(
        LAYOUT.create_line(say("Owner"), create_side_span(world, city.owner)),
        create_edit_cell(city, "owner", city.owner),
    )
    yield LAYOUT.create_setting(city, "garrison", say("Garrison"), city.garrison)
    yield Item(
        LAYOUT.create_line(say("Radar"), say("{km} km", km=city.radar) if city.radar else EMPTY_SPAN),
        create_edit_cell(city, "radar", city.radar),
    )


def _build_city_detail(world: World, city: City) -> Detail:
    landed = [fleet for fleet in list_fleets_in_hex(world, city.at) if fleet.landed]
    lines = [
        *build_city_summary(world, city),
        *_build_service_lines(city),
        *(create_fleet_item(world, fleet) for fleet in landed),
        *_build_market_lines(world, city, shows_next_price=True),
        *_build_mercenary_lines(world, city),
        "",
        *build_notes_lines(city, city.notes),
    ]
    return Detail(say("{city} · {hex}", city=city.name, hex=str(city.at)), lines, related=landed)


def _build_service_lines(city: City) -> Iterator[Line | Item]:
    yield LAYOUT.create_line(say("Fuel"), say("{gold} gold a tonne", gold=get_fuel_price(city)))
    yield LAYOUT.create_setting(city, "crew_price", say("Crew"), say("{gold} gold a head", gold=city.crew_price))
    if has_parts_for_sale(city):
        yield LAYOUT.create_setting(city, "part_price", say("Spares"), say("{gold} gold each", gold=city.part_price))


def _build_market_lines(world: World, city: City, *, shows_next_price: bool) -> Iterator[Line | Item]:
    titles = (say("vol."), say("sells"), say("buys"), say("next") if shows_next_price else "")
    widths = (4, 6, 6, 6)
    columns = [Span(title, TextStyle.DIM, width, right=True) for title, width in zip(titles, widths, strict=True)]
    yield [Span(say("Market"), TextStyle.HEADING, _GOOD_WIDTH), *columns]
    goods = [good for good in world[Good] if good.id in city.sells or good.id in city.buys]
    if shows_next_price and not goods:
        yield create_dim_span(say("No goods. `restock` rolls a market."))
    for good in goods:
        values = (good.volume, city.sells.get(good.id, "–"), city.buys.get(good.id, "–"))
        line: list[Part] = [
            Span(good.name, TextStyle.STRONG if good.id == city.demand else TextStyle.PLAIN, _GOOD_WIDTH),
            *(Span(value, width=width, right=True) for value, width in zip(values, widths, strict=False)),
            _create_trend_span(city, good)._replace(width=widths[-1], right=True) if shows_next_price else "",
        ]
        field_name = "sells" if good.id in city.sells else "buys"
        cell = EditableCell("price", {"city": city.id, "good": good.id}, field_name, (city.buys | city.sells)[good.id])
        yield Item(line, cell, subjects=[good])


def _create_trend_span(city: City, good: Good) -> Span:
    """Return the price that `city` will pay for `good` next round, or an empty span if it is unchanged."""
    price = city.buys.get(good.id, 0)
    next_round_price = compute_next_price(city, good.id, price)
    if next_round_price == price:
        return Span("")
    return (
        Span(f"↑{next_round_price}", TextStyle.GOOD)
        if next_round_price > price
        else Span(f"↓{next_round_price}", TextStyle.DIM)
    )


def _build_mercenary_lines(world: World, city: City) -> Iterator[Line | Item]:
    if any(city.mercenaries.values()):
        yield create_heading(say("Ships for sale"))
    for id, count in city.mercenaries.items():
        design = world[ShipClass][id]
        if count:
            yield Item(
                [Span(design.name, width=_GOOD_WIDTH), f"×{count}  ", describe_gold(design.price)],
                subjects=[design],
            )
