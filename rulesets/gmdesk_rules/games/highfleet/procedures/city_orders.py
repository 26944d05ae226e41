"""Executing an order in a city, immediately or from the queue, and the calculation steps of its preview."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.messages.knowledge import describe_sightings
from gmdesk_rules.games.highfleet.messages.quantities import describe_counts, describe_gold
from gmdesk_rules.games.highfleet.procedures.city_order_checks import get_city_order_rule, get_units_and_volume
from gmdesk_rules.games.highfleet.procedures.payments import add_cost_step, record_payment
from gmdesk_rules.games.highfleet.procedures.shipbuilding import assign_flagship, commission_ships
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.sides import list_fleet_audience
from gmdesk_rules.games.highfleet.queries.trade import compute_cargo_volume
from gmdesk_rules.games.highfleet.queries.transactions import (
    CityContext,
    Transaction,
    compute_transaction,
    count_missing_munitions,
    get_crew_discount,
    update_stores,
)
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.arsenal import Aircraft, ShipClass, Weapon
from gmdesk_rules.games.highfleet.state.cities import City, Good
from gmdesk_rules.games.highfleet.state.fleets import Fleet, FleetRole, Ship
from gmdesk_rules.games.highfleet.state.knowledge import HubList, Sighting
from gmdesk_rules.games.highfleet.state.orders import (
    BuyGoodsOrder,
    BuyPartsOrder,
    BuyShipOrder,
    CityOrder,
    HireCrewOrder,
    HubListOrder,
    RearmOrder,
    SellGoodsOrder,
)


def add_transaction_steps(act: Act, order: CityOrder, context: CityContext) -> None:
    """Add the calculation steps of `order` as it would be executed in `context`."""
    world, squadron, city = act.world, context.squadron, context.city
    quantity, cost = compute_transaction(world, order, context)
    if city is None or not quantity or isinstance(order, HubListOrder):
        return
    working = _describe_cost(world, order, squadron, city, quantity)
    if isinstance(order, SellGoodsOrder):
        act.add_step(say("Takings"), describe_gold(-cost), working, "HF-12")
    else:
        add_cost_step(act, squadron.fleet.side, cost, working, get_city_order_rule(order), context.committed_gold)
    match order:
        case BuyGoodsOrder() | BuyPartsOrder():
            volume_before, (units, volume) = (
                compute_cargo_volume(world, squadron.fleet),
                get_units_and_volume(world, order),
            )
            working = say("{before} + {units} × {volume}", before=volume_before, units=units, volume=volume)
            act.add_step(say("Hold"), f"{volume_before + units * volume}/{squadron.hold_capacity}", working)
        case HireCrewOrder():
            act.add_step(say("Crew"), f"{squadron.crew.remaining + quantity}/{squadron.crew.maximum}", f"+{quantity}")
        case BuyShipOrder():
            design = world[ShipClass][order.ship_class]
            vessel = Vessel(Ship(name=design.name, fleet=squadron.fleet.id, ship_class=design.id), design)
            speed = say(
                "{speed} km/h", speed=squadron.copy_with_vessels([*squadron.vessels, vessel]).cruise_performance.speed
            )
            act.add_step(say("Speed"), speed, say("was {speed}", speed=squadron.cruise_performance.speed), "HF-04")


def execute_city_order(simulation: SimulationContext, order: CityOrder, squadron: Squadron, city: City) -> None:
    """Execute an order that has passed its checks. `squadron` holds the real fleet, not a projection."""
    world, fleet = simulation.world, squadron.fleet
    transaction = compute_transaction(world, order, CityContext(squadron, city.at, city))
    simulation.invalidate_entity(fleet)
    record_payment(simulation.act, fleet.side, transaction.cost)
    match order:
        case BuyShipOrder():
            text = _transfer_mercenary(world, fleet, city, world[ShipClass][order.ship_class])
        case HubListOrder():
            text = _record_hub_list(simulation, fleet, city)
        case _:
            text = _describe_transaction(world, order, squadron, transaction)
            update_stores(world, order, squadron, transaction.quantity)
    simulation.act.event(text, get_city_order_rule(order), audience=list_fleet_audience(world, fleet))


def _describe_cost(world: World, order: CityOrder, squadron: Squadron, city: City, quantity: int) -> Message:
    match order:
        case BuyGoodsOrder():
            unit_price = city.sells[order.good]
        case SellGoodsOrder():
            unit_price = city.buys[order.good]
        case HireCrewOrder():
            unit_price = city.crew_price
        case BuyPartsOrder():
            unit_price = city.part_price
        case BuyShipOrder():
            return say("list price")
        case _:
            return say("list prices")
    working = say("{units} × {price}", units=quantity, price=unit_price)
    if isinstance(order, HireCrewOrder) and (discount := get_crew_discount(world, squadron)):
        return say("{price} − {percent}%", price=working, percent=discount)
    return working


def _describe_transaction(
    world: World,
    order: BuyGoodsOrder | SellGoodsOrder | HireCrewOrder | BuyPartsOrder | RearmOrder,
    squadron: Squadron,
    transaction: Transaction,
) -> Message:
    name, quantity, gold = squadron.fleet.name, transaction.quantity, abs(transaction.cost)
    match order:
        case BuyGoodsOrder():
            good = world[Good].get_name(order.good)
            return say(
                "{fleet} buys {good} ×{units} for {gold} gold.", fleet=name, good=good, units=quantity, gold=gold
            )
        case SellGoodsOrder():
            good = world[Good].get_name(order.good)
            return say(
                "{fleet} sells {good} ×{units} for {gold} gold.", fleet=name, good=good, units=quantity, gold=gold
            )
        case HireCrewOrder():
            return say("{fleet} hires {heads} crew for {gold} gold.", fleet=name, heads=quantity, gold=gold)
        case BuyPartsOrder():
            return say("{fleet} buys spare parts ×{parts} for {gold} gold.", fleet=name, parts=quantity, gold=gold)
        case RearmOrder():
            missiles, aircraft = count_missing_munitions(world, order, squadron)
            munitions = [
                *describe_counts(world, Weapon, missiles),
                *describe_counts(world, Aircraft, aircraft),
            ]
            return say("{fleet} buys {load} for {gold} gold.", fleet=name, load=munitions, gold=gold)


def _transfer_mercenary(world: World, fleet: Fleet, city: City, design: ShipClass) -> Message:
    if (remaining_count := city.mercenaries.pop(design.id, 0) - 1) > 0:
        city.mercenaries[design.id] = remaining_count
    [ship] = commission_ships(world, fleet, {design.id: 1})
    assign_flagship(world, fleet.side)
    return say("{ship} joins {fleet} for {gold} gold.", ship=ship.name, fleet=fleet.name, gold=design.price)


def _record_hub_list(simulation: SimulationContext, fleet: Fleet, city: City) -> Message:
    groups = [
        other
        for other in simulation.world[Fleet].where(parent=None)
        if other.side != fleet.side and other.role is not FleetRole.SQUADRON
    ]
    # Sorted by position, because the order of the fleets' ids would hint at their names.
    sightings = [Sighting(role=role, at=at) for at, role in sorted((group.at, group.role) for group in groups)]
    simulation.world[HubList].add(
        HubList(side=fleet.side, hub=city.name, dated=simulation.clock.now, sightings=sightings)
    )
    simulation.act.add_step(say("Listed"), describe_sightings(sightings))
    return say("{fleet} gets a list from the comms hub of {city}.", fleet=fleet.name, city=city.name)
