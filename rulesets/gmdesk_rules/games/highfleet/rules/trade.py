"""Markets and holds (HF-09, HF-11 to HF-13)."""

from fractions import Fraction

from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.state.cities import City, CityType

PART_VOLUME = 5
FORECAST_RADIUS = 5
"""The maximum distance in hexes of the cities that a demand forecast covers."""
DEMAND_PRICE_FACTOR = Fraction(5, 4)
BUY_PRICE_FACTOR = Fraction(4, 5)
"""The ratio of a new market's buying price to its selling price."""


def has_parts_for_sale(city: City) -> bool:
    return city.type in (CityType.SHIPYARD, CityType.SHIP_PARK)


def compute_next_price(city: City, good: str, price: int) -> int:
    """Return next round's price of `good`. Demand raises a price for one round, after which it reverts (HF-12)."""
    next_demand_factor = DEMAND_PRICE_FACTOR if good == city.next_demand else 1
    current_demand_factor = DEMAND_PRICE_FACTOR if good == city.demand else 1
    return int(Fraction(price) * next_demand_factor / current_demand_factor)


def apply_discount(gold: int, percent: int) -> int:
    return gold * (100 - percent) // 100


def compute_max_units(gold: int | None, price: int, free_volume: int, unit_volume: int, limit: int) -> int:
    """Return the maximum number of units, up to `limit`, that `gold` pays for and that fit in `free_volume`.

    `gold` is None for a side that is never charged.
    """
    affordable = gold // price if gold is not None and price else limit
    return max(0, min(limit, affordable, free_volume // unit_volume if unit_volume else limit))


def list_overload_violations(fleet_name: str, cargo_volume: int, hold_capacity: int) -> list[RuleViolation]:
    reason = say(
        "{fleet} would carry {load} in a hold of {hold}.", fleet=fleet_name, load=cargo_volume, hold=hold_capacity
    )
    return [RuleViolation("HF-12", reason)] if cargo_volume > hold_capacity else []
