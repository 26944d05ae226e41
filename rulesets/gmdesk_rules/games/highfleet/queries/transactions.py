"""The quantity, the cost and the effect of an order in a city (HF-09, HF-12, HF-13, HF-38)."""

from collections import Counter
from typing import NamedTuple

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.queries.sides import find_commander_class
from gmdesk_rules.games.highfleet.queries.strikes.decks import count_vacant_berths
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron, assign_crew
from gmdesk_rules.games.highfleet.rules.trade import apply_discount
from gmdesk_rules.games.highfleet.state.arsenal import Aircraft, ShipClass, Weapon
from gmdesk_rules.games.highfleet.state.cities import City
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


class CityContext(NamedTuple):
    """The state in which an order is executed: the present one, or the one expected after the earlier orders."""

    squadron: Squadron
    position: Hex
    city: City | None
    committed_gold: int = 0
    """The net cost of the earlier orders."""
    reserved_ships: tuple[str, ...] = ()
    """The class ids of the mercenaries that the earlier orders buy in this city."""


class Transaction(NamedTuple):
    """`quantity` is 0 if the order has no effect. `cost` is negative for a sale."""

    quantity: int = 0
    cost: int = 0


class Munitions(NamedTuple):
    """Counts by catalogue id."""

    missiles: Counter[str]
    aircraft: Counter[str]


def compute_transaction(world: World, order: CityOrder, context: CityContext) -> Transaction:
    squadron, city = context.squadron, context.city
    if city is None:
        return Transaction()
    match order:
        case BuyGoodsOrder() if order.good in city.sells:
            return Transaction(order.units, order.units * city.sells[order.good])
        case SellGoodsOrder() if order.good in city.buys:
            units_aboard = squadron.fleet.cargo.get(order.good, 0)
            units = order.units or units_aboard
            return Transaction(units, -units * city.buys[order.good]) if units <= units_aboard else Transaction()
        case HireCrewOrder():
            crew_count = min(order.heads or squadron.crew.lost, squadron.crew.lost)
            return Transaction(
                crew_count, apply_discount(crew_count * city.crew_price, get_crew_discount(world, squadron))
            )
        case BuyPartsOrder():
            return Transaction(order.parts, order.parts * city.part_price)
        case BuyShipOrder() if order.ship_class in world[ShipClass]:
            return Transaction(1, world[ShipClass][order.ship_class].price)
        case RearmOrder():
            missiles, aircraft = count_missing_munitions(world, order, squadron)
            cost = sum(world[Weapon][id].price * count for id, count in missiles.items())
            cost += sum(world[Aircraft][id].price * count for id, count in aircraft.items())
            return Transaction(missiles.total() + aircraft.total(), cost)
        case HubListOrder():
            return Transaction(1)
    return Transaction()


def update_stores(world: World, order: CityOrder, squadron: Squadron, quantity: int) -> None:
    """Apply `order` to the cargo, spare parts, crews and munitions of `squadron`. Gold and new ships are excluded."""
    fleet = squadron.fleet
    match order:
        case BuyGoodsOrder():
            fleet.cargo[order.good] = fleet.cargo.get(order.good, 0) + quantity
        case SellGoodsOrder():
            fleet.cargo[order.good] -= quantity
            if not fleet.cargo[order.good]:
                del fleet.cargo[order.good]
        case HireCrewOrder():
            assign_crew(squadron, quantity)
        case BuyPartsOrder():
            fleet.parts += quantity
        case RearmOrder():
            _restock_munitions(world, order, squadron)


def get_crew_discount(world: World, squadron: Squadron) -> int:
    commander_class = find_commander_class(world, squadron.fleet.side)
    return commander_class.crew_discount if commander_class else 0


def count_ships_for_sale(context: CityContext) -> Counter[str]:
    return Counter(context.city.mercenaries if context.city else {}) - Counter(context.reserved_ships)


def count_missing_munitions(world: World, order: RearmOrder, squadron: Squadron) -> Munitions:
    missing = Munitions(Counter(), Counter())
    for vessel in squadron.vessels:
        for id in vessel.ship.fired:
            if not order.weapons or id in order.weapons:
                missing.missiles[id] += vessel.get_missile_stock(id).lost
        for id in () if order.weapons else vessel.ship.flown_off:
            missing.aircraft[id] += count_vacant_berths(world, vessel, id)
    return missing


def _restock_munitions(world: World, order: RearmOrder, squadron: Squadron) -> None:
    for vessel in squadron.vessels:
        ship = vessel.ship
        ship.fired = {id: count for id, count in ship.fired.items() if order.weapons and id not in order.weapons}
        for id in () if order.weapons else list(ship.flown_off):
            ship.flown_off[id] = vessel.get_aircraft_stock(id).lost - count_vacant_berths(world, vessel, id)
