"""The sections of the Encounter pane that list squads and machines."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.engine.views.details import EMPTY_MARK, create_dim_span
from gmdesk_rules.engine.views.lines import Gauge, Line, Span, TextStyle, create_side_span, get_side_style
from gmdesk_rules.engine.views.panes import Column, Detail, Item, Listing, Shortcut
from gmdesk_rules.games.overlords.queries.battle import create_unit
from gmdesk_rules.games.overlords.queries.holdings import list_owned_ids
from gmdesk_rules.games.overlords.queries.interiors import ShipInterior
from gmdesk_rules.games.overlords.queries.squads import SquadUnit
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.rules import ships
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.characters import Character, Pool
from gmdesk_rules.games.overlords.state.references import DEAD_MARK
from gmdesk_rules.games.overlords.state.ships import Compartment
from gmdesk_rules.games.overlords.state.units import Machine, Squad
from gmdesk_rules.games.overlords.views.condition import format_gear, list_combat_lines, list_gauge_items
from gmdesk_rules.games.overlords.views.details import DETAIL_LAYOUT, format_names, list_step_lines
from gmdesk_rules.games.overlords.views.diagram import DASHED_BORDER, DOUBLE_BORDER, CompartmentBox, draw_diagram
from gmdesk_rules.games.overlords.views.numbers import format_compact_number

INTERIOR_BOX_WIDTH = 9
ENGAGE_SHORTCUT = Shortcut("g", "engage", say("join fight"))

_MEND_SHORTCUT = Shortcut("m", "mend", say("mend"))


def build_compartment_box(world: World, interior: ShipInterior, compartment: Compartment) -> CompartmentBox:
    """Return the box of `compartment`. A dashed border marks a breach, and a flag marks a seized compartment."""
    flag = "⚑ " if interior.get_holder(compartment) != interior.ship.side else ""
    percent = 100 * interior.compute_remaining_points(compartment) // max(1, ships.compute_hit_points(compartment))
    box = CompartmentBox(f"{flag}{percent}%", get_side_style(world, interior.get_holder(compartment)))
    if interior.is_breached(compartment):
        return box._replace(border=DASHED_BORDER)
    return box._replace(border=DOUBLE_BORDER) if interior.is_impassable(compartment) else box


def get_name_span(unit: CombatUnit) -> Span:
    """Return the unit's name for a list, marked if it is out. Such a list shows the side separately."""
    if not unit.is_standing:
        return create_dim_span(f"{DEAD_MARK} {unit.combatant.name}")
    return Span(unit.combatant.name, get_side_style(unit.world, unit.side) if unit.side else TextStyle.PLAIN)


def build_force_listings(world: World, side: str | None = None) -> list[Listing[Any]]:
    """Return the listings of all squads and machines, or only those of `side` if it is given."""

    def build_row(combatant: Squad | Machine) -> list[Line]:
        unit = create_unit(world, combatant)
        count = format_compact_number(unit.headcount, 4) if isinstance(combatant, Squad) else ""
        body = Gauge(unit.compute_current_points(Pool.BODY), unit.compute_max_points(Pool.BODY), 4)
        return [get_name_span(unit), create_side_span(world, combatant.side), count, body]

    def build_listing(
        entity_type: Any, title: Message, count_title: Value, build_detail: Any, shortcuts: Sequence[Shortcut]
    ) -> Listing[Any]:
        columns = [
            Column(title),
            Column(say("Side"), 8, spare=1),
            Column(count_title, 4, right=True),
            Column(say("Body"), 4),
        ]
        ids = list_owned_ids(world, entity_type, side) if side else None
        return Listing(entity_type, columns, build_row, partial(build_detail, world), shortcuts, ids=ids)

    return [
        build_listing(
            Squad,
            say("Squad"),
            say("Men"),
            _build_squad_detail,
            [ENGAGE_SHORTCUT, Shortcut("o", "outfit", say("arm")), _MEND_SHORTCUT],
        ),
        build_listing(Machine, say("Machine"), "", _build_machine_detail, [ENGAGE_SHORTCUT, _MEND_SHORTCUT]),
    ]


def _build_squad_detail(world: World, squad: Squad) -> Detail:
    squad_unit = SquadUnit(world, squad)
    lines: list[Line | Item] = [
        DETAIL_LAYOUT.create_setting(squad, "members", say("Members"), squad_unit.roster or EMPTY_MARK),
        DETAIL_LAYOUT.create_setting(
            squad, "commander", say("Commander"), format_names([world[Character].get(squad.commander)])
        ),
        DETAIL_LAYOUT.create_line(say("Fallen"), Span(squad.fallen)),
        DETAIL_LAYOUT.create_line(say("Gear"), Span(format_gear(squad_unit) or EMPTY_MARK)),
        *list_step_lines(squad_unit.list_skill_steps()),
        "",
        *list_gauge_items(squad_unit),
        *list_combat_lines(squad_unit),
        DETAIL_LAYOUT.create_setting(squad, "drones", say("Drones")),
    ]
    return Detail(squad.name, lines)


def _build_machine_detail(world: World, machine: Machine) -> Detail:
    unit, interior = create_unit(world, machine), ShipInterior(world, machine)
    lines: list[Line | Item] = [
        DETAIL_LAYOUT.create_line(say("Design"), Span(world[Product].get_name(machine.design))),
        DETAIL_LAYOUT.create_setting(
            machine, "crew", say("Crew"), format_names([world[Character][id] for id in machine.crew])
        ),
        *list_gauge_items(unit),
        *draw_diagram(interior.blueprint, partial(build_compartment_box, world, interior), INTERIOR_BOX_WIDTH),
        *list_combat_lines(unit),
        *list_step_lines(unit.list_skill_steps()),
    ]
    return Detail(machine.name, lines)
