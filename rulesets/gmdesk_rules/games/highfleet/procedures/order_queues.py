"""Dropping and blocking a fleet's orders, and executing the orders that only change a setting."""

from collections.abc import Sequence

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.state.core import Answer
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.messages.orders import describe_order
from gmdesk_rules.games.highfleet.queries.sides import is_player, list_fleet_audience
from gmdesk_rules.games.highfleet.rules.order_queues import find_order_index
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import (
    DetachOrder,
    FleetOrder,
    SetAfterburnerOrder,
    SetRadarOrder,
    WatchOrder,
)
from gmdesk_rules.games.highfleet.state.stop_topics import ORDERS_TOPIC


def drop_orders(act: Act, fleet: Fleet, orders: Sequence[FleetOrder] | None = None) -> None:
    """Remove `orders`, by default all, from the queue of `fleet`, and delete the detachments that they plan."""
    for order in list(fleet.orders if orders is None else orders):
        del fleet.orders[find_order_index(order, fleet.orders)]
        planned = act.world[Fleet].get(order.fleet) if isinstance(order, DetachOrder) else None
        if planned and planned.parent == fleet.id:
            act.add_step(say("Called off"), planned.name)
            act.world[Fleet].remove(planned.id)


def report_dropped_orders(act: Act, fleet: Fleet) -> None:
    """Log the queued orders of `fleet` as dropped. Call this before anything but a cancellation empties the queue."""
    if fleet.orders:
        texts = [describe_order(act.world, order) for order in fleet.orders]
        act.event(
            say("{fleet} drops its orders: {orders}.", fleet=fleet.name, orders=texts),
            "HF-01",
            audience=list_fleet_audience(act.world, fleet),
        )


def report_no_effect(act: Act, fleet: Fleet, order: FleetOrder) -> None:
    order_text = describe_order(act.world, order)
    text = say("{fleet} finds nothing to do for the order “{order}”.", fleet=fleet.name, order=order_text)
    act.event(text, "HF-01", audience=list_fleet_audience(act.world, fleet))


def execute_switch_order(act: Act, fleet: Fleet, order: SetRadarOrder | SetAfterburnerOrder | WatchOrder) -> None:
    match order:
        case SetRadarOrder():
            fleet.radar, rule = order.mode, "HF-20"
            text = say("{fleet} sets its radar: {mode}.", fleet=fleet.name, mode=order.mode)
        case SetAfterburnerOrder():
            fleet.afterburner, rule = order.on, "HF-05"
            text = (
                say("{fleet} lights its afterburners.", fleet=fleet.name)
                if order.on
                else say("{fleet} cuts its afterburners.", fleet=fleet.name)
            )
        case WatchOrder():
            fleet.watchful, rule = True, "HF-20"
            text = say("{fleet} will ask for orders at its next contact.", fleet=fleet.name)
    act.event(text, rule, audience=list_fleet_audience(act.world, fleet))


def block_order_queue(act: Act, fleet: Fleet, question: Message, answers: Sequence[Answer], rule: str) -> None:
    """Create a stop that blocks the queue of `fleet` until it is answered. The fleet's side reads `question` too."""
    answers = [
        *answers,
        Answer(key="stay", label=say("Drop all orders"), verb="halt", values={"fleet": fleet.id}),
        Answer(key="retry", label=say("Try again when the clock runs")),
    ]
    asked = say("{problem} What are its orders?", problem=question)
    if is_player(act.world, fleet.side):
        act.tell([fleet.side], question, rule)
    act.create_stop(ORDERS_TOPIC, fleet, question, answers, side=fleet.side, asked=asked, rule=rule)
