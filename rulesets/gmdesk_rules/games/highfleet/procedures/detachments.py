"""Splitting a fleet, immediately or from its order queue (HF-08)."""

from copy import copy
from fractions import Fraction

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.messages.quantities import describe_counts, describe_hex_count, describe_tonnes
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.sides import list_fleet_audience
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.queries.trade import compute_cargo_volume
from gmdesk_rules.games.highfleet.rules.squadrons import (
    Squadron,
    compute_detachment_fuel,
    compute_fuel_share,
    partition_vessels,
)
from gmdesk_rules.games.highfleet.rules.trade import list_overload_violations
from gmdesk_rules.games.highfleet.state.cities import Good
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.jobs import RegroupJob, RepairJob
from gmdesk_rules.games.highfleet.state.orders import DetachOrder

_INHERITED_FIELDS = (
    "at",
    "landed",
    "heading_hour",
    "remainder",
    "morale",
    "unrest",
    "sent_in",
    "briefed_in",
    "radar",
    "afterburner",
    "supplied",
    "ciphers",
    "met",
)


def find_detachment_obstacle(
    world: World, squadron: Squadron, fuel: Fraction, order: DetachOrder
) -> RuleViolation | None:
    """Return the violation that makes `order` impossible even if it is forced, or None."""
    fleet, (leaving, staying) = squadron.fleet, partition_vessels(squadron, order)
    planned = world[Fleet].get(order.fleet)
    if not planned or planned.parent != fleet.id:
        return RuleViolation("HF-08", say("Its new fleet is no longer planned."))
    if len(leaving) < len(order.ships):
        return RuleViolation("HF-08", say("Not all of those ships are in {fleet} by then.", fleet=fleet.name))
    if not staying:
        return RuleViolation("HF-08", say("At least one ship must stay in {fleet}.", fleet=fleet.name))
    if compute_detachment_fuel(squadron, fuel, order) > fuel:
        return RuleViolation("HF-08", say("{fleet} has only {fuel} t.", fleet=fleet.name, fuel=int(fuel)))
    if order.parts > fleet.parts or any(units > fleet.cargo.get(good, 0) for good, units in order.cargo.items()):
        cargo = describe_counts(world, Good, fleet.cargo) or say("no cargo")
        return RuleViolation(
            "",
            say(
                "{fleet} carries only: {cargo}; spare parts: {parts}.", fleet=fleet.name, cargo=cargo, parts=fleet.parts
            ),
        )
    return None


def list_detachment_violations(
    world: World, squadron: Squadron, fuel: Fraction, order: DetachOrder
) -> list[RuleViolation]:
    violations, fleet = [], squadron.fleet
    share, requested_fuel = compute_fuel_share(squadron, fuel, order), compute_detachment_fuel(squadron, fuel, order)
    if requested_fuel > share:
        violations.append(
            RuleViolation("HF-08", say("Their share is {share} t, not {taken}.", share=share, taken=requested_fuel))
        )
    cargo_volume = compute_cargo_volume(
        world, fleet.model_copy(update={"cargo": _get_detached_cargo(order), "parts": order.parts})
    )
    hold_capacity = squadron.copy_with_vessels(partition_vessels(squadron, order).leaving).hold_capacity
    violations += list_overload_violations(world[Fleet].get_name(order.fleet), cargo_volume, hold_capacity)
    return violations + list_overload_violations(
        fleet.name, compute_cargo_volume(world, fleet) - cargo_volume, squadron.hold_capacity - hold_capacity
    )


def add_fuel_share_step(act: Act, squadron: Squadron, fuel: Fraction, order: DetachOrder) -> None:
    tank_capacity = squadron.copy_with_vessels(partition_vessels(squadron, order).leaving).tank_capacity
    working = say(
        "{fuel} t × {part}/{whole} of the tanks", fuel=int(fuel), part=tank_capacity, whole=squadron.tank_capacity
    )
    act.add_step(say("Share of fuel"), describe_tonnes(compute_fuel_share(squadron, fuel, order)), working, "HF-08")


def add_performance_step(act: Act, squadron: Squadron) -> None:
    fleet = squadron.fleet
    supplies = say(
        "{fuel}/{tanks} t, range {range}",
        fuel=int(fleet.fuel),
        tanks=squadron.tank_capacity,
        range=describe_hex_count(squadron.range_hexes),
    )
    act.add_step(fleet.name, say("{speed} km/h", speed=squadron.cruise_performance.speed), supplies, "HF-04")


def detach_fleet(simulation: SimulationContext, squadron: Squadron, order: DetachOrder) -> None:
    """Transfer the ships and stores of `order` to the planned fleet, and put that fleet on the map."""
    act, fleet, detachment = simulation.act, squadron.fleet, simulation.world[Fleet][order.fleet]
    simulation.invalidate_entity(fleet)
    simulation.invalidate_entity(detachment)
    for name in _INHERITED_FIELDS:
        setattr(detachment, name, copy(getattr(fleet, name)))
    detachment.parent = None
    detachment.fuel = Fraction(compute_detachment_fuel(squadron, fleet.fuel, order))
    detachment.cargo, detachment.parts = _get_detached_cargo(order), order.parts
    detachment.jobs = [job for job in fleet.jobs if isinstance(job, RepairJob) and job.ship in order.ships]
    fleet.fuel -= detachment.fuel
    fleet.cargo = {
        good: remaining for good, units in fleet.cargo.items() if (remaining := units - order.cargo.get(good, 0))
    }
    fleet.parts -= order.parts
    fleet.jobs = [job for job in fleet.jobs if job not in detachment.jobs]
    detachment.jobs += [copy(job) for job in fleet.jobs if isinstance(job, RegroupJob)]
    ships = [vessel.ship for vessel in partition_vessels(squadron, order).leaving]
    for ship in ships:
        ship.fleet = detachment.id
    for part in (detachment, fleet):
        add_performance_step(act, build_squadron(simulation.world, part))
    text = say(
        "{fleet} detaches {ships} as {name}.",
        fleet=fleet.name,
        ships=[ship.name for ship in ships],
        name=detachment.name,
    )
    act.event(text, "HF-08", audience=list_fleet_audience(act.world, fleet))


def _get_detached_cargo(order: DetachOrder) -> dict[str, int]:
    return {good: units for good, units in order.cargo.items() if units}
