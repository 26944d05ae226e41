"""A fleet with its ships, and the totals over them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from gmdesk_rules.games.highfleet.rules.elements import Stock, Vessel
from gmdesk_rules.games.highfleet.rules.flight import (
    HEX_KM,
    FlightPerformance,
    compute_afterburner_performance,
    compute_fleet_speed,
)
from gmdesk_rules.games.highfleet.rules.order_queues import find_current_order
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import DetachOrder, FlyOrder
from gmdesk_rules.games.highfleet.state.settings import SpeedRule


class Squadron:
    """A fleet with its ships. The totals are cached, so build a new squadron after the ships change."""

    def __init__(self, fleet: Fleet, vessels: Sequence[Vessel], speed_rule: SpeedRule) -> None:
        self.fleet = fleet
        self.vessels = vessels
        self.speed_rule = speed_rule

    @cached_property
    def tank_capacity(self) -> int:
        return sum(vessel.design.tanks for vessel in self.vessels)

    @cached_property
    def hold_capacity(self) -> int:
        return sum(vessel.design.hold for vessel in self.vessels)

    @cached_property
    def crew(self) -> Stock:
        crews = [vessel.crew for vessel in self.vessels]
        return Stock(sum(crew.remaining for crew in crews), sum(crew.maximum for crew in crews))

    @cached_property
    def cruise_performance(self) -> FlightPerformance:
        fuel_consumers = () if self.fleet.supplied else self.vessels
        return FlightPerformance(
            int(self._speed), sum((vessel.design.fuel_use for vessel in fuel_consumers), Fraction(0))
        )

    @cached_property
    def afterburner_performance(self) -> FlightPerformance:
        return compute_afterburner_performance(self._speed, self.cruise_performance.fuel_use, len(self.vessels))

    @property
    def current_performance(self) -> FlightPerformance:
        """The performance for the current flight order, or the cruise performance if there is none."""
        order = find_current_order(self.fleet.orders)
        return self.get_flight_performance(order) if isinstance(order, FlyOrder) else self.cruise_performance

    @property
    def range_hexes(self) -> int | None:
        """The number of hexes that the fuel is sufficient for, or None if the fleet uses no fuel."""
        km = self.current_performance.compute_range_km(self.fleet.fuel)
        return None if km is None else (km + self.fleet.remainder) // HEX_KM

    def get_flight_performance(self, flight: FlyOrder) -> FlightPerformance:
        return self.afterburner_performance if flight.afterburner or self.fleet.afterburner else self.cruise_performance

    def copy_with_vessels(self, vessels: Sequence[Vessel]) -> Squadron:
        return Squadron(self.fleet, vessels, self.speed_rule)

    @cached_property
    def _speed(self) -> Fraction:
        return compute_fleet_speed(self.vessels, self.speed_rule)


def assign_crew(squadron: Squadron, crew_count: int) -> int:
    """Assign up to `crew_count` crew to free berths, most expensive ship first, and return the number assigned."""
    unassigned_count = crew_count
    for vessel in squadron.vessels:
        if assigned_count := min(unassigned_count, vessel.crew.lost):
            vessel.ship.crew_lost, unassigned_count = (
                vessel.crew.lost - assigned_count,
                unassigned_count - assigned_count,
            )
    return crew_count - unassigned_count


def compute_proportional_share(amount: Fraction | int, part: int, whole: int) -> int:
    """Return the share of `amount` for a detachment with `part` of the `whole` capacity, rounded down (HF-08)."""
    return int(Fraction(amount) * part / whole) if whole else 0


class VesselPartition(NamedTuple):
    leaving: list[Vessel]
    staying: list[Vessel]


def partition_vessels(squadron: Squadron, order: DetachOrder) -> VesselPartition:
    leaving = [vessel for vessel in squadron.vessels if vessel.ship.id in order.ships]
    return VesselPartition(leaving, [vessel for vessel in squadron.vessels if vessel.ship.id not in order.ships])


def compute_fuel_share(squadron: Squadron, fuel: Fraction, order: DetachOrder) -> int:
    return compute_proportional_share(
        fuel,
        squadron.copy_with_vessels(partition_vessels(squadron, order).leaving).tank_capacity,
        squadron.tank_capacity,
    )


def compute_detachment_fuel(squadron: Squadron, fuel: Fraction, order: DetachOrder) -> int:
    return compute_fuel_share(squadron, fuel, order) if order.fuel is None else order.fuel
