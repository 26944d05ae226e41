"""The launches that the console proposes: at an alarm, and to intercept a strike (HF-18, HF-42)."""

from collections.abc import Iterable, Iterator

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.games.highfleet.procedures.launches.launch_plan import LaunchPlan
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.rules.strikes.decks import count_ready_aircraft
from gmdesk_rules.games.highfleet.state.arsenal import Weapon
from gmdesk_rules.games.highfleet.state.knowledge import Contact
from gmdesk_rules.games.highfleet.state.orders import LaunchAircraftOrder, LaunchMissilesOrder, LaunchOrder
from gmdesk_rules.games.highfleet.state.settings import Doctrine
from gmdesk_rules.games.highfleet.state.strikes import Strike


def plan_immediate_launch(simulation: SimulationContext, squadron: Squadron, order: LaunchOrder) -> LaunchPlan:
    """Return the plan of `order` from the squadron's current position at the current time."""
    return LaunchPlan(simulation.world, squadron, order, squadron.fleet.at, simulation.clock.now)


def propose_strike(simulation: SimulationContext, squadron: Squadron, position: Hex) -> LaunchOrder | None:
    """Return a launch of the heaviest missiles that reach `position`, or else of aircraft, or None."""
    doctrine = simulation.world.get_singleton(Doctrine)
    orders = [
        *_list_missile_orders(simulation, squadron, position, doctrine.missiles),
        *_list_aircraft_orders(simulation, squadron, position, doctrine.aircraft),
    ]
    return next(_filter_allowed_orders(simulation, squadron, orders), None)


def propose_interceptions(
    simulation: SimulationContext, squadron: Squadron, contact: Contact, target_strike: Strike
) -> list[LaunchOrder]:
    """Return each legal order that sends one interceptor per flyer of `target_strike`, limited by the stocks."""
    count = len(target_strike.surviving_flyers)
    orders = [
        *_list_missile_orders(simulation, squadron, contact.at, count),
        *_list_aircraft_orders(simulation, squadron, contact.at, count),
    ]
    for order in orders:
        order.lock = contact.number
    return list(_filter_allowed_orders(simulation, squadron, orders))


def _filter_allowed_orders(
    simulation: SimulationContext, squadron: Squadron, orders: Iterable[LaunchOrder]
) -> Iterator[LaunchOrder]:
    return (order for order in orders if plan_immediate_launch(simulation, squadron, order).is_allowed)


def _list_missile_orders(
    simulation: SimulationContext, squadron: Squadron, position: Hex, max_count: int
) -> Iterator[LaunchOrder]:
    carried = dict.fromkeys(id for vessel in squadron.vessels for id in vessel.design.missiles)
    for weapon in sorted((simulation.world[Weapon][id] for id in carried), key=lambda weapon: -weapon.damage):
        count = min(max_count, sum(vessel.get_missile_stock(weapon.id).remaining for vessel in squadron.vessels))
        if count and not weapon.nuclear:
            yield LaunchMissilesOrder(target=position, weapon=weapon.id, count=count)


def _list_aircraft_orders(
    simulation: SimulationContext, squadron: Squadron, position: Hex, max_count: int
) -> Iterator[LaunchOrder]:
    for model in dict.fromkeys(id for vessel in squadron.vessels for id in vessel.design.aircraft):
        if count := min(
            max_count, sum(count_ready_aircraft(vessel, model, simulation.clock.now) for vessel in squadron.vessels)
        ):
            yield LaunchAircraftOrder(target=position, aircraft={model: count})
