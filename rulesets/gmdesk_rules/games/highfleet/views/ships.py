"""The ship roster of a fleet's detail, and the ship listing with each ship's elements."""

from collections.abc import Iterator, Sequence

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.details import create_dim_span
from gmdesk_rules.engine.views.lines import Gauge, Line, Part, Span, TextStyle, get_side_style
from gmdesk_rules.engine.views.panes import Column, Detail, Item, Listing, Shortcut, create_edit_cell
from gmdesk_rules.games.highfleet.messages.quantities import describe_counts
from gmdesk_rules.games.highfleet.messages.strikes import describe_aircraft_stocks, describe_missile_stocks
from gmdesk_rules.games.highfleet.queries.squadrons import build_vessel
from gmdesk_rules.games.highfleet.rules.elements import Stock, Vessel
from gmdesk_rules.games.highfleet.state.arsenal import Element, Sensor, Weapon
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.views.layout import LAYOUT

_NAME_WIDTH = 16
_ELEMENT_WIDTH = 13
_COLUMNS = (Column(say("Ship")), Column(say("Fleet"), 12, spare=1), Column(say("State"), 5))
_SHORTCUTS = (Shortcut("x", "damage", say("damage")), Shortcut("p", "repair", say("repair")))


def build_ship_listing(world: World, fleet_ids: Sequence[str] | None) -> Listing[Ship]:
    """Return the listing of the ships of `fleet_ids`, or of all ships if it is None."""

    def build_row(ship: Ship) -> list[Line]:
        fleet = world[Fleet][ship.fleet]
        condition = Gauge(*build_vessel(world, ship).condition, 5)
        return [ship.name, Span(fleet.name, get_side_style(world, fleet.side)), condition]

    ids = None if fleet_ids is None else [ship.id for fleet in fleet_ids for ship in world[Ship].where(fleet=fleet)]
    return Listing(
        Ship,
        _COLUMNS,
        build_row,
        lambda ship: _build_ship_detail(world, build_vessel(world, ship)),
        _SHORTCUTS,
        ids=ids,
    )


def build_roster_lines(vessels: Sequence[Vessel], flagship_id: str | None) -> Iterator[Line | Item]:
    """Yield a line of each ship's armour, hull, guns and crew, followed by its other damaged elements."""
    # One message, so that a translator sees the four columns, each five characters wide.
    yield [Span(say("Ships"), TextStyle.HEADING, _NAME_WIDTH), create_dim_span(say("arm. hull  guns crew"))]
    for vessel in vessels:
        name = f"{vessel.ship.name} ⚑" if vessel.ship.id == flagship_id else vessel.ship.name
        guns, crew = vessel.guns, vessel.crew
        line: list[Part] = [
            Span(name, TextStyle.BAD if vessel.is_destroyed else TextStyle.PLAIN, _NAME_WIDTH),
            *(Gauge(*vessel.get_armour(Element.HULL), 4), " ", Gauge(*vessel.get_durability(Element.HULL), 4), " "),
            Span(str(guns) if guns.maximum else "–", _get_stock_style(guns), 5, right=True),
            Span(crew.remaining, _get_stock_style(crew), 5, right=True),
        ]
        yield Item(line, subjects=[vessel.ship])
        for element in vessel.ship.damage:
            if element is not Element.HULL and (stock := vessel.get_durability(element)).lost:
                yield [
                    "  ",
                    Span(element, TextStyle.DIM, _NAME_WIDTH - 2),
                    Gauge(*stock, 9),
                    create_dim_span(f" {stock}"),
                ]


def _get_stock_style(stock: Stock) -> TextStyle:
    return TextStyle.WARN if stock.lost else TextStyle.PLAIN


def _build_ship_detail(world: World, vessel: Vessel) -> Detail:
    ship, design = vessel
    speed = say("{speed} km/h · {hexes} in battle", speed=int(vessel.speed), hexes=vessel.battle_speed)
    lines = [
        LAYOUT.create_line(
            say("Class"),
            design.name,
            create_dim_span(say(" · {role}, size {size}", role=design.role, size=design.size)),
        ),
        LAYOUT.create_line(say("Speed"), Span(say("destroyed"), TextStyle.BAD) if vessel.is_destroyed else speed),
        LAYOUT.create_line(say("Crew"), Span(str(vessel.crew), _get_stock_style(vessel.crew))),
        *_build_element_lines(vessel),
        "",
        *_build_equipment_lines(world, vessel),
    ]
    return Detail(ship.name, lines, related=[world[Fleet][ship.fleet]])


def _build_element_lines(vessel: Vessel) -> Iterator[Line | Item]:
    yield [
        Span(say("Elements"), TextStyle.HEADING, _ELEMENT_WIDTH),
        create_dim_span(say("○ open to hits")),
        Span(say("damage"), TextStyle.DIM, 9, right=True),
    ]
    for element in vessel.elements:
        mark = "○" if vessel.is_exposed(element) else " "
        yield _build_stock_item(vessel.ship, f"damage.{element}", element, mark, vessel.get_durability(element))
        if (armour := vessel.get_armour(element)).maximum:
            yield _build_stock_item(vessel.ship, f"armour_lost.{element}", say("  armour"), " ", armour)


def _build_stock_item(ship: Ship, field_name: str, label: Value, mark: str, stock: Stock) -> Item:
    line: list[Part] = [
        Span(label, width=_ELEMENT_WIDTH),
        f"{mark} ",
        Gauge(*stock, 6),
        Span(str(stock), TextStyle.DIM, 10, right=True),
        Span(stock.lost or "–", _get_stock_style(stock), 5, right=True),
    ]
    return Item(line, create_edit_cell(ship, field_name, stock.lost))


def _build_equipment_lines(world: World, vessel: Vessel) -> Iterator[Line]:
    design = vessel.design
    if guns := describe_counts(world, Weapon, design.guns):
        yield LAYOUT.create_line(say("Guns"), say("{guns}; {working} work", guns=guns, working=str(vessel.guns)))
    carried = (
        (say("Missiles"), describe_missile_stocks(world, vessel)),
        (say("Aircraft"), list(describe_aircraft_stocks(world, vessel))),
        (say("Sensors"), [world[Sensor].get_name(sensor) for sensor in design.sensors]),
    )
    yield from (LAYOUT.create_line(label, Span(names)) for label, names in carried if names)
