"""The base of the actions that give a fleet an order to execute in a city."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.fields import FleetAction
from gmdesk_rules.games.highfleet.actions.order_submission import (
    NOW_FIELD,
    add_deferred_quantity_step,
    enqueue_order,
    is_deferred,
    is_immediate,
    project_to_order_start,
    set_order_trigger,
)
from gmdesk_rules.games.highfleet.messages.quantities import describe_counts
from gmdesk_rules.games.highfleet.procedures import city_order_checks, city_orders
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.projection import FleetProjection, project_fleet
from gmdesk_rules.games.highfleet.queries.sides import get_available_gold
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.queries.transactions import CityContext, compute_transaction
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.state.cities import Good
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import CityOrder, HireCrewOrder
from gmdesk_rules.games.highfleet.state.stop_topics import ORDERS_TOPIC


class CityAction(FleetAction):
    now: bool = NOW_FIELD

    def submit_order(self, act: Act, order: CityOrder, start: str, contact: bool) -> None:
        """Check `order` against the state that the earlier orders leave, then execute it or queue it."""
        world, fleet = act.world, self.require_loyal_fleet(act)
        set_order_trigger(world, order, start, contact)
        projection = project_to_order_start(world, fleet, order, now=self.now)
        context = projection.get_city_context()
        if is_deferred(fleet, order, now=self.now):
            obstacle = find_expected_obstacle(world, order, projection)
            # Forceable, because the state may change before the order's turn. The clock checks it again.
            act.require_no_violations([obstacle] if obstacle else [])
        elif obstacle := city_order_checks.find_city_order_obstacle(
            world, order, context
        ) or city_order_checks.find_excess_quantity(world, order, context):
            raise RuleViolationError(obstacle.reason, obstacle.rule)
        city_orders.add_transaction_steps(act, order, context)
        violations = [] if obstacle else city_order_checks.list_city_order_violations(world, order, context)
        act.require_no_violations(violations)
        if self.now:
            act.remove_stop(ORDERS_TOPIC, fleet)
        if context.city and is_immediate(fleet, order, now=self.now):
            fleet.landed = True
            city_orders.execute_city_order(SimulationContext(act), order, build_squadron(world, fleet), context.city)
            return
        order.forced = bool(violations)
        if not compute_transaction(world, order, context).quantity:
            add_deferred_quantity_step(act)
        projection.project_order(order)
        _add_expected_state_steps(act, projection)
        enqueue_order(act, order, projection, city_order_checks.get_city_order_rule(order), now=self.now)


def find_expected_obstacle(world: World, order: CityOrder, projection: FleetProjection) -> RuleViolation | None:
    """Return why a queued order is expected to fail. An order without a fixed quantity may turn out to need none."""
    context = projection.get_city_context()
    if obstacle := city_order_checks.find_city_order_obstacle(world, order, context):
        return obstacle
    if isinstance(order, HireCrewOrder) and order.heads and not projection.has_assaulted:
        return city_order_checks.find_excess_quantity(world, order, context)
    return None


def project_city_context(world: World, fleet_id: str, *, now: bool) -> CityContext:
    """Return the context of a new order: after the fleet's queued orders, or before them if `now`."""
    return project_fleet(world, world[Fleet][fleet_id], () if now else None).get_city_context()


def _add_expected_state_steps(act: Act, projection: FleetProjection) -> None:
    act.add_step(say("Done by"), describe_time(projection.time))
    if (gold := get_available_gold(act.world, projection.squadron.fleet.side)) is not None:
        act.add_step(say("Expected gold"), gold - projection.committed_gold, say("at today's prices"))
    act.add_step(say("Expected cargo"), describe_counts(act.world, Good, projection.cargo) or say("none"))
