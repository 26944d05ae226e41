"""Crew casualties of damaged ships, and the wrecks of destroyed ones (HF-33, HF-34, HF-36)."""

from typing import NamedTuple

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.messages.quantities import describe_tonnes
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.salvage import get_salvage_deadline
from gmdesk_rules.games.highfleet.queries.sides import list_fleet_audience
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.rules.casualties import (
    SURVIVAL_MINUTES,
    WOUND_ROUNDS,
    TarkhanFate,
    compute_casualty_die_faces,
    compute_survivor_die_faces,
    get_tarkhan_fate,
)
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.game_time import compute_round_end, describe_time
from gmdesk_rules.games.highfleet.rules.salvage import build_site_timer_id
from gmdesk_rules.games.highfleet.rules.squadrons import compute_proportional_share
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.commanders import Commander, CommanderStatus
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.jobs import RepairJob
from gmdesk_rules.games.highfleet.state.radio import Band
from gmdesk_rules.games.highfleet.state.settings import SalvageRates
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_ROUND
from gmdesk_rules.games.highfleet.state.timers import Timer, TimerKind
from gmdesk_rules.games.highfleet.state.values import MAX_COUNT
from gmdesk_rules.games.highfleet.state.wrecks import WreckSite


def roll_casualties(simulation: SimulationContext, vessel: Vessel, hull_lost: int) -> None:
    faces = compute_casualty_die_faces(hull_lost, vessel.get_durability(Element.HULL).maximum, vessel.design.crew)
    kill_crew(
        simulation.act,
        vessel,
        simulation.roll_die(faces, vessel.ship.id, "HF-33", say("Killed in {ship}", ship=vessel.ship.name)),
    )


def kill_crew(act: Act, vessel: Vessel, casualty_count: int) -> None:
    if casualty_count:
        vessel.ship.crew_lost = min(vessel.design.crew, vessel.ship.crew_lost + casualty_count)
        act.add_step(say("Crew"), str(vessel.crew), rule="HF-33")


def ensure_wreck_site(simulation: SimulationContext, position: Hex) -> WreckSite:
    """Return the wreck site of this minute's battle at `position`, creating it if necessary."""
    sites, now = simulation.world[WreckSite], simulation.clock.now
    if existing_sites := sites.where(at=position, fought=now):
        return existing_sites[0]
    site = sites.add(WreckSite(id=str(simulation.allocate_number("sites")), at=position, fought=now))
    simulation.schedule_timer(
        Timer(id=build_site_timer_id(site), kind=TimerKind.SURVIVORS, about=site.address, due=now + SURVIVAL_MINUTES)
    )
    return site


def destroy_ship(simulation: SimulationContext, vessel: Vessel, *, computed: bool) -> None:
    """Remove `vessel` and its share of the fleet's fuel, and add its wreck. A fleet is removed with its last ship."""
    act, world, ship = simulation.act, simulation.world, vessel.ship
    fleet, rates = world[Fleet][ship.fleet], world.get_singleton(SalvageRates)
    simulation.invalidate_entity(fleet)
    squadron, site = build_squadron(world, fleet), ensure_wreck_site(simulation, fleet.at)
    fuel = compute_proportional_share(fleet.fuel, vessel.design.tanks, squadron.tank_capacity)
    faces = compute_survivor_die_faces(vessel.crew.remaining, computed=computed)
    survivors = simulation.roll_die(faces, ship.id, "HF-33", say("Survivors of {ship}", ship=ship.name))
    add_wrecks(site, rates, None if fleet.mutinous else fleet.side, Wreckage(1, vessel.design.size, survivors, fuel))
    site.cipher = site.cipher or next((fleet.ciphers[band] for band in Band if band in fleet.ciphers), None)
    for commander in world[Commander].where(flagship=ship.id):
        _roll_tarkhan_fate(simulation, commander, site)
    world[Ship].remove(ship.id)
    act.count(say("{side}: ships lost", side=world[Side].get_name(fleet.side)))
    if len(squadron.vessels) == 1:
        simulation.remove_entity(fleet)
        return
    act.add_step(say("Fuel lost"), describe_tonnes(fuel), rule="HF-07")
    fleet.fuel -= fuel
    fleet.jobs = [job for job in fleet.jobs if not (isinstance(job, RepairJob) and job.ship == ship.id)]


def describe_fleet_loss(fleet: Fleet) -> Message:
    return say("{fleet} is destroyed.", fleet=fleet.name)


def report_if_fleet_destroyed(act: Act, fleet: Fleet) -> None:
    """Log the loss of `fleet` if it no longer exists. Call this after logging the loss of one of its ships."""
    if fleet.id not in act.world[Fleet]:
        act.event(describe_fleet_loss(fleet), "HF-33", Severity.BAD, audience=list_fleet_audience(act.world, fleet))


class Wreckage(NamedTuple):
    ship_count: int
    size_hexes: int
    survivor_count: int
    fuel: int


def add_wrecks(site: WreckSite, rates: SalvageRates, side: str | None, wreckage: Wreckage) -> None:
    site.wrecks = min(MAX_COUNT, site.wrecks + wreckage.ship_count)
    site.fuel = min(MAX_COUNT, site.fuel + wreckage.fuel * rates.fuel_percent // 100)
    site.parts = min(MAX_COUNT, site.parts + wreckage.size_hexes * rates.parts)
    if side:
        site.survivors[side] = min(MAX_COUNT, site.survivors.get(side, 0) + wreckage.survivor_count)
    else:
        site.strangers = min(MAX_COUNT, site.strangers + wreckage.survivor_count)


def _roll_tarkhan_fate(simulation: SimulationContext, commander: Commander, site: WreckSite) -> None:
    fate = get_tarkhan_fate(simulation.roll_die(6, commander.id, "HF-34", say("Fate of {name}", name=commander.name)))
    commander.flagship = None
    if fate is TarkhanFate.DEAD:
        commander.health = CommanderStatus.DEAD
        simulation.act.event(
            say("{name} dies with his flagship.", name=commander.name), "HF-34", Severity.BAD, audience=[commander.side]
        )
        return
    commander.health = CommanderStatus.STRANDED
    site.tarkhans.append(commander.id)
    if fate is TarkhanFate.WOUNDED:
        commander.wounded = True
        due = compute_round_end(simulation.clock.now) + WOUND_ROUNDS * MINUTES_PER_ROUND
        simulation.schedule_timer(
            Timer(
                id=f"wound-{commander.id}", kind=TimerKind.WOUND, about=commander.address, side=commander.side, due=due
            )
        )
    text = say(
        "{name} is down at {hex}, {fate}, and dies unless picked up by {time}.",
        name=commander.name,
        hex=str(site.at),
        fate=fate,
        time=describe_time(get_salvage_deadline(simulation.world, site)),
    )
    simulation.act.event(text, "HF-34", Severity.BAD, audience=[commander.side])
