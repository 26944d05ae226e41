"""Actions that create and merge fleets."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Side, SideId
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH, field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_value, say
from gmdesk_rules.games.highfleet.actions.fields import (
    CountsField,
    FleetAction,
    MapLocation,
    require_fleet_on_map,
    require_hex_on_map,
)
from gmdesk_rules.games.highfleet.messages.quantities import describe_counts, describe_hex_count
from gmdesk_rules.games.highfleet.procedures.detachments import add_performance_step
from gmdesk_rules.games.highfleet.procedures.markets import record_demand_forecasts
from gmdesk_rules.games.highfleet.procedures.morale import check_mutiny
from gmdesk_rules.games.highfleet.procedures.order_queues import report_dropped_orders
from gmdesk_rules.games.highfleet.procedures.payments import charge_side
from gmdesk_rules.games.highfleet.procedures.shipbuilding import assign_flagship, commission_ships, generate_fleet_name
from gmdesk_rules.games.highfleet.queries.locations import find_city, format_location, list_fleets_in_hex
from gmdesk_rules.games.highfleet.queries.sides import find_commander, find_commander_class, list_fleet_audience
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.rules.trade import apply_discount
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet, FleetRole, Ship
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.timers import Timer, TimerKind
from gmdesk_rules.games.highfleet.state.values import FleetId

_MAX_SHIP_COUNT = 1000


class CreateFleet(Action):
    """Make a fleet with full tanks. A side's commander pays for it, from the ships open to his class."""

    verb = "fleet"
    title = say("New fleet")
    rules = ("HF-48", "HF-04")
    positional = ("side", "at", "ships")

    side: SideId = field("Side")
    at: MapLocation = field("Where")
    ships: Annotated[dict[str, Annotated[int, Field(ge=1)]], CountsField(ShipClass.table)] = field(
        "Ships", "Classes, such as Negev, Pollux, Burevestnik: 4.", min_length=1
    )
    name: str = field("Name", "Empty: named after its side or its role.", default="", max_length=MAX_NAME_LENGTH)
    role: FleetRole = field("Role", default=FleetRole.SQUADRON)
    free: bool = field("Free of charge", "Yes: nobody pays, and any class will do.", default=False)

    @classmethod
    @field_suggestion("side")
    def suggest_side(cls, world: World) -> str | None:
        sides = world[Side].ids
        return next((side for side in sides if not world[Fleet].where(side=side)), next(iter(sides), None))

    @classmethod
    @field_suggestion("at")
    def suggest_position(cls, world: World, side: str = "") -> Hex:
        owned_cities = world[City].where(owner=side) if side else []
        return owned_cities[0].at if owned_cities else Hex(0, 0)

    @classmethod
    @field_suggestion("ships")
    def suggest_ships(cls, world: World, side: str = "") -> dict[str, int] | None:
        commander_class = find_commander_class(world, side) if side else None
        return (
            dict.fromkeys(
                (commander_class.ships if commander_class and commander_class.ships else world[ShipClass].ids)[:1], 1
            )
            or None
        )

    def apply(self, act: Act) -> None:
        world = act.world
        require_hex_on_map(world, self.at)
        if sum(self.ships.values()) > _MAX_SHIP_COUNT:
            raise InputError(say("A new fleet may have at most {most} ships.", most=_MAX_SHIP_COUNT))
        commander_class = find_commander_class(world, self.side)
        default_name = (
            world[Side].get_name(self.side) if self.role is FleetRole.SQUADRON else format_value(self.role).capitalize()
        )
        fleet = Fleet(
            name=choose_fleet_name(act, self.side, self.name, default_name), side=self.side, at=self.at, role=self.role
        )
        fleet.parts = commander_class.parts if commander_class and not world[Fleet].where(side=self.side) else 0
        fleet.briefed_in = world.get_singleton(Clock).round
        squadron = build_squadron(world, fleet, commission_ships(world, world[Fleet].add(fleet), self.ships))
        fleet.fuel = Fraction(squadron.tank_capacity)
        add_performance_step(act, squadron)
        if find_commander(world, self.side) and not self.free:
            self._charge_for_ships(act, squadron)
        assign_flagship(world, self.side)
        ships, location_name = describe_counts(world, ShipClass, self.ships), format_location(world, self.at)
        act.event(
            say("{fleet} is raised at {place}: {ships}.", fleet=fleet.name, place=location_name, ships=ships),
            "HF-48",
            audience=list_fleet_audience(world, fleet),
        )
        if city := find_city(world, self.at):
            record_demand_forecasts(act, fleet, city)

    def _charge_for_ships(self, act: Act, squadron: Squadron) -> None:
        commander_class = find_commander_class(act.world, self.side)
        price, discount = (
            sum(vessel.design.price for vessel in squadron.vessels),
            commander_class.ship_discount if commander_class else 0,
        )
        working = say("{price} − {percent}%", price=price, percent=discount) if discount else say("list prices")
        charge_side(act, self.side, apply_discount(price, discount), working, "HF-48")
        if commander_class and commander_class.ships:
            unavailable_names = [
                act.world[ShipClass].get_name(id) for id in self.ships if id not in commander_class.ships
            ]
            act.require(
                not unavailable_names,
                "HF-48",
                say("Not open to {origin}: {ships}.", origin=commander_class.name, ships=unavailable_names),
            )


class MergeFleets(FleetAction):
    """Merge a fleet into another in its hex. The other keeps its name and orders, and the lower morale holds."""

    verb = "merge"
    title = say("Merge")
    rules = ("HF-08",)
    positional = ("fleet", "into")

    into: FleetId = field("Into")

    @classmethod
    @field_suggestion("into")
    def suggest_receiving_fleet(cls, world: World, fleet: str) -> str | None:
        joining = world[Fleet][fleet]
        allies = (
            other.id
            for other in list_fleets_in_hex(world, joining.at)
            if other.side == joining.side and other.id != fleet
        )
        return next(allies, None)

    def apply(self, act: Act) -> None:
        world, joining, fleet = (
            act.world,
            self.require_formed_fleet(act),
            require_fleet_on_map(act.world[Fleet][self.into]),
        )
        if joining.id == fleet.id:
            raise InputError(say("A fleet cannot merge with itself."))
        reason = say(
            "{one} and {other} are {hexes} apart.",
            one=joining.name,
            other=fleet.name,
            hexes=describe_hex_count(fleet.at.measure_distance(joining.at)),
        )
        act.require(fleet.at == joining.at, "HF-08", reason)
        is_allied = fleet.side == joining.side and not fleet.mutinous
        act.require(
            is_allied, "HF-08", say("{one} and {other} are not on one side.", one=joining.name, other=fleet.name)
        )
        report_dropped_orders(act, joining)
        if joining.side != fleet.side:
            act.event(
                say("{fleet} leaves its side.", fleet=joining.name),
                "HF-08",
                audience=list_fleet_audience(world, joining),
            )
        act.add_step(
            say("Morale"),
            min(fleet.morale, joining.morale),
            say("the lower of {one} and {other}", one=joining.morale, other=fleet.morale),
        )
        _merge_fleet(world, fleet, joining)
        add_performance_step(act, build_squadron(world, fleet))
        act.event(
            say("{one} joins {other}.", one=joining.name, other=fleet.name),
            "HF-08",
            audience=list_fleet_audience(world, fleet),
        )
        check_mutiny(act, fleet)


def _merge_fleet(world: World, fleet: Fleet, joining: Fleet) -> None:
    for ship in world[Ship].where(fleet=joining.id):
        ship.fleet = fleet.id
    for good, units in joining.cargo.items():
        fleet.cargo[good] = fleet.cargo.get(good, 0) + units
    fleet.fuel += joining.fuel
    fleet.parts += joining.parts
    fleet.prisoners += joining.prisoners
    fleet.pressed += joining.pressed
    for timer in world[Timer].where(about=joining.address, kind=TimerKind.PRESSED):
        timer.about = fleet.address
    if joining.morale < fleet.morale:
        fleet.unrest = joining.unrest
    fleet.jobs += joining.jobs
    fleet.landed = fleet.landed or bool(fleet.jobs)
    fleet.morale = min(fleet.morale, joining.morale)
    fleet.sent_in = max(fleet.sent_in, joining.sent_in)
    # A courier fleet delivers its orders even if it merges.
    fleet.briefed_in = world.get_singleton(Clock).round
    world[Fleet].remove(joining.id)


def choose_fleet_name(act: Act, side: str, requested_name: str, default_name: str) -> str:
    fleets = act.world[Fleet]
    if not requested_name:
        return generate_fleet_name(act.world, side, default_name)
    act.require(
        not fleets.where(name=requested_name), "", say("There is already a fleet called {name}.", name=requested_name)
    )
    return requested_name


ACTIONS = (CreateFleet, MergeFleets)
