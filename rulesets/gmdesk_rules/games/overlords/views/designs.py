"""The Designs pane: gear, ships and their compartments, with values edited in place."""

from collections.abc import Iterator, Sequence
from functools import partial

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_signed, say
from gmdesk_rules.engine.views.details import EMPTY_MARK, create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Line, Part, Span, TextStyle, create_side_span, get_side_style
from gmdesk_rules.engine.views.panes import Column, Detail, Item, Listing, Shortcut, View, create_edit_cell
from gmdesk_rules.games.overlords.queries.designs import Blueprint, build_strike
from gmdesk_rules.games.overlords.queries.holdings import list_known_designs
from gmdesk_rules.games.overlords.rules import gear, scale, ships
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.catalogue import Product, Technology
from gmdesk_rules.games.overlords.state.gear import WEAPON_FORMS, DamageType, GearFlag, ProductForm
from gmdesk_rules.games.overlords.state.ships import Compartment, CompartmentPurpose
from gmdesk_rules.games.overlords.views.details import (
    DETAIL_LAYOUT,
    LABEL_WIDTH,
    format_names,
    format_optional,
    list_step_lines,
)
from gmdesk_rules.games.overlords.views.diagram import DOUBLE_BORDER, CompartmentBox, draw_diagram
from gmdesk_rules.games.overlords.views.numbers import format_compact_number

_BOX_WIDTH = 13
_PRICE_COLUMN = Column(say("Price"), 5, right=True)
_PRODUCE_SHORTCUT = Shortcut("p", "produce", say("produce"))
_SHIP_SHORTCUTS = (
    Shortcut("a", "compartment", say("compartment")),
    Shortcut("i", "link", say("link")),
    _PRODUCE_SHORTCUT,
)


def _build_listings(world: World, ids: Sequence[str]) -> View:
    product_rows, compartment_rows = world[Product].saved_rows, world[Compartment].saved_rows
    ship_ids = [id for id in ids if product_rows[id].get("form") == ProductForm.SHIP]
    gear_ids = [
        id for form in ProductForm if form is not ProductForm.SHIP for id in ids if product_rows[id].get("form") == form
    ]
    compartment_ids = [
        id for ship_id in ship_ids for id in world[Compartment].ids if compartment_rows[id]["ship"] == ship_id
    ]

    def build_product_row(product: Product) -> list[Line]:
        blueprint = Blueprint(world, product)
        violation_mark = [Span("! ", TextStyle.BAD)] if any(blueprint.list_violations()) else []
        name = Span(product.name, get_side_style(world, product.side) if product.side else TextStyle.PLAIN)
        return [
            [*violation_mark, name],
            create_dim_span(product.form or ""),
            format_compact_number(blueprint.price, 5),
        ]

    def build_compartment_row(compartment: Compartment) -> list[Line]:
        return [
            compartment.name,
            create_dim_span(world[Product].get_name(compartment.ship)),
            format_compact_number(ships.compute_price(compartment), 5),
        ]

    form = Column(say("Form"), 12, spare=1)
    return [
        Listing(
            Product,
            [Column(say("Gear")), form, _PRICE_COLUMN],
            build_product_row,
            partial(_build_gear_detail, world),
            [_PRODUCE_SHORTCUT],
            creation_verb="devise",
            ids=gear_ids,
        ),
        Listing(
            Product,
            [Column(say("Ship")), form, _PRICE_COLUMN],
            build_product_row,
            partial(_build_ship_detail, world),
            _SHIP_SHORTCUTS,
            creation_verb="keel",
            ids=ship_ids,
        ),
        Listing(
            Compartment,
            [Column(say("Compartment")), Column(say("Ship"), 12, spare=1), _PRICE_COLUMN],
            build_compartment_row,
            partial(_build_compartment_detail, world),
            _SHIP_SHORTCUTS,
            ids=compartment_ids,
        ),
    ]


def _list_problem_lines(blueprint: Blueprint) -> Iterator[Line]:
    for violation in blueprint.list_violations():
        yield [
            Span("! ", TextStyle.BAD),
            Span(violation.reason, TextStyle.BAD),
            create_dim_span(f"  {violation.rule}"),
        ]
    for warning in blueprint.list_warnings():
        yield Span(warning, TextStyle.WARN)


def _build_summary_line(blueprint: Blueprint) -> Line:
    steps = [(step.label, step.value) for step in blueprint.list_steps()][:3]
    return [
        part for label, value in steps for part in (create_dim_span(label), " ", Span(value, TextStyle.STRONG), "  ")
    ]


def _list_stat_items(owner: Product | Compartment, stats: Sequence[Stat]) -> Iterator[Item]:
    for stat in dict.fromkeys([*stats, *owner.stats]):
        bought_modifier = owner.stats.get(stat)
        line: list[Part] = [Span(stat, TextStyle.DIM, LABEL_WIDTH), EMPTY_MARK]
        if bought_modifier is not None:
            effective_modifier = (
                gear.compute_effective_modifier(owner, stat) if isinstance(owner, Product) else bought_modifier
            )
            bonus_suffix = f" → {format_signed(effective_modifier)}" if effective_modifier != bought_modifier else ""
            value = create_dim_span(
                say("  value {value}", value=format_compact_number(scale.compute_value(effective_modifier), 6))
            )
            line = [
                Span(stat, width=LABEL_WIDTH),
                Span(format_signed(bought_modifier) + bonus_suffix, TextStyle.STRONG),
                value,
            ]
        yield Item(line, create_edit_cell(owner, f"stats.{stat.value}", bought_modifier))


def _list_production_lines(world: World, blueprint: Blueprint) -> Iterator[Line | Item]:
    product = blueprint.product
    yield from ("", create_heading(say("Making")))
    yield DETAIL_LAYOUT.create_setting(product, "side", say("Side"), create_side_span(world, product.side).text)
    yield DETAIL_LAYOUT.create_setting(
        product, "technology", say("Technology"), format_names([world[Technology].get(product.technology)])
    )
    yield DETAIL_LAYOUT.create_setting(product, "materials", say("Materials"), format_names(blueprint.materials))
    yield DETAIL_LAYOUT.create_setting(product, "craft", say("Craft"), product.craft)
    yield ""
    yield from list_step_lines(blueprint.list_steps())


def _list_option_items(product: Product) -> Iterator[Item]:
    if product.form is ProductForm.TOOL:
        yield DETAIL_LAYOUT.create_setting(product, "rating", say("Rating"), format_optional(product.rating))
        yield DETAIL_LAYOUT.create_setting(product, "breadth", say("Breadth"))
        yield DETAIL_LAYOUT.create_setting(product, "mobile", say("Mobile"))
    if product.form is ProductForm.ARMOUR:
        yield DETAIL_LAYOUT.create_setting(product, "powered", say("Powered"))
        yield DETAIL_LAYOUT.create_setting(
            product, "controller", say("Controller"), format_optional(product.controller)
        )
    yield DETAIL_LAYOUT.create_setting(product, "size", say("Size"))
    yield DETAIL_LAYOUT.create_setting(product, "flags", say("Flags"), product.flags or EMPTY_MARK)
    if GearFlag.OVERCLOCK in product.flags:
        yield DETAIL_LAYOUT.create_setting(
            product, "overclocked", say("Overclocked"), gear.find_overclocked_stat(product)
        )
    if product.form in (*WEAPON_FORMS, ProductForm.VEHICLE):
        yield DETAIL_LAYOUT.create_setting(product, "damage", say("Damage type"), build_strike(product).type)
    if product.damage is DamageType.ENERGY:
        yield DETAIL_LAYOUT.create_setting(product, "energy_percent", say("Energy, %"))
    yield DETAIL_LAYOUT.create_setting(product, "fittings", say("Fittings"), product.fittings or EMPTY_MARK)


def _list_owner_sides(world: World, product: Product) -> list[Side]:
    """Return the side of `product`, if it has one, so that it prefills the production wizard."""
    return [world[Side][product.side]] if product.side else []


def _build_gear_detail(world: World, product: Product) -> Detail:
    blueprint = Blueprint(world, product)
    stats = _list_stat_items(product, gear.APPLICABLE_STATS_BY_FORM.get(product.form, ()))
    lines = [
        _build_summary_line(blueprint),
        *_list_problem_lines(blueprint),
        "",
        *stats,
        *_list_option_items(product),
        *_list_production_lines(world, blueprint),
    ]
    return Detail(
        say("{name} · {what}", name=product.name, what=product.form or ""),
        lines,
        related=_list_owner_sides(world, product),
    )


def _build_box(selected_id: str, compartment: Compartment) -> CompartmentBox:
    box = CompartmentBox(
        say("{name} {amount}", name=compartment.purpose, amount=format_compact_number(compartment.size, 4))
    )
    if any(ships.list_violations(compartment)):
        box = CompartmentBox(say("! {what}", what=compartment.purpose), TextStyle.BAD)
    if compartment.id == selected_id:
        box = box._replace(style=TextStyle.HEADING)
    return box._replace(border=DOUBLE_BORDER) if compartment.purpose is CompartmentPurpose.STRUCTURE else box


def _build_ship_detail(world: World, product: Product) -> Detail:
    blueprint = Blueprint(world, product)
    lines = [
        _build_summary_line(blueprint),
        *_list_problem_lines(blueprint),
        *draw_diagram(blueprint, partial(_build_box, ""), _BOX_WIDTH),
        DETAIL_LAYOUT.create_line(say("Size"), Span(blueprint.size)),
        DETAIL_LAYOUT.create_setting(product, "damage", say("Damage type"), product.damage or EMPTY_MARK),
        *_list_production_lines(world, blueprint),
    ]
    return Detail(product.name, lines, related=_list_owner_sides(world, product))


def _build_compartment_detail(world: World, compartment: Compartment) -> Detail:
    blueprint = Blueprint(world, world[Product][compartment.ship])
    hit_point_text = say(
        "{points}, threshold {threshold}",
        points=ships.compute_hit_points(compartment),
        threshold=ships.compute_threshold(compartment),
    )
    lines = [
        _build_summary_line(blueprint),
        *_list_problem_lines(blueprint),
        DETAIL_LAYOUT.create_setting(compartment, "purpose", say("Use"), compartment.purpose),
        DETAIL_LAYOUT.create_setting(compartment, "size", say("Size")),
        DETAIL_LAYOUT.create_setting(compartment, "quality", say("Quality"), format_optional(compartment.quality)),
        *_list_stat_items(compartment, ships.list_applicable_stats(compartment.purpose)),
        DETAIL_LAYOUT.create_line(say("Hit points"), Span(hit_point_text)),
        *draw_diagram(blueprint, partial(_build_box, compartment.id), _BOX_WIDTH),
    ]
    return Detail(
        say("{name} · {what}", name=compartment.name, what=blueprint.product.name), lines, related=[blueprint.product]
    )


def build_designs_view(world: World) -> View:
    return _build_listings(world, world[Product].ids)


def build_side_designs_view(world: World, side: Side) -> View:
    return _build_listings(world, list_known_designs(world, side.id))
