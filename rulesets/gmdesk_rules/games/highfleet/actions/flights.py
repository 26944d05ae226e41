"""Actions that order flights and halt fleets."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.hooks import field_suggestion, route_origin
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.hexes import Hex, Leg, find_route, walk_route
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, format_value, say
from gmdesk_rules.games.highfleet.actions.fields import (
    FleetAction,
    MapLocation,
    require_fleet_on_map,
    require_hex_on_map,
)
from gmdesk_rules.games.highfleet.actions.order_submission import (
    ON_CONTACT_FIELD,
    START_FIELD,
    enqueue_order,
    project_to_order_start,
    require_command_link,
    require_fuel,
    set_order_trigger,
)
from gmdesk_rules.games.highfleet.messages.orders import describe_order
from gmdesk_rules.games.highfleet.messages.quantities import describe_hex_count
from gmdesk_rules.games.highfleet.procedures.docks import cancel_jobs
from gmdesk_rules.games.highfleet.procedures.markets import record_demand_forecasts
from gmdesk_rules.games.highfleet.procedures.order_queues import drop_orders
from gmdesk_rules.games.highfleet.queries.locations import find_city, format_location
from gmdesk_rules.games.highfleet.queries.projection import FleetProjection, find_route_end, find_route_start
from gmdesk_rules.games.highfleet.queries.sides import list_fleet_audience
from gmdesk_rules.games.highfleet.rules.flight import HEX_KM, compute_afterburner_boost, compute_speed_terms
from gmdesk_rules.games.highfleet.rules.game_time import describe_duration, describe_time
from gmdesk_rules.games.highfleet.rules.order_queues import collect_route_legs
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import FlyOrder
from gmdesk_rules.games.highfleet.state.stop_topics import ORDERS_TOPIC

_AFTERBURNER_FIELD = field("Afterburner", "Faster, and thirstier.", default=False)
_INSTEAD_FIELD = field("Instead", "Yes: in place of its orders. No: after them.", default=False)


class FlyRoute(FleetAction):
    """Order a flight by counts and hours, such as 3 at 2, 2 at 12. It begins when the clock runs."""

    verb = "route"
    title = say("Route")
    rules = ("HF-02", "HF-03", "HF-04", "HF-05", "HF-06", "HF-07", "HF-08")
    positional = ("fleet", "route")
    preview_pane = "map"

    route: list[Leg] = field("Route", "Counts and hours: 3 at 2, 2 at 12.", min_length=1)
    afterburner: bool = _AFTERBURNER_FIELD
    instead: bool = _INSTEAD_FIELD
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    @route_origin
    def find_departure_hex(cls, world: World, fleet: str, instead: bool = False) -> Hex:
        return _find_departure_hex(world, world[Fleet][fleet], instead)

    def apply(self, act: Act) -> None:
        fleet = self.require_loyal_fleet(act)
        if self.instead:
            drop_orders(act, fleet)
            act.remove_stop(ORDERS_TOPIC, fleet)
        for position in walk_route(find_route_start(act.world, fleet), collect_route_legs(fleet.orders) + self.route):
            require_hex_on_map(act.world, position)
        flight = set_order_trigger(
            act.world, FlyOrder(route=self.route, afterburner=self.afterburner), self.start, self.contact
        )
        projection = _project_flight(act, fleet, flight)
        require_command_link(act, fleet)
        require_fuel(act, projection)
        enqueue_order(act, flight, projection, "HF-02")


class FlyToLocation(FleetAction):
    """Order a flight to a city or a hex by a shortest route."""

    verb = "fly"
    title = say("Fly to")
    rules = FlyRoute.rules
    positional = ("fleet", "to")
    preview_pane = "map"

    to: MapLocation = field("To")
    afterburner: bool = _AFTERBURNER_FIELD
    instead: bool = _INSTEAD_FIELD
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    @field_suggestion("to")
    def suggest_nearest_city(cls, world: World, fleet: str) -> Hex | None:
        start = find_route_end(world, world[Fleet][fleet])
        return min((city.at for city in world[City] if city.at != start), key=start.measure_distance, default=None)

    def apply(self, act: Act) -> None:
        fleet = act.world[Fleet][self.fleet]
        start = _find_departure_hex(act.world, fleet, self.instead)
        require_hex_on_map(act.world, self.to)
        if start == self.to:
            raise InputError(say("{fleet} is there, or will be. Name another place.", fleet=fleet.name))
        route = find_route(start, self.to)
        act.run_action(FlyRoute(route=route, **self.model_dump(exclude={"to"})))


class HaltFleet(FleetAction):
    """Drop all of a fleet's orders and land it where it is."""

    verb = "halt"
    title = say("Halt")
    rules = ("HF-01",)
    positional = ("fleet",)

    docks: bool = field("Call off dock jobs too", "Unfinished jobs give back their gold and parts.", default=False)

    def apply(self, act: Act) -> None:
        fleet = require_fleet_on_map(act.world[Fleet][self.fleet])
        if fleet.orders:
            act.add_step(say("Dropped"), [describe_order(act.world, order) for order in fleet.orders])
        if self.docks:
            cancel_jobs(act, fleet)
        drop_orders(act, fleet)
        fleet.landed, fleet.patrol = True, []
        act.remove_stop(ORDERS_TOPIC, fleet)
        text = say("{fleet} halts at {place}.", fleet=fleet.name, place=format_location(act.world, fleet.at))
        act.event(text, "HF-01", audience=list_fleet_audience(act.world, fleet))
        if city := find_city(act.world, fleet.at):
            record_demand_forecasts(act, fleet, city)


def _find_departure_hex(world: World, fleet: Fleet, instead: bool) -> Hex:
    return find_route_start(world, fleet) if instead else find_route_end(world, fleet)


def _project_flight(act: Act, fleet: Fleet, flight: FlyOrder) -> FleetProjection:
    """Add the calculation steps of `flight`, and return the projection of `fleet` after it."""
    projection = project_to_order_start(act.world, fleet, flight)
    performance, uses_afterburner = (
        projection.get_flight_performance(flight),
        flight.afterburner or projection.afterburner,
    )
    if not performance.speed:
        raise RuleViolationError(say("{fleet} has no ship that can fly.", fleet=fleet.name), "HF-06")
    departure_time, fuel, fuel_used_before = projection.time, projection.fuel, projection.fuel_used
    arrival_time = projection.project_order(flight)
    hex_count = sum(leg.hexes for leg in flight.route)
    act.add_step(
        say("Arrives"),
        describe_time(arrival_time),
        say(
            "{start} + {time}",
            start=describe_time(departure_time),
            time=describe_duration(arrival_time - departure_time),
        ),
    )
    fuel_working = say("at {use} t/1000 km, of {fuel} t", use=performance.fuel_use, fuel=int(fuel))
    act.add_step(
        say("Fuel"), say("{tonnes} t", tonnes=round(projection.fuel_used - fuel_used_before, 1)), fuel_working, "HF-07"
    )
    act.add_step(say("Distance"), say("{km} km", km=hex_count * HEX_KM), describe_hex_count(hex_count), "HF-03")
    working = _describe_speed_calculation(projection.squadron, uses_afterburner)
    act.add_step(
        say("Speed"), say("{speed} km/h", speed=performance.speed), working, "HF-05" if uses_afterburner else "HF-04"
    )
    return projection


def _describe_speed_calculation(squadron: Squadron, uses_afterburner: bool) -> Value:
    speeds, divisor = compute_speed_terms(squadron.vessels, squadron.speed_rule)
    working: Value = " + ".join(map(format_value, speeds))
    if divisor > 1:
        working = say("({sum}) ÷ {ships}", sum=working, ships=divisor)
    if uses_afterburner:
        return say(
            "{speed} + {percent}%",
            speed=working,
            percent=compute_afterburner_boost(len(squadron.vessels)).speed_percent,
        )
    return working


ACTIONS = (FlyRoute, FlyToLocation, HaltFleet)
