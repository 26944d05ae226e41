"""The Fleets pane."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from gmdesk_rules.engine.state.core import Side, Stop
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, format_signed, say
from gmdesk_rules.engine.views.details import create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Gauge, Line, Part, Span, TextStyle, create_side_span, get_side_style
from gmdesk_rules.engine.views.panes import Column, Detail, EditableCell, Item, Listing, Shortcut, create_edit_cell
from gmdesk_rules.games.highfleet.messages.knowledge import describe_sensor_radii
from gmdesk_rules.games.highfleet.messages.orders import describe_job, describe_order
from gmdesk_rules.games.highfleet.messages.quantities import describe_counts, describe_hex_count
from gmdesk_rules.games.highfleet.messages.radio import describe_band, get_cipher_name
from gmdesk_rules.games.highfleet.messages.salvage import describe_captives
from gmdesk_rules.games.highfleet.queries.knowledge import create_location_formatter, list_own_fleets
from gmdesk_rules.games.highfleet.queries.projection import FleetProjection, find_route_end, project_fleet
from gmdesk_rules.games.highfleet.queries.sensors import compute_sensor_radii
from gmdesk_rules.games.highfleet.queries.sides import can_receive_orders, find_commander, is_player
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.queries.trade import compute_cargo_volume
from gmdesk_rules.games.highfleet.rules.flight import HEX_KM
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.order_queues import collect_route_legs
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.arsenal import RadarMode
from gmdesk_rules.games.highfleet.state.cities import City, Good
from gmdesk_rules.games.highfleet.state.fleets import MAX_MORALE, Fleet, Ship
from gmdesk_rules.games.highfleet.state.orders import FlyOrder
from gmdesk_rules.games.highfleet.state.timers import Timer, TimerKind
from gmdesk_rules.games.highfleet.views import ships
from gmdesk_rules.games.highfleet.views.layout import (
    EMPTY_SPAN,
    LAYOUT,
    RUN_UNTIL_SHORTCUT,
    build_notes_lines,
    build_stop_items,
    get_fleet_glyph,
)
from gmdesk_rules.games.highfleet.views.strikes import build_strike_listings

_LOW_MORALE_THRESHOLD = 3
_COLUMNS = (
    Column(say("Fleet")),
    Column(say("Side"), 9, spare=3),
    Column(say("Where"), 9),
    Column(say("km/h"), 4, right=True, spare=2),
    Column(say("Tank"), 4),
    Column(say("Mor"), 3, right=True, spare=1),
)
_SHORTCUTS = (
    Shortcut("o", "route", say("route")),
    Shortcut("f", "refuel", say("refuel")),
    Shortcut("p", "repair", say("repair")),
    Shortcut("a", "storm", say("assault")),
    Shortcut("b", "radar", say("radar")),
    Shortcut("i", "launch", say("missiles")),
    Shortcut("x", "damage", say("damage")),
    Shortcut("s", "split", say("split")),
    Shortcut("m", "merge", say("merge")),
    Shortcut("g", "fly", say("fly to")),
    RUN_UNTIL_SHORTCUT,
)


def build_fleet_listings(world: World, viewer: Side | None = None) -> list[Listing[Any]]:
    presenter = FleetPresenter(world, viewer)
    ids = [fleet.id for fleet in list_own_fleets(world, viewer.id)] if viewer else None
    fleets = Listing(Fleet, _COLUMNS, presenter.build_row, presenter.build_detail, _SHORTCUTS, ids=ids)
    return [fleets, *build_strike_listings(world, viewer), ships.build_ship_listing(world, ids)]


class FleetPresenter:
    """Describes fleets to the master, or a side's own fleets to that side."""

    def __init__(self, world: World, viewer: Side | None) -> None:
        self._world = world
        self._viewer = viewer
        self._format_location = create_location_formatter(world, viewer)
        self._squadrons: dict[str, Squadron] = {}

    def get_squadron(self, fleet: Fleet) -> Squadron:
        """Return the squadron of `fleet`. For a planned detachment, it has the ships that will be detached."""
        if fleet.id not in self._squadrons:
            self._squadrons[fleet.id] = self._create_projection(fleet).squadron
        return self._squadrons[fleet.id]

    def build_row(self, fleet: Fleet) -> list[Line]:
        world, squadron = self._world, self.get_squadron(fleet)
        morale = Span(fleet.morale, TextStyle.BAD if fleet.morale <= _LOW_MORALE_THRESHOLD else TextStyle.PLAIN)
        location_name = self._format_location(fleet.at if fleet.landed else find_route_end(world, fleet))
        mark = Span("? " if fleet.address in self._addresses_with_stops else "", TextStyle.WARN)
        return [
            [mark, Span(fleet.name, get_side_style(world, fleet.side))],
            create_side_span(world, fleet.side),
            create_dim_span(say("planned")) if fleet.parent else f"{get_fleet_glyph(fleet)} {location_name}",
            squadron.current_performance.speed,
            EMPTY_SPAN if fleet.supplied or fleet.parent else Gauge(fleet.fuel, squadron.tank_capacity, 4),
            morale if is_player(world, fleet.side) else EMPTY_SPAN,
        ]

    def build_summary(self, fleet: Fleet) -> Iterator[Line | Item]:
        """Yield the short description of `fleet` for the map's detail panel."""
        squadron = self.get_squadron(fleet)
        yield from build_stop_items(self._world, fleet, self._viewer)
        yield LAYOUT.create_line(say("Side"), create_side_span(self._world, fleet.side))
        yield LAYOUT.create_line(say("Ships"), len(squadron.vessels))
        yield LAYOUT.create_line(say("Speed"), say("{speed} km/h", speed=squadron.current_performance.speed))
        yield LAYOUT.create_line(say("Range"), describe_hex_count(squadron.range_hexes))
        if fleet.radar is not RadarMode.OFF:
            yield LAYOUT.create_line(say("Radar"), Span(fleet.radar))
        if collect_route_legs(fleet.orders):
            yield LAYOUT.create_line(say("Goal"), self._format_location(find_route_end(self._world, fleet)))

    def build_detail(self, fleet: Fleet) -> Detail:
        world, squadron, commander = self._world, self.get_squadron(fleet), find_commander(self._world, fleet.side)
        lines = [
            *build_stop_items(world, fleet, self._viewer),
            *self._build_status_lines(squadron),
            *(() if fleet.parent else _build_supply_lines(world, squadron)),
            *self._build_order_lines(fleet),
            *ships.build_roster_lines(squadron.vessels, commander.flagship if commander else None),
            "",
            *_build_electronics_lines(world, squadron),
            *build_notes_lines(fleet, fleet.notes, self._viewer),
        ]
        return Detail(fleet.name, lines, related=[commander] if commander else [])

    def _create_projection(self, fleet: Fleet) -> FleetProjection:
        if fleet.parent:
            return project_fleet(self._world, fleet, (), uses_secrets=self._viewer is None)
        squadron = build_squadron(self._world, fleet, self._ships_by_fleet.get(fleet.id, []))
        return FleetProjection(self._world, squadron, uses_secrets=self._viewer is None)

    @cached_property
    def _ships_by_fleet(self) -> dict[str, list[Ship]]:
        return self._world[Ship].group_by("fleet")

    @cached_property
    def _addresses_with_stops(self) -> set[str]:
        viewer = self._viewer
        return {stop.about for stop in self._world[Stop] if not viewer or (stop.side == viewer.id and stop.asked)}

    def _build_status_lines(self, squadron: Squadron) -> Iterator[Line]:
        world, fleet, location_name = self._world, squadron.fleet, self._format_location(squadron.fleet.at)
        location: Value = say("landed at {place}", place=location_name)
        if fleet.parent:
            location = say("yet to split from {fleet}", fleet=world[Fleet].get_name(fleet.parent))
        elif not fleet.landed:
            location = say("over {place}, {km}/{hex} km", place=location_name, km=int(fleet.remainder), hex=HEX_KM)
        yield [create_side_span(world, fleet.side), create_dim_span(" · "), Span(location)]
        if fleet.mutinous:
            yield Span(say("In mutiny: hostile to its side"), TextStyle.BAD)
        elif not can_receive_orders(world, fleet):
            yield Span(say("Out of touch with the flagship"), TextStyle.WARN)
        timers = () if self._viewer else world[Timer].where(fleet=fleet.id, kind=TimerKind.DETECTION)
        if due := min((timer.due for timer in timers if timer.due is not None), default=None):
            yield Span(say("! Noticed: alarm at {time}", time=describe_time(due)), TextStyle.BAD)
        speed = Span(say("{speed} km/h", speed=squadron.cruise_performance.speed), TextStyle.STRONG)
        afterburner_text = say(" · afterburner {speed}", speed=squadron.afterburner_performance.speed)
        yield LAYOUT.create_line(
            say("Speed"), speed, Span(afterburner_text, TextStyle.WARN if fleet.afterburner else TextStyle.DIM)
        )

    def _build_order_lines(self, fleet: Fleet) -> Iterator[Line | Item]:
        """Yield the jobs and orders of `fleet`. A side gets no order times: they reveal cities and wrecks."""
        world, shows_times = self._world, self._viewer is None
        if fleet.orders or fleet.jobs or fleet.patrol:
            yield create_heading(say("Orders, done by") if shows_times else say("Orders"))
        for job in fleet.jobs:
            yield ["  ", create_dim_span(describe_time(job.ends)), " ", Span(describe_job(world, job))]
        projection = self._create_projection(fleet)
        for number, order in enumerate(fleet.orders, start=1):
            gold_before = projection.committed_gold
            end_time, text = projection.project_order(order), describe_order(world, order)
            if shows_times and projection.committed_gold != gold_before:
                text = say(
                    "{order} ({change} gold)", order=text, change=format_signed(gold_before - projection.committed_gold)
                )
            if isinstance(order, FlyOrder):
                text = say("{order} → {place}", order=text, place=self._format_location(projection.position))
            time_parts: list[Part] = (
                [create_dim_span("–" if projection.stranded_position else describe_time(end_time)), " "]
                if shows_times
                else []
            )
            index_cell = EditableCell("reorder", {"fleet": fleet.id, "order": number}, "to", number)
            yield Item([f"{number} ", *time_parts, Span(text)], index_cell)
        if shows_times and projection.stranded_position:
            yield Span(
                say("! It gets no farther than {place}", place=self._format_location(projection.stranded_position)),
                TextStyle.WARN,
            )
        if fleet.patrol:
            yield LAYOUT.create_line(
                say("Patrol"), Span([self._format_location(world[City][id].at) for id in fleet.patrol])
            )


def _build_supply_lines(world: World, squadron: Squadron) -> Iterator[Line | Item]:
    fleet, cargo_volume = squadron.fleet, compute_cargo_volume(world, squadron.fleet)
    yield LAYOUT.create_line(
        say("Range"),
        describe_hex_count(squadron.range_hexes),
        create_dim_span(say(" · {use} t/1000 km", use=squadron.current_performance.fuel_use)),
    )
    fuel = say(" {fuel}/{tanks} t", fuel=int(fleet.fuel), tanks=squadron.tank_capacity)
    yield Item(
        LAYOUT.create_line(say("Fuel"), Gauge(fleet.fuel, squadron.tank_capacity), fuel),
        create_edit_cell(fleet, "fuel", int(fleet.fuel)),
    )
    if is_player(world, fleet.side):
        morale = LAYOUT.create_line(say("Morale"), Gauge(fleet.morale, MAX_MORALE), f" {fleet.morale}/{MAX_MORALE}")
        yield Item(morale, create_edit_cell(fleet, "morale", fleet.morale))
    style = TextStyle.BAD if cargo_volume > squadron.hold_capacity else TextStyle.PLAIN
    yield LAYOUT.create_line(
        say("Hold"),
        Gauge(cargo_volume, squadron.hold_capacity, style=style),
        Span(f" {cargo_volume}/{squadron.hold_capacity}", style),
    )
    if cargo := describe_counts(world, Good, fleet.cargo):
        yield LAYOUT.create_line(say("Cargo"), Span(cargo))
    yield LAYOUT.create_setting(fleet, "parts", say("Spares"), fleet.parts)
    if fleet.prisoners or fleet.pressed:
        yield Span(describe_captives(fleet), TextStyle.WARN)


def _build_electronics_lines(world: World, squadron: Squadron) -> Iterator[Line | Item]:
    fleet = squadron.fleet
    radar_cell = EditableCell("radar", {"fleet": fleet.id, "now": True}, "mode", fleet.radar.value)
    yield Item(LAYOUT.create_line(say("Radar"), Span(fleet.radar)), radar_cell)
    yield LAYOUT.create_line(say("Sensors"), Span(describe_sensor_radii(compute_sensor_radii(world, squadron.vessels))))
    for band, cipher in fleet.ciphers.items():
        yield LAYOUT.create_line(say("Cipher"), describe_band(band), " ", Span(get_cipher_name(world, cipher)))
