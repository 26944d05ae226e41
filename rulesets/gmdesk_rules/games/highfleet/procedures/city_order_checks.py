"""The reasons for which an order in a city cannot be executed (HF-09, HF-12, HF-13, HF-38)."""

from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.messages.orders import get_entry_name
from gmdesk_rules.games.highfleet.messages.quantities import describe_counts
from gmdesk_rules.games.highfleet.procedures.payments import list_income_violations, list_payment_violations
from gmdesk_rules.games.highfleet.queries.trade import compute_cargo_volume
from gmdesk_rules.games.highfleet.queries.transactions import CityContext, compute_transaction, count_ships_for_sale
from gmdesk_rules.games.highfleet.rules.trade import PART_VOLUME, has_parts_for_sale, list_overload_violations
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass
from gmdesk_rules.games.highfleet.state.cities import CityType, Good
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

_RULE_BY_ORDER_TYPE = {BuyGoodsOrder: "HF-12", SellGoodsOrder: "HF-12", HireCrewOrder: "HF-13", RearmOrder: "HF-38"}


def get_city_order_rule(order: CityOrder) -> str:
    return _RULE_BY_ORDER_TYPE.get(type(order), "HF-09")


def find_city_order_obstacle(world: World, order: CityOrder, context: CityContext) -> RuleViolation | None:
    """Return the violation that makes `order` impossible in `context` even if it is forced, or None."""
    fleet, city, rule = context.squadron.fleet, context.city, get_city_order_rule(order)
    if city is None:
        reason = say("{fleet} is at {hex}, where there is no city.", fleet=fleet.name, hex=str(context.position))
        return RuleViolation("HF-09", reason)
    match order:
        case BuyGoodsOrder() if order.good not in city.sells:
            good = get_entry_name(world, Good, order.good)
            return RuleViolation(rule, say("{city} does not sell {good}.", city=city.name, good=good))
        case SellGoodsOrder():
            good, units_aboard = get_entry_name(world, Good, order.good), fleet.cargo.get(order.good, 0)
            if order.good not in city.buys:
                return RuleViolation(rule, say("{city} does not buy {good}.", city=city.name, good=good))
            if units_aboard < (order.units or 1):
                reason = say("{fleet} carries {good} ×{units}.", fleet=fleet.name, good=good, units=units_aboard)
                return RuleViolation(rule, reason)
        case BuyShipOrder() if order.ship_class not in world[ShipClass]:
            return RuleViolation(rule, _describe_missing_ship(world, order, context, city.name))
    return None


def find_excess_quantity(world: World, order: CityOrder, context: CityContext) -> RuleViolation | None:
    """Return a violation if `order` requests more crew or munitions than the fleet lacks in `context`."""
    fleet, crew = context.squadron.fleet, context.squadron.crew
    if isinstance(order, HireCrewOrder) and crew.lost < (order.heads or 1):
        reason = say(
            "{fleet} has berths free for {free}: its crew is {crew}.", fleet=fleet.name, free=crew.lost, crew=str(crew)
        )
        return RuleViolation("HF-13", reason)
    if isinstance(order, RearmOrder) and not compute_transaction(world, order, context).quantity:
        return RuleViolation("HF-38", say("{fleet} lacks none of those.", fleet=fleet.name))
    return None


def list_city_order_violations(world: World, order: CityOrder, context: CityContext) -> list[RuleViolation]:
    """Return the forceable violations of `order`, which must have no obstacle."""
    squadron, fleet, rule = context.squadron, context.squadron.fleet, get_city_order_rule(order)
    if isinstance(order, SellGoodsOrder):
        return list_income_violations(world, fleet.side, rule)
    reason = _describe_missing_service(world, order, context)
    violations = [RuleViolation(rule, reason)] if reason else []
    cost = compute_transaction(world, order, context).cost
    violations += list_payment_violations(world, fleet.side, cost, rule, context.committed_gold)
    if isinstance(order, BuyGoodsOrder | BuyPartsOrder):
        units, unit_volume = get_units_and_volume(world, order)
        violations += list_overload_violations(
            fleet.name, compute_cargo_volume(world, fleet) + units * unit_volume, squadron.hold_capacity
        )
    return violations


def get_units_and_volume(world: World, order: BuyGoodsOrder | BuyPartsOrder) -> tuple[int, int]:
    """Return the number of units that `order` loads, and the volume of one."""
    if isinstance(order, BuyPartsOrder):
        return order.parts, PART_VOLUME
    return order.units, world[Good][order.good].volume


def _describe_missing_service(world: World, order: CityOrder, context: CityContext) -> Message | None:
    city = context.city
    match order:
        case BuyPartsOrder() if city and not has_parts_for_sale(city):
            return say("Only shipyards and ship parks sell spare parts, and {city} is neither.", city=city.name)
        case BuyShipOrder() if city and not count_ships_for_sale(context)[order.ship_class]:
            return _describe_missing_ship(world, order, context, city.name)
        case HubListOrder() if city and city.type is not CityType.COMMS_HUB:
            return say("{city} is not a comms hub.", city=city.name)
    return None


def _describe_missing_ship(world: World, order: BuyShipOrder, context: CityContext, city_name: str) -> Message:
    return say(
        "{city} has no {ship}. Its ships for sale: {offers}.",
        city=city_name,
        ship=get_entry_name(world, ShipClass, order.ship_class),
        offers=describe_counts(world, ShipClass, count_ships_for_sale(context)) or say("none"),
    )
