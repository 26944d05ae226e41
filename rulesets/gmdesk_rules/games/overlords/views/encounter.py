"""The Encounter pane: each fight's fighters in order of initiative, then the fights, the squads and the machines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, format_signed, say
from gmdesk_rules.engine.views.details import EMPTY_MARK, create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Gauge, Line, Span, TextStyle, create_side_span
from gmdesk_rules.engine.views.panes import Column, Detail, Item, Listing, Shortcut, View
from gmdesk_rules.games.overlords.queries import order_estimates, order_validation
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.queries.holdings import list_side_battles
from gmdesk_rules.games.overlords.queries.orders import ROLLED_ORDERS, OrderPlan
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.state.characters import Pool
from gmdesk_rules.games.overlords.state.encounters import Encounter, Fighter
from gmdesk_rules.games.overlords.state.ships import Compartment
from gmdesk_rules.games.overlords.views.condition import (
    format_gear,
    list_combat_lines,
    list_external_effects,
    list_gauge_items,
    list_status_effects,
)
from gmdesk_rules.games.overlords.views.details import DETAIL_LAYOUT, list_step_lines
from gmdesk_rules.games.overlords.views.diagram import CompartmentBox, draw_diagram
from gmdesk_rules.games.overlords.views.forces import (
    ENGAGE_SHORTCUT,
    INTERIOR_BOX_WIDTH,
    build_compartment_box,
    build_force_listings,
    get_name_span,
)

_MAX_LISTED_ENEMIES = 8
_SHOWDOWN_SHORTCUT = Shortcut("f", "showdown", say("fight it out"))
_FIGHTER_SHORTCUTS = (
    Shortcut("a", "declare", say("declare")),
    Shortcut("x", "resolve", say("resolve")),
    Shortcut("s", "shield", say("shield")),
    Shortcut("m", "harm", say("harm")),
    _SHOWDOWN_SHORTCUT,
)


def build_encounter_view(world: World) -> View:
    battles = {encounter.id: EncounterContext(world, encounter) for encounter in world[Encounter]}
    encounters = Listing(
        Encounter,
        [Column(say("Encounter")), Column(say("Turn"), 4, right=True), Column(say("Fighting"), 8, right=True)],
        lambda encounter_entity: [
            encounter_entity.name,
            encounter_entity.turn,
            sum(unit.is_standing for unit in battles[encounter_entity.id].units),
        ],
        lambda encounter_entity: _build_encounter_detail(battles[encounter_entity.id]),
        [ENGAGE_SHORTCUT, _SHOWDOWN_SHORTCUT, Shortcut("x", "conclude", say("end"))],
    )
    return [*map(_build_fighter_listing, battles.values()), encounters, *build_force_listings(world)]


def _build_title_column(battle: EncounterContext) -> Column:
    return Column(say("{name} · {what}", name=battle.encounter.name, what=battle.encounter.turn))


def _build_fighter_listing(battle: EncounterContext) -> Listing[Fighter]:
    columns = [
        _build_title_column(battle),
        Column(say("Side"), 8, spare=3),
        Column(say("Init"), 4, right=True, spare=2),
        Column(say("Body"), 4),
        Column(say("Action"), 9),
        Column("%", 4, right=True, spare=1),
    ]
    ids = [unit.id for unit in battle.units]
    return Listing(
        Fighter,
        columns,
        partial(_build_fighter_row, battle),
        partial(_build_fighter_detail, battle),
        _FIGHTER_SHORTCUTS,
        ids=ids,
    )


def _find_active_plan(battle: EncounterContext, unit: CombatUnit) -> OrderPlan | None:
    plan = OrderPlan.from_unit(battle, unit) if unit.is_standing else None
    return None if plan is None or order_validation.is_target_missing(plan) else plan


def _build_fighter_row(battle: EncounterContext, fighter: Fighter) -> list[Line]:
    unit = battle.get_unit(fighter.id)
    plan, chance = _find_active_plan(battle, unit), ""
    action = Span(plan.deed) if plan else create_dim_span(EMPTY_MARK)
    if fighter.now.acted:
        action = create_dim_span(say("done"))
    elif plan and not plan.order.forced and any(order_validation.list_violations(plan)):
        action = Span(say("! {what}", what=plan.deed), TextStyle.BAD)
    elif plan and plan.deed in ROLLED_ORDERS:
        chance = _format_whole_percent(order_estimates.compute_chance(plan, order_estimates.find_check_target(plan)))
    name: Line = [
        get_name_span(unit),
        Span("*" if unit.is_standing and list_status_effects(unit) else "", TextStyle.WARN),
    ]
    body = Gauge(unit.compute_current_points(Pool.BODY), unit.compute_max_points(Pool.BODY), 4)
    return [name, create_side_span(unit.world, unit.side), format_signed(unit.initiative), body, action, chance]


def _format_whole_percent(chance: Fraction) -> str:
    """Return `chance` as a whole percentage, which is 0 or 100 only if the outcome is certain."""
    return str(min(max(round(chance * 100), 1), 99) if 0 < chance < 1 else chance * 100)


def format_location(battle: EncounterContext, unit: CombatUnit) -> Value:
    if battle.interior is None:
        return list(unit.position)
    compartment = battle.find_compartment(unit.fighter.compartment)
    return compartment.name if compartment else EMPTY_MARK


def _build_fighter_detail(battle: EncounterContext, fighter: Fighter) -> Detail:
    unit = battle.get_unit(fighter.id)
    plan = _find_active_plan(battle, unit)
    lines: list[Line | Item] = [*list_gauge_items(unit)]
    if active_effects := [*list_status_effects(unit), *list_external_effects(battle, unit)]:
        lines.append(Span(active_effects, TextStyle.WARN))
    if plan:
        lines += ("", create_heading(plan.description))
        lines += [Span(violation.reason, TextStyle.BAD) for violation in order_validation.list_violations(plan)]
        lines += list_step_lines(order_estimates.list_steps(plan))
    lines += [
        "",
        create_heading(say("Gear")),
        *([Span(format_gear(unit))] if unit.gear else []),
        *list_combat_lines(unit),
        *_list_location_lines(battle, unit),
    ]
    title = say("{name} · {what}", name=unit.name, what=format_location(battle, unit))
    return Detail(title, lines, related=[battle.encounter])


def _list_location_lines(battle: EncounterContext, unit: CombatUnit) -> Iterator[Line | Item]:
    yield from ("", create_heading(say("Ground")))
    if battle.interior:
        yield DETAIL_LAYOUT.create_setting(
            unit.fighter, "compartment", say("Compartment"), format_location(battle, unit)
        )
        yield from _draw_interior(battle)
        return
    yield DETAIL_LAYOUT.create_setting(unit.fighter, "x", say("East, m"))
    yield DETAIL_LAYOUT.create_setting(unit.fighter, "y", say("North, m"))
    for enemy in battle.list_enemies(unit)[:_MAX_LISTED_ENEMIES]:
        yield DETAIL_LAYOUT.create_line(
            enemy.name, Span(say("{distance} m", distance=battle.compute_distance(unit, enemy)))
        )


def _draw_interior(battle: EncounterContext) -> Iterator[Line]:
    """Yield the ship's diagram. Each caption counts the ship's own fighters as ● and the boarders as ▲."""
    interior = battle.interior
    if interior is None:
        return
    occupant_counts = Counter(
        (unit.fighter.compartment, unit.side == interior.ship.side) for unit in battle.units if unit.is_standing
    )

    def build_box(compartment: Compartment) -> CompartmentBox:
        base_box = build_compartment_box(battle.world, interior, compartment)
        marks = "".join(
            f"{glyph}{occupant_counts[compartment.id, is_crew]}"
            for glyph, is_crew in (("●", True), ("▲", False))
            if occupant_counts[compartment.id, is_crew]
        )
        flag = "⚑" * (interior.get_holder(compartment) != interior.ship.side)
        return base_box._replace(caption=f"{flag}{marks}") if marks else base_box

    yield from draw_diagram(interior.blueprint, build_box, INTERIOR_BOX_WIDTH)
    yield create_dim_span(say("● crew  ▲ boarders  ⚑ taken"))


def _build_encounter_detail(battle: EncounterContext) -> Detail:
    lines: list[Line | Item] = [Span(battle.result, TextStyle.STRONG)] if battle.is_decided else []
    lines += _draw_interior(battle)
    for side in dict.fromkeys(unit.side for unit in battle.units):
        lines.append(create_side_span(battle.world, side))
        lines += [
            [" ", get_name_span(unit), "  ", create_dim_span(format_location(battle, unit))]
            for unit in battle.units
            if unit.side == side
        ]
    lines.append(DETAIL_LAYOUT.create_notes(battle.encounter))
    return Detail(battle.encounter.name, lines)


def build_side_encounter_view(world: World, side: Side) -> View:
    fighter_listings = [
        _build_side_fighter_listing(battle, units, side.id) for battle, units in list_side_battles(world, side.id)
    ]
    return [*fighter_listings, *build_force_listings(world, side.id)]


def _build_side_fighter_listing(battle: EncounterContext, units: Sequence[CombatUnit], side: str) -> Listing[Any]:
    """Return the fighters as `side` sees them.

    Of another side's, it shows only the name, the location and whether it stands.
    """

    def build_row(fighter: Fighter) -> list[Line]:
        unit = battle.get_unit(fighter.id)
        body: Line = (
            Gauge(unit.compute_current_points(Pool.BODY), unit.compute_max_points(Pool.BODY), 4)
            if unit.side == side
            else "?"
        )
        return [get_name_span(unit), create_side_span(unit.world, unit.side), body]

    def build_detail(fighter: Fighter) -> Detail:
        unit = battle.get_unit(fighter.id)
        lines: list[Line | Item] = [DETAIL_LAYOUT.create_line(say("Where"), Span(format_location(battle, unit)))]
        if unit.side == side:
            plan = OrderPlan.from_unit(battle, unit)
            lines += [
                DETAIL_LAYOUT.create_line(say("Action"), Span(plan.description if plan else EMPTY_MARK)),
                *list_gauge_items(unit),
                Span(list_status_effects(unit), TextStyle.WARN),
            ]
            lines += [
                DETAIL_LAYOUT.create_line(say("Gear"), Span(format_gear(unit) or EMPTY_MARK)),
                *list_combat_lines(unit),
            ]
        return Detail(unit.name, lines)

    columns = [_build_title_column(battle), Column(say("Side"), 8, spare=1), Column(say("Body"), 4)]
    return Listing(Fighter, columns, build_row, build_detail, ids=[unit.id for unit in units])
