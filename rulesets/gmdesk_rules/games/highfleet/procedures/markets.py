"""Generating a city's market, advancing it each round, and the demand forecasts of traders (HF-09, HF-12)."""

from collections.abc import Sequence

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.games.highfleet.messages.knowledge import describe_demand_forecast
from gmdesk_rules.games.highfleet.queries.sides import find_commander_class
from gmdesk_rules.games.highfleet.rules.trade import BUY_PRICE_FACTOR, FORECAST_RADIUS, compute_next_price
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass
from gmdesk_rules.games.highfleet.state.cities import City, CityType, Good
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import DemandForecast
from gmdesk_rules.games.highfleet.state.settings import Clock

_PRICE_PERCENT_DICE = "1d61+69"
_CREW_PRICE_DICE = "1d10+5"
_STOCKED_GOOD_COUNT = 3
_MERCENARY_COUNT = 3


def roll_market(act: Act, city: City) -> None:
    """Roll the prices and the stock of `city` according to its type. It buys every good, but sells only some."""
    goods = list(act.world[Good])
    prices = {
        good.id: good.price
        * act.roll(_PRICE_PERCENT_DICE, city.id, "HF-12", say("{good}, %", good=good.name)).total
        // 100
        for good in goods
    }
    city.sells = {good.id: max(1, prices[good.id]) for good in _roll_stocked_goods(act, city, goods)}
    city.buys = {good: int(price * BUY_PRICE_FACTOR) for good, price in prices.items()}
    city.crew_price = act.roll(_CREW_PRICE_DICE, city.id, "HF-13", say("Price of crew")).total
    designs = act.world[ShipClass].ids if city.type is CityType.SHIP_PARK else []
    city.mercenaries = dict.fromkeys(_roll_sample(act, city, designs, _MERCENARY_COUNT, say("Ship for sale")), 1)
    city.demand = None
    _roll_next_demand(act, city)


def advance_market(act: Act, city: City) -> None:
    """Apply the demand that was rolled in the previous round to the prices of `city`, and roll the next demand."""
    for prices in (city.sells, city.buys):
        for good, price in prices.items():
            if good in (city.demand, city.next_demand):
                prices[good] = compute_next_price(city, good, price)
    city.demand = city.next_demand
    _roll_next_demand(act, city)


def record_demand_forecasts(act: Act, fleet: Fleet, city: City) -> None:
    """Record next round's demand of `city` and its neighbours, if the commander of `fleet` forecasts demand."""
    world = act.world
    commander_class = find_commander_class(world, fleet.side)
    if fleet.mutinous or not commander_class or not commander_class.forecasts:
        return
    next_round, new_forecasts = world.get_singleton(Clock).round + 1, []
    for nearby_city in world[City]:
        if nearby_city.next_demand and nearby_city.at.measure_distance(city.at) <= FORECAST_RADIUS:
            forecast = DemandForecast(
                id=f"{fleet.side}.{nearby_city.id}",
                side=fleet.side,
                city=nearby_city.id,
                good=nearby_city.next_demand,
                round=next_round,
            )
            existing = world[DemandForecast].get(forecast.id)
            if not existing or existing.dump_row() != forecast.dump_row():
                new_forecasts.append(world[DemandForecast].add(forecast))
    for forecast in new_forecasts:
        act.add_step(say("Forecast"), describe_demand_forecast(world, forecast))
    if new_forecasts:
        act.event(say("{fleet} hears the market's rumours in {city}.", fleet=fleet.name, city=city.name), "HF-12")


def _roll_stocked_goods(act: Act, city: City, goods: Sequence[Good]) -> list[Good]:
    common = [good for good in goods if not good.valuable]
    if city.type is CityType.TRADE_HUB:
        return common
    valuable = [good for good in goods if good.valuable and city.type is CityType.FLEET_BASE]
    return _roll_sample(act, city, common, _STOCKED_GOOD_COUNT, say("Good in stock")) + valuable


def _roll_next_demand(act: Act, city: City) -> None:
    drawn = _roll_sample(act, city, sorted(city.buys), 1, say("Next demand in {city}", city=city.name))
    city.next_demand = next(iter(drawn), None)


def _roll_sample[T](act: Act, city: City, items: Sequence[T], count: int, label: Value) -> list[T]:
    """Choose up to `count` of `items` without replacement. Each die gives a position among the remaining items."""
    remaining = list(items)
    return [remaining.pop(act.roll(f"1d{len(remaining)}", city.id, "HF-12", label).total - 1) for _ in items[:count]]
