"""The triggers, validation and queueing that all fleet orders share."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.messages.orders import describe_order
from gmdesk_rules.games.highfleet.queries.locations import format_location
from gmdesk_rules.games.highfleet.queries.projection import FleetProjection, project_fleet
from gmdesk_rules.games.highfleet.queries.sides import can_receive_orders, is_player
from gmdesk_rules.games.highfleet.rules.docks import is_blocking_job
from gmdesk_rules.games.highfleet.rules.game_time import compute_round_end, describe_duration, describe_time, parse_time
from gmdesk_rules.games.highfleet.rules.order_queues import find_current_order, is_out_of_band
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import FleetOrder
from gmdesk_rules.games.highfleet.state.settings import Clock

START_FIELD = field("Start at", "15:00, R4 02:00 or +2:30. Empty: when its turn comes.", default="", max_length=40)
ON_CONTACT_FIELD = field(
    "On a contact", "Yes: it waits for the fleet's next contact, and then goes first.", default=False
)
NOW_FIELD = field("Here and now", "Yes: ahead of the fleet's orders. No: after them.", default=False)


def set_order_trigger[OrderT: FleetOrder](world: World, order: OrderT, start: str, contact: bool) -> OrderT:
    order.start, order.on_contact = parse_future_time(world, start) if start.strip() else None, contact
    return order


def parse_future_time(world: World, text: str) -> int:
    now = world.get_singleton(Clock).now
    time = parse_time(text, now)
    if time < now:
        raise InputError(
            say("It is already {now}, and {time} is past.", now=describe_time(now), time=describe_time(max(0, time)))
        )
    return time


def is_immediate(fleet: Fleet, order: FleetOrder, *, now: bool = False) -> bool:
    """Return whether no trigger, job or other order precedes `order`, so that it need not wait for the clock."""
    must_wait = (
        fleet.parent
        or order.start is not None
        or order.on_contact
        or any(is_blocking_job(job, order) for job in fleet.jobs)
    )
    return not must_wait and (now or not find_current_order(fleet.orders))


def is_deferred(fleet: Fleet, order: FleetOrder, *, now: bool = False) -> bool:
    """Return whether `order` waits for a trigger or another order, so that its quantity is not yet known."""
    has_trigger = order.start is not None or order.on_contact
    return bool(has_trigger or fleet.parent or (not now and find_current_order(fleet.orders)))


def add_deferred_quantity_step(act: Act) -> None:
    act.add_step(say("Amount"), say("not known yet"), say("determined when the order's turn comes"))


def project_to_order_start(world: World, fleet: Fleet, order: FleetOrder, *, now: bool = False) -> FleetProjection:
    """Return the projected state of `fleet` at the time when the new `order` starts."""
    projection = project_fleet(world, fleet, () if now or is_out_of_band(order) else None)
    projection.advance_to_order_start(order)
    return projection


def require_command_link(act: Act, fleet: Fleet) -> None:
    reason = say("{fleet} is away from the flagship: orders need a radiogram or a courier.", fleet=fleet.name)
    act.require(can_receive_orders(act.world, fleet), "HF-08", reason)


def require_within_round(act: Act, fleet: Fleet, time: int) -> None:
    """Require that a player's orders end within the round. The master's factions have no such limit."""
    round_end_time = compute_round_end(act.world.get_singleton(Clock).now)
    reason = say(
        "That takes {fleet} to {time}, {over} past the round's end.",
        fleet=fleet.name,
        time=describe_time(time),
        over=describe_duration(max(0, time - round_end_time)),
    )
    act.require(time <= round_end_time or not is_player(act.world, fleet.side), "HF-01", reason)


def require_fuel(act: Act, projection: FleetProjection) -> None:
    if projection.stranded_position:
        location_name = format_location(act.world, projection.stranded_position)
        act.require(
            False,
            "HF-07",
            say("{fleet} would run dry at {place}.", fleet=projection.squadron.fleet.name, place=location_name),
        )


def enqueue_order(act: Act, order: FleetOrder, projection: FleetProjection, rule: str, *, now: bool = False) -> None:
    """Add `order` to the queue of the projected fleet. `projection` gives its position and time."""
    fleet, text = projection.squadron.fleet, describe_order(act.world, order)
    require_within_round(act, fleet, projection.time)
    fleet.orders.insert(0 if now else len(fleet.orders), order)
    if is_out_of_band(order):
        act.event(say("New order for {fleet}: {order}.", fleet=fleet.name, order=text), rule)
    else:
        location_name = format_location(act.world, projection.position)
        act.event(
            say("New order for {fleet}: {order} → {place}.", fleet=fleet.name, order=text, place=location_name), rule
        )
