"""Actions that move, amend and cancel a fleet's queued orders."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.hooks import field_choices
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.hexes import Leg, walk_route
from gmdesk_rules.engine.state.fields import get_fields
from gmdesk_rules.engine.state.kinds import FieldType
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.amount_fields import (
    OptionalAmountField,
    QueueIndexField,
    RefuelAmountField,
    is_signed,
)
from gmdesk_rules.games.highfleet.actions.city_action import find_expected_obstacle
from gmdesk_rules.games.highfleet.actions.fields import FleetAction, require_hex_on_map
from gmdesk_rules.games.highfleet.actions.order_submission import (
    require_command_link,
    require_fuel,
    require_within_round,
    set_order_trigger,
)
from gmdesk_rules.games.highfleet.messages.orders import describe_order
from gmdesk_rules.games.highfleet.messages.quantities import describe_tonnes
from gmdesk_rules.games.highfleet.procedures import battles, city_order_checks, detachments, docks, salvage
from gmdesk_rules.games.highfleet.procedures.order_queues import drop_orders
from gmdesk_rules.games.highfleet.queries.locations import find_city, format_location
from gmdesk_rules.games.highfleet.queries.projection import FleetProjection, find_route_start, project_fleet
from gmdesk_rules.games.highfleet.queries.salvage import find_wreck_site
from gmdesk_rules.games.highfleet.rules.docks import create_dock_jobs
from gmdesk_rules.games.highfleet.rules.game_time import describe_duration, describe_time, parse_duration
from gmdesk_rules.games.highfleet.rules.order_queues import collect_route_legs, find_order_index, is_out_of_band
from gmdesk_rules.games.highfleet.state.arsenal import RadarMode
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import (
    AssaultOrder,
    BuyGoodsOrder,
    BuyPartsOrder,
    CityOrder,
    DetachOrder,
    FleetOrder,
    FlyOrder,
    HireCrewOrder,
    RefuelOrder,
    RepairOrder,
    SalvageOrder,
    SellGoodsOrder,
    SetAfterburnerOrder,
    SetRadarOrder,
    TransmitOrder,
    WaitOrder,
)
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.stop_topics import ORDERS_TOPIC
from gmdesk_rules.games.highfleet.state.values import MAX_COUNT, MAX_TEXT_LENGTH

_ORDER_TYPES_BY_FIELD: dict[str, type | tuple[type, ...]] = {
    "route": FlyOrder,
    "afterburner": (FlyOrder, SetAfterburnerOrder),
    "time": WaitOrder,
    "tonnes": RefuelOrder,
    "mode": SetRadarOrder,
    "units": (BuyGoodsOrder, SellGoodsOrder, HireCrewOrder, BuyPartsOrder),
    "text": TransmitOrder,
}


class QueuedOrderAction(FleetAction):
    order: int | None = field("Order", "Its place in the queue. Empty: the last.", default=None, ge=1)

    def require_order(self, fleet: Fleet) -> FleetOrder:
        number = self.order or len(fleet.orders)
        if not 1 <= number <= len(fleet.orders):
            raise RuleViolationError(
                say("{fleet} has no such order. Orders in its queue: {n}.", fleet=fleet.name, n=len(fleet.orders))
            )
        return fleet.orders[number - 1]


def _find_order(world: World, fleet_id: str, number: int | None) -> FleetOrder | None:
    """Return the fleet's order with the 1-based `number`, or its last order if `number` is None."""
    orders = world[Fleet][fleet_id].orders if fleet_id else []
    number = number or len(orders)
    return orders[number - 1] if 1 <= number <= len(orders) else None


def _get_quantity(order: FleetOrder | None) -> int | None:
    match order:
        case RefuelOrder():
            return order.tonnes
        case BuyGoodsOrder() | SellGoodsOrder():
            return order.units
        case HireCrewOrder():
            return order.heads
        case BuyPartsOrder():
            return order.parts
    return None


def _parse_minutes(text: str, current_minutes: int) -> int:
    """Parse a duration. With a sign it is a change to `current_minutes`."""
    text = text.strip()
    if not is_signed(text):
        return parse_duration(text)
    minutes = current_minutes + (1 if text.startswith("+") else -1) * parse_duration(text[1:])
    if minutes < 0:
        raise InputError(say("The wait has only {time} left.", time=describe_duration(current_minutes)))
    return minutes


class CancelOrder(QueuedOrderAction):
    """Take one order out of a fleet's queue."""

    verb = "cancel"
    title = say("Cancel an order")
    rules = ("HF-01",)
    positional = ("fleet", "order")

    def apply(self, act: Act) -> None:
        fleet = act.world[Fleet][self.fleet]
        order = self.require_order(fleet)
        text = describe_order(act.world, order)
        drop_orders(act, fleet, [order])
        act.remove_stop(ORDERS_TOPIC, fleet)
        act.event(say("{fleet} drops the order “{order}”.", fleet=fleet.name, order=text), "HF-01")


class MoveOrder(QueuedOrderAction):
    """Move an order to another place in its queue. Place 0 takes it out."""

    verb = "reorder"
    title = say("Move an order")
    rules = ("HF-01",)
    positional = ("fleet", "order", "to")

    to: int = field("To the place", "0 takes it out.", default=1, ge=0, le=MAX_COUNT)

    @classmethod
    @field_choices("to")
    def build_index_field(cls, world: World, fleet: str, order: int | None = None) -> FieldType:
        return QueueIndexField(order or len(world[Fleet][fleet].orders))

    def apply(self, act: Act) -> None:
        if not self.to:
            act.run_action(CancelOrder(fleet=self.fleet, order=self.order))
            return
        fleet = self.require_loyal_fleet(act)
        order, number = self.require_order(fleet), min(self.to, len(fleet.orders))
        fleet.orders.insert(number - 1, fleet.orders.pop(find_order_index(order, fleet.orders)))
        _revalidate_queue(act, fleet)
        text = describe_order(act.world, order)
        act.event(
            say("Order {number} of {fleet} is now “{order}”.", number=number, fleet=fleet.name, order=text), "HF-01"
        )


class AmendOrder(QueuedOrderAction):
    """Change an order where it stands in the queue. What is left empty stays as it is."""

    verb = "amend"
    title = say("Change an order")
    rules = ("HF-01",)
    positional = ("fleet", "order")

    route: list[Leg] = field("Route", "Of a flight.", default_factory=list)
    afterburner: bool | None = field("Afterburner", default=None)
    time: str = field("Wait for", "Hours, such as 2 or 2:30.", default="", max_length=40)
    tonnes: int | None = field(
        "Tonnes", "Of a refuelling. 0: until the tanks are full.", default=None, ge=0, le=1000 * MAX_COUNT
    )
    units: int | None = field("Units", "Of goods, spare parts or crew.", default=None, ge=1, le=MAX_COUNT)
    mode: RadarMode | None = field("Radar", default=None)
    text: str = field("Text", "Of a radiogram.", default="", max_length=MAX_TEXT_LENGTH)
    start: str = field("Start at", "15:00, R4 02:00 or +2:30. A dash: when its turn comes.", default="", max_length=40)
    contact: bool | None = field("On a contact", default=None)

    @classmethod
    @field_choices("tonnes")
    def build_tonnes_field(cls, world: World, fleet: str = "", order: int | None = None) -> FieldType:
        return RefuelAmountField(_get_quantity(_find_order(world, fleet, order)))

    @classmethod
    @field_choices("units")
    def build_units_field(cls, world: World, fleet: str = "", order: int | None = None) -> FieldType:
        return OptionalAmountField(_get_quantity(_find_order(world, fleet, order)))

    def apply(self, act: Act) -> None:
        fleet = self.require_loyal_fleet(act)
        order = self.require_order(fleet)
        for name, order_types in _ORDER_TYPES_BY_FIELD.items():
            if getattr(self, name) not in (None, "", []) and not isinstance(order, order_types):
                label, text = get_fields(AmendOrder)[name].label, describe_order(act.world, order)
                raise InputError(say("{label}: the order “{order}” has none.", label=label, order=text))
        self._update_order(order, act.world.get_singleton(Clock).now)
        if self.start:
            set_order_trigger(act.world, order, "" if self.start == "-" else self.start, order.on_contact)
        if self.contact is not None:
            order.on_contact = self.contact
        _revalidate_queue(act, fleet)
        number, text = find_order_index(order, fleet.orders) + 1, describe_order(act.world, order)
        act.event(
            say("Order {number} of {fleet} is now “{order}”.", number=number, fleet=fleet.name, order=text), "HF-01"
        )

    def _update_order(self, order: FleetOrder, now: int) -> None:
        match order:
            case FlyOrder():
                order.route = list(self.route or order.route)
                order.afterburner = order.afterburner if self.afterburner is None else self.afterburner
            case SetAfterburnerOrder() if self.afterburner is not None:
                order.on = self.afterburner
            case WaitOrder(minutes=0, start=int(end_time)) if is_signed(self.time):
                order.start = now + _parse_minutes(self.time, max(0, end_time - now))
            case WaitOrder() if self.time:
                order.minutes = _parse_minutes(self.time, order.minutes)
            case BuyGoodsOrder() | SellGoodsOrder() if self.units:
                order.units = self.units
            case HireCrewOrder() if self.units:
                order.heads = self.units
            case BuyPartsOrder() if self.units:
                order.parts = self.units
            case RefuelOrder() if self.tonnes is not None:
                order.tonnes = self.tonnes or None
            case SetRadarOrder():
                order.mode = self.mode or order.mode
            case TransmitOrder():
                order.text = self.text or order.text


def _revalidate_queue(act: Act, fleet: Fleet) -> None:
    """Run the submission checks again on every order in the changed queue of `fleet`."""
    world = act.world
    for position in walk_route(find_route_start(world, fleet), collect_route_legs(fleet.orders)):
        require_hex_on_map(world, position)
    projection, violations = project_fleet(world, fleet, ()), []
    for order in fleet.orders:
        if not is_out_of_band(order):
            projection.advance_to_order_start(order)
            violations += [] if order.forced else _list_order_violations(world, projection, order)
        projection.project_order(order)
    act.add_step(say("Done by"), describe_time(projection.time), format_location(world, projection.position))
    act.add_step(say("Fuel left"), describe_tonnes(int(projection.fuel)))
    require_command_link(act, fleet)
    act.require_no_violations(violations)
    require_fuel(act, projection)
    require_within_round(act, fleet, max([projection.time, *(order.start or 0 for order in fleet.orders)]))
    act.remove_stop(ORDERS_TOPIC, fleet)


def _list_order_violations(world: World, projection: FleetProjection, order: FleetOrder) -> list[RuleViolation]:
    squadron, city = projection.project_squadron(), find_city(world, projection.position)
    match order:
        case RefuelOrder() | RepairOrder() if jobs := create_dock_jobs(
            order, squadron, projection.fuel, city, projection.time
        ):
            return docks.list_dock_violations(
                world, docks.DockEstimate(squadron, projection.position, city, jobs, projection.committed_gold)
            )
        case AssaultOrder() if obstacle := battles.find_assault_obstacle(squadron.fleet, city, projection.position):
            return [obstacle]
        case SalvageOrder() if obstacle := salvage.find_salvage_obstacle(
            find_wreck_site(world, projection.position, order), order.work
        ):
            return [obstacle]
        case _ if isinstance(order, CityOrder):
            obstacle = find_expected_obstacle(world, order, projection)
            return (
                [obstacle]
                if obstacle
                else city_order_checks.list_city_order_violations(world, order, projection.get_city_context())
            )
        case DetachOrder():
            obstacle = detachments.find_detachment_obstacle(world, squadron, projection.fuel, order)
            return (
                [obstacle]
                if obstacle
                else detachments.list_detachment_violations(world, squadron, projection.fuel, order)
            )
    return []


ACTIONS = (MoveOrder, AmendOrder, CancelOrder)
