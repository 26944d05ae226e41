"""Speed, distance and fuel in the air (HF-03 to HF-07)."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from gmdesk_rules.engine.hexes import get_opposite_hour
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.state.settings import SpeedRule
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_HOUR

HEX_KM = 400
_FUEL_USE_BASIS_KM = 1000


class FlightPerformance(NamedTuple):
    """A fleet's `speed` in km/h and its `fuel_use` in tonnes per 1,000 km."""

    speed: int
    fuel_use: Fraction

    def compute_minutes(self, km: Fraction) -> int:
        return max(0, ceil(km * MINUTES_PER_HOUR / self.speed))

    def compute_fuel(self, km: Fraction) -> Fraction:
        return km * self.fuel_use / _FUEL_USE_BASIS_KM

    def compute_range_km(self, fuel: Fraction) -> Fraction | None:
        """Return the distance that `fuel` is sufficient for, or None if `fuel_use` is 0."""
        return fuel * _FUEL_USE_BASIS_KM / self.fuel_use if self.fuel_use else None


class FlightProgress(NamedTuple):
    """The kilometres flown since entering the current hex, and the remaining fuel."""

    km: Fraction
    fuel: Fraction


class AfterburnerBoost(NamedTuple):
    """The percentages that the afterburner adds."""

    speed_percent: int
    fuel_use_percent: int


def compute_speed_terms(vessels: Sequence[Vessel], rule: SpeedRule) -> tuple[list[Fraction | int], int]:
    """Return the speeds to sum and the divisor of the sum (HF-04). A class has the speed of its slowest ship."""
    speeds = [vessel.speed for vessel in vessels]
    if rule is SpeedRule.MEAN:
        return speeds, max(1, len(speeds))
    speed_by_class: dict[str, Fraction | int] = {}
    for vessel, speed in zip(vessels, speeds, strict=True):
        speed_by_class[vessel.design.id] = min(speed, speed_by_class.get(vessel.design.id, speed))
    if rule is SpeedRule.SLOWEST or len(speed_by_class) <= 1:
        return [min(speeds, default=0)], 1
    return list(speed_by_class.values()), len(vessels)


def compute_fleet_speed(vessels: Sequence[Vessel], rule: SpeedRule) -> Fraction:
    speeds, divisor = compute_speed_terms(vessels, rule)
    return Fraction(sum(speeds), divisor)


def compute_afterburner_boost(ship_count: int) -> AfterburnerBoost:
    return AfterburnerBoost(25, 23) if ship_count == 1 else AfterburnerBoost(4 * ship_count, 6 * ship_count)


def compute_afterburner_performance(speed: Fraction, fuel_use: Fraction, ship_count: int) -> FlightPerformance:
    """Return the performance on afterburner, rounded up from the unrounded `speed` and `fuel_use` (HF-05)."""
    boost = compute_afterburner_boost(ship_count)
    return FlightPerformance(
        ceil(speed * (100 + boost.speed_percent) / 100), Fraction(ceil(fuel_use * (100 + boost.fuel_use_percent) / 100))
    )


def advance_flight(start: FlightProgress, performance: FlightPerformance, minutes: int) -> FlightProgress:
    """Return the progress after `minutes`, or at the last whole kilometre that the fuel allows (HF-07)."""
    km = Fraction(performance.speed * minutes, MINUTES_PER_HOUR)
    fuel_used = performance.compute_fuel(km)
    if fuel_used > start.fuel:
        return FlightProgress(Fraction(floor(start.km + km * start.fuel / fuel_used)), Fraction(0))
    return FlightProgress(start.km + km, start.fuel - fuel_used)


def compute_remainder_after_turn(remainder: Fraction, heading: int | None, hour: int) -> Fraction:
    """Return the kilometres kept after turning from `heading` to `hour`: 0 if the course is reversed (HF-03)."""
    return Fraction(0) if heading == get_opposite_hour(hour) else remainder
