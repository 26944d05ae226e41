"""Refuelling and repairs, from the estimate to the finished job (HF-10, HF-11)."""

from collections.abc import Sequence
from typing import NamedTuple

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.games.highfleet.procedures.payments import (
    add_cost_step,
    deduct_gold,
    list_payment_violations,
    record_payment,
)
from gmdesk_rules.games.highfleet.queries.sides import list_fleet_audience
from gmdesk_rules.games.highfleet.rules import docks
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.game_time import describe_duration, describe_time
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.jobs import FleetJob, RefuelJob, RegroupJob, RepairJob, SalvageJob
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_HOUR


class DockEstimate(NamedTuple):
    """The jobs that one order would start, and their location. `jobs` is never empty."""

    squadron: Squadron
    position: Hex
    city: City | None
    jobs: Sequence[FleetJob]
    committed_gold: int = 0
    """The net cost of the earlier orders."""

    @property
    def rule(self) -> str:
        return "HF-11" if self.repair_jobs else "HF-10"

    @property
    def repair_jobs(self) -> list[RepairJob]:
        return [job for job in self.jobs if isinstance(job, RepairJob)]

    @property
    def cost(self) -> int:
        return sum(job.gold for job in self.jobs)

    @property
    def part_count(self) -> int:
        return sum(job.parts for job in self.repair_jobs)

    @property
    def end_time(self) -> int:
        return max(job.ends for job in self.jobs)

    @property
    def duration_minutes(self) -> int:
        return self.end_time - self.jobs[0].began

    @property
    def location_name(self) -> str:
        return self.city.name if self.city else str(self.position)


def list_dock_violations(world: World, estimate: DockEstimate) -> list[RuleViolation]:
    fleet, violations = estimate.squadron.fleet, []
    if not estimate.city:
        reason = say("Fuel and docks are found only in cities, and hex {hex} has none.", hex=str(estimate.position))
        violations.append(RuleViolation(estimate.rule, reason))
    if estimate.part_count > fleet.parts:
        reason = say("Spare parts: {needed} needed, {aboard} aboard.", needed=estimate.part_count, aboard=fleet.parts)
        violations.append(RuleViolation(estimate.rule, reason))
    return violations + list_payment_violations(
        world, fleet.side, estimate.cost, estimate.rule, estimate.committed_gold
    )


def add_estimate_steps(act: Act, estimate: DockEstimate) -> None:
    first_job = estimate.jobs[0]
    if isinstance(first_job, RefuelJob):
        _add_refuel_steps(act, estimate, first_job)
    else:
        _add_repair_steps(act, estimate)


def start_dock_jobs(act: Act, estimate: DockEstimate) -> None:
    fleet = estimate.squadron.fleet
    record_payment(act, fleet.side, estimate.cost)
    fleet.parts = max(0, fleet.parts - estimate.part_count)
    fleet.jobs += estimate.jobs
    fleet.landed = True
    values: dict[str, Value] = {"fleet": fleet.name, "place": estimate.location_name, "gold": estimate.cost}
    if estimate.repair_jobs:
        text = say(
            "{fleet} repairs at {place} for {gold} gold, until {time}.", time=describe_time(estimate.end_time), **values
        )
    else:
        text = say(
            "{fleet} refuels at {place} for {gold} gold, until {time}.", time=describe_time(estimate.end_time), **values
        )
    act.event(text, estimate.rule, audience=list_fleet_audience(act.world, fleet))


def finish_due_jobs(act: Act, squadron: Squadron, now: int) -> Squadron:
    """Finish the jobs due at `now`, except salvage. Return `squadron`, or a new squadron if a ship was repaired."""
    fleet = squadron.fleet
    due_jobs = [job for job in fleet.jobs if job.ends <= now and not isinstance(job, SalvageJob)]
    if not due_jobs:
        return squadron
    fleet.jobs = [job for job in fleet.jobs if job not in due_jobs]
    for job in due_jobs:
        if isinstance(job, RefuelJob):
            fleet.fuel = docks.compute_fuel_after_refuel(fleet.fuel, job, squadron.tank_capacity)
            text = say("{fleet} is refuelled: {fuel} t aboard.", fleet=fleet.name, fuel=int(fleet.fuel))
            act.event(text, "HF-10", Severity.GOOD, audience=list_fleet_audience(act.world, fleet))
        elif isinstance(job, RepairJob) and (vessel := _find_repaired_vessel(squadron, job)):
            docks.apply_repair(vessel, job)
            text = say("{ship} is repaired to {left}.", ship=vessel.ship.name, left=str(vessel.condition))
            act.event(text, "HF-11", Severity.GOOD, audience=list_fleet_audience(act.world, fleet))
    return (
        squadron.copy_with_vessels(squadron.vessels)
        if any(isinstance(job, RepairJob) for job in due_jobs)
        else squadron
    )


def cancel_jobs(act: Act, fleet: Fleet) -> None:
    """Cancel the jobs of `fleet`, except regrouping. They have had no effect, so gold and spare parts are refunded."""
    if jobs := [job for job in fleet.jobs if not isinstance(job, RegroupJob)]:
        gold = sum(job.gold for job in jobs)
        parts = sum(job.parts for job in jobs if isinstance(job, RepairJob))
        act.add_step(say("Returned"), say("{gold} gold; spare parts: {parts}", gold=gold, parts=parts))
        deduct_gold(act.world, fleet.side, -gold)
        fleet.parts += parts
        fleet.jobs = [job for job in fleet.jobs if job not in jobs]


def _find_repaired_vessel(squadron: Squadron, job: RepairJob) -> Vessel | None:
    return next((vessel for vessel in squadron.vessels if vessel.ship.id == job.ship), None)


def _add_refuel_steps(act: Act, estimate: DockEstimate, job: RefuelJob) -> None:
    price = docks.get_fuel_price(estimate.city)
    cost = say("{tonnes} t × {price} at {place}", tonnes=job.tonnes, price=price, place=estimate.location_name)
    add_cost_step(act, estimate.squadron.fleet.side, job.gold, cost, "HF-10", estimate.committed_gold)
    time = say(
        "{tonnes} t ÷ {rate} a minute; ready {time}",
        tonnes=job.tonnes,
        rate=docks.REFUEL_TONNES_PER_MINUTE,
        time=describe_time(job.ends),
    )
    act.add_step(say("Time"), describe_duration(estimate.duration_minutes), time)


def _add_repair_steps(act: Act, estimate: DockEstimate) -> None:
    fleet, repairs = estimate.squadron.fleet, estimate.repair_jobs
    cost = say(
        "{points} points × {price}", points=sum(job.points for job in repairs), price=docks.REPAIR_GOLD_PER_POINT
    )
    add_cost_step(act, fleet.side, estimate.cost, cost, "HF-11", estimate.committed_gold)
    time_working = say("at {place}; ready {time}", place=estimate.location_name, time=describe_time(estimate.end_time))
    if docks.is_shipyard(estimate.city):
        time_working = say(
            "at {place}, a shipyard; ready {time}", place=estimate.location_name, time=describe_time(estimate.end_time)
        )
    act.add_step(say("Time"), describe_duration(estimate.duration_minutes), time_working)
    if fleet.parts or estimate.part_count:
        parts_text = say("{used} of {aboard}", used=estimate.part_count, aboard=fleet.parts)
        act.add_step(say("Spare parts"), parts_text, _describe_next_part_saving(repairs))
    for job in sorted(repairs, key=lambda job: -job.ends):
        if vessel := _find_repaired_vessel(estimate.squadron, job):
            act.add_step(
                vessel.ship.name,
                describe_duration(job.ends - job.began),
                _describe_repair_calculation(job, vessel, estimate.city),
            )


def _describe_next_part_saving(repairs: Sequence[RepairJob]) -> Message:
    """Describe the time that one more spare part would save. Repairs run in parallel, so it can be under an hour."""
    max_duration, second_duration, *_ = sorted([0, *(job.ends - job.began for job in repairs)], reverse=True)
    if not max_duration:
        return say("no more are needed")
    return say(
        "one more would save {time}", time=describe_duration(min(MINUTES_PER_HOUR, max_duration - second_duration))
    )


def _describe_repair_calculation(job: RepairJob, vessel: Vessel, city: City | None) -> Message:
    time = say(
        "{points}/{all} × {hours} h", points=job.points, all=vessel.condition.maximum, hours=vessel.design.repair_hours
    )
    if docks.is_shipyard(city):
        time = say("{time} × {share}", time=time, share=docks.SHIPYARD_TIME_FACTOR)
    if job.parts:
        time = say("{time} − {hours} h", time=time, hours=job.parts)
    if unrepaired_points := vessel.condition.lost - job.points:
        return say("{time}; {left} left damaged", time=time, left=unrepaired_points)
    return say("{time}; {gold} gold", time=time, gold=job.gold)
