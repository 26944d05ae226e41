"""The questions and answers of the stops for a blocked order queue."""

from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.state.core import Answer
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.messages.orders import describe_order
from gmdesk_rules.games.highfleet.rules.order_queues import find_order_index
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import FleetOrder


def build_failed_order_question(
    world: World, fleet: Fleet, order: FleetOrder, violation: RuleViolation
) -> tuple[Message, list[Answer]]:
    question = say(
        "{fleet} cannot carry out “{order}”. {reason}",
        fleet=fleet.name,
        order=describe_order(world, order),
        reason=violation.reason,
    )
    values = {"fleet": fleet.id, "order": find_order_index(order, fleet.orders) + 1}
    return question, [Answer(key="skip", label=say("Drop this order"), verb="cancel", values=values)]


def build_empty_tanks_question(fleet: Fleet, location_name: str, *, is_in_city: bool) -> tuple[Message, list[Answer]]:
    values = {"fleet": fleet.id, "now": True}
    refuel = Answer(key="refuel", label=say("Fill the tanks and fly on"), verb="refuel", values=values)
    question = say("{fleet} is out of fuel at {place}.", fleet=fleet.name, place=location_name)
    return question, [refuel] if is_in_city else []
