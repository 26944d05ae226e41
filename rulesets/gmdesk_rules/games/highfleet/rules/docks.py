"""The cost and the duration of refuelling and repair (HF-10, HF-11)."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from heapq import heapify, heapreplace
from math import ceil

from gmdesk_rules.games.highfleet.rules.elements import VITAL_ELEMENTS, Vessel
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.cities import City, CityType
from gmdesk_rules.games.highfleet.state.jobs import FleetJob, RefuelJob, RegroupJob, RepairJob, SalvageJob
from gmdesk_rules.games.highfleet.state.orders import (
    AssaultOrder,
    DetachOrder,
    EquipmentOrder,
    FleetOrder,
    FlyOrder,
    HireCrewOrder,
    RefuelOrder,
    RepairOrder,
    SalvageOrder,
    WaitOrder,
)
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_HOUR
from gmdesk_rules.games.highfleet.state.wrecks import SalvageWork

REFUEL_TONNES_PER_MINUTE = 3
REPAIR_GOLD_PER_POINT = 2
SHIPYARD_TIME_FACTOR = Fraction(3, 5)

_REPAIR_PRIORITY = tuple(dict.fromkeys([Element.ENGINES, *VITAL_ELEMENTS, *Element]))


def get_fuel_price(city: City | None) -> Fraction:
    return Fraction(1, 2) if city and city.type is CityType.FUEL_DEPOT else Fraction(1)


def compute_free_tank_capacity(tank_capacity: int, fuel: Fraction) -> int:
    return max(0, ceil(tank_capacity - fuel))


def create_refuel_job(tonnes: int, city: City | None, now: int) -> RefuelJob:
    minutes = ceil(Fraction(tonnes, REFUEL_TONNES_PER_MINUTE))
    return RefuelJob(began=now, ends=now + minutes, gold=int(tonnes * get_fuel_price(city)), tonnes=tonnes)


def compute_fuel_after_refuel(fuel: Fraction, job: RefuelJob, tank_capacity: int) -> Fraction:
    return max(fuel, min(fuel + job.tonnes, Fraction(tank_capacity)))


def is_shipyard(city: City | None) -> bool:
    return city is not None and city.type is CityType.SHIPYARD


def compute_repair_minutes(points: int, vessel: Vessel, city: City | None) -> int:
    """Return the time to repair `points` of damage to `vessel` without spare parts."""
    minutes = Fraction(points, vessel.condition.maximum) * vessel.design.repair_hours * MINUTES_PER_HOUR
    return ceil(minutes * SHIPYARD_TIME_FACTOR if is_shipyard(city) else minutes)


def allocate_spare_parts(durations: Sequence[int], part_count: int) -> list[int]:
    """Return the number of spare parts for each of `durations`.

    Each part goes to the repair with the most time remaining. A part that would save no time is not used.
    """
    allocations = [0] * len(durations)
    duration_heap = [(-time, index) for index, time in enumerate(durations)]
    heapify(duration_heap)
    while part_count and duration_heap and duration_heap[0][0] < 0:
        time, index = duration_heap[0]
        heapreplace(duration_heap, (time + MINUTES_PER_HOUR, index))
        allocations[index] += 1
        part_count -= 1
    return allocations


def create_repair_jobs(vessels: Iterable[Vessel], order: RepairOrder, city: City | None, now: int) -> list[RepairJob]:
    """Return a job for each of `vessels` that `order` selects and that has damage. The jobs run in parallel."""
    selected_vessels = [vessel for vessel in vessels if _is_ship_selected(order, vessel.ship.id)]
    candidate_jobs = [
        _create_repair_job(vessel, order, city, now) for vessel in selected_vessels if vessel.condition.lost
    ]
    jobs = [job for job in candidate_jobs if job.points]
    for job, parts in zip(jobs, allocate_spare_parts([job.ends - now for job in jobs], order.parts), strict=True):
        job.parts = parts
        job.ends = max(now, job.ends - parts * MINUTES_PER_HOUR)
    return jobs


def apply_repair(vessel: Vessel, job: RepairJob) -> None:
    """Subtract the points restored by `job` from the damage of `vessel`."""
    ship = vessel.ship
    ship.damage = _subtract_damage(
        {element: vessel.get_durability(element).lost for element in ship.damage}, job.durability
    )
    ship.armour_lost = _subtract_damage(
        {element: vessel.get_armour(element).lost for element in ship.armour_lost}, job.armour
    )


def create_dock_jobs(
    order: RefuelOrder | RepairOrder, squadron: Squadron, fuel: Fraction, city: City | None, now: int
) -> list[FleetJob]:
    """Return the jobs that `order` starts, or an empty list if it has no effect."""
    if isinstance(order, RepairOrder):
        return list(create_repair_jobs(squadron.vessels, order, city, now))
    free_capacity = compute_free_tank_capacity(squadron.tank_capacity, fuel)
    tonnes = free_capacity if order.tonnes is None else min(order.tonnes, free_capacity)
    return [create_refuel_job(tonnes, city, now)] if tonnes else []


def is_blocking_job(job: FleetJob, order: FleetOrder) -> bool:
    """Return whether `order` must wait for `job`. A fleet with a job cannot move (HF-01), but jobs can overlap."""
    if isinstance(order, FlyOrder | WaitOrder | AssaultOrder | SalvageOrder):
        return True
    if isinstance(job, RegroupJob):
        return not isinstance(order, EquipmentOrder)
    if isinstance(job, SalvageJob) and _needs_salvage(order, job.work):
        return True
    if isinstance(job, RepairJob):
        return isinstance(order, RepairOrder) and _is_ship_selected(order, job.ship)
    return isinstance(order, RefuelOrder | DetachOrder)


def _needs_salvage(order: FleetOrder, work: SalvageWork) -> bool:
    """Return whether the quantity of `order` depends on what `work` brings aboard."""
    if isinstance(order, HireCrewOrder):
        return work is SalvageWork.SURVIVORS
    return isinstance(order, RepairOrder) and order.parts > 0 and work is SalvageWork.PARTS


def _is_ship_selected(order: RepairOrder, ship_id: str) -> bool:
    return not order.ships or ship_id in order.ships


def _create_repair_job(vessel: Vessel, order: RepairOrder, city: City | None, now: int) -> RepairJob:
    """Return the job for `vessel`. Points go first to the engines and the other vital elements, and last to armour."""
    job = RepairJob(began=now, ends=now, gold=0, ship=vessel.ship.id, durability={}, armour={})
    elements = [element for element in _REPAIR_PRIORITY if not order.elements or element in order.elements]
    remaining_points = vessel.condition.lost if order.points is None else order.points
    for restored, get_stock in ((job.durability, vessel.get_durability), (job.armour, vessel.get_armour)):
        for element in elements:
            if points := min(remaining_points, get_stock(element).lost):
                restored[element] = points
                remaining_points -= points
    job.gold = job.points * REPAIR_GOLD_PER_POINT
    job.ends += compute_repair_minutes(job.points, vessel, city)
    return job


def _subtract_damage(lost: Mapping[Element, int], restored: Mapping[Element, int]) -> dict[Element, int]:
    remaining = {element: points - restored.get(element, 0) for element, points in lost.items()}
    return {element: points for element, points in remaining.items() if points > 0}
