"""The execution order and the route of a fleet's order queue."""

from collections.abc import Iterable, Sequence

from gmdesk_rules.engine.hexes import Hex, Leg, merge_legs, walk_route
from gmdesk_rules.games.highfleet.state.orders import EquipmentOrder, FleetOrder, FlyOrder, LaunchOrder


def is_out_of_band(order: FleetOrder) -> bool:
    """Return whether `order` is instant and has its own trigger, so that it neither waits for nor blocks others."""
    return (order.start is not None or order.on_contact) and isinstance(order, EquipmentOrder | LaunchOrder)


def find_current_order(orders: Iterable[FleetOrder]) -> FleetOrder | None:
    return next((order for order in orders if not is_out_of_band(order)), None)


def is_triggered(order: FleetOrder, now: int) -> bool:
    return not order.on_contact and (order.start or 0) <= now


def find_order_index(order: FleetOrder, orders: Sequence[FleetOrder]) -> int:
    """Return the index of `order` in `orders` by identity, since two orders can be equal."""
    return next(index for index, other in enumerate(orders) if other is order)


def release_contact_orders(orders: Sequence[FleetOrder]) -> list[FleetOrder]:
    """Return the queue after a contact, with the orders that waited for one moved to the front."""
    released = [order.model_copy(update={"on_contact": False}) for order in orders if order.on_contact]
    return released + [order for order in orders if not order.on_contact]


def collect_route_legs(orders: Iterable[FleetOrder]) -> list[Leg]:
    return [leg for order in orders if isinstance(order, FlyOrder) for leg in order.route]


def compute_destination(start: Hex, route: Iterable[Leg]) -> Hex:
    return [start, *walk_route(start, route)][-1]


def split_orders(orders: Sequence[FleetOrder], hex_count: int) -> tuple[list[FleetOrder], list[FleetOrder]]:
    """Return the orders before and after `hex_count` hexes of the route. A flight across that point becomes two."""
    for index, order in enumerate(orders):
        if not hex_count:
            return list(orders[:index]), list(orders[index:])
        if isinstance(order, FlyOrder):
            steps = [Leg(1, leg.hour) for leg in order.route for _ in range(leg.hexes)]
            if hex_count < len(steps):
                first = order.model_copy(update={"route": merge_legs(steps[:hex_count])})
                second = FlyOrder(route=merge_legs(steps[hex_count:]), afterburner=order.afterburner)
                return [*orders[:index], first], [second, *orders[index + 1 :]]
            hex_count -= len(steps)
    return list(orders), []
