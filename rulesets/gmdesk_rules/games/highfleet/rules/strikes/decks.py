"""The readiness of a carrier's aircraft, and its vacant berths (HF-43, HF-45)."""

from fractions import Fraction
from math import ceil

from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_HOUR

TURNAROUND_MINUTES = 2 * MINUTES_PER_HOUR


def count_ready_aircraft(vessel: Vessel, model: str, now: int) -> int:
    """Return the number of ready aircraft of `model`. The end time of that model's queue gives the queue's length."""
    queued_count = ceil(Fraction(max(0, vessel.ship.ready_by.get(model, 0) - now), TURNAROUND_MINUTES))
    return max(0, vessel.get_aircraft_stock(model).remaining - queued_count)


def recover_aircraft(vessel: Vessel, model: str, now: int) -> None:
    ship = vessel.ship
    ship.flown_off[model] = vessel.get_aircraft_stock(model).lost - 1
    ship.ready_by[model] = max(now, ship.ready_by.get(model, 0)) + TURNAROUND_MINUTES
