"""The return flight of aircraft: landing on a carrier, parking in a captured city, or crashing (HF-43, HF-45)."""

from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.procedures.strikes.shots import remove_strike
from gmdesk_rules.games.highfleet.queries.locations import list_fleets_in_hex
from gmdesk_rules.games.highfleet.queries.sides import list_loyal_fleets
from gmdesk_rules.games.highfleet.queries.strikes.decks import count_vacant_berths
from gmdesk_rules.games.highfleet.queries.strikes.targets import list_strike_audience
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.strikes.courses import MAX_PARKING_MINUTES, MAX_SAFE_CARRIER_DRIFT
from gmdesk_rules.games.highfleet.rules.strikes.decks import recover_aircraft
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.strikes import Flyer, Strike, StrikeStage
from gmdesk_rules.games.highfleet.state.timers import Timer, TimerKind


def build_parking_timer_id(strike: Strike) -> str:
    return f"parked-{strike.id}"


def find_return_hex(simulation: SimulationContext, strike: Strike) -> Hex | None:
    """Return the hex of the ordered city, else of the carrier if in range, else of the nearest own city in range."""
    diversion_city, carrier = simulation.world[City].get(strike.haven), _find_carrier_fleet(simulation, strike)
    if diversion_city and diversion_city.owner == strike.side:
        return diversion_city.at
    remaining_range = strike.endurance - strike.flown
    if carrier and (
        _is_recovery_guaranteed(simulation, strike) or strike.at.measure_distance(carrier.at) <= remaining_range
    ):
        return carrier.at
    cities = [
        city.at
        for city in simulation.world[City].where(owner=strike.side)
        if city.at.measure_distance(strike.at) <= remaining_range
    ]
    return min(cities, key=strike.at.measure_distance, default=carrier.at if carrier else None)


def update_returning_strike(simulation: SimulationContext, strike: Strike) -> None:
    if strike.stage is StrikeStage.PARKED:
        _land_aircraft(simulation, strike)
        return
    goal = find_return_hex(simulation, strike)
    if goal == strike.at:
        if _land_aircraft(simulation, strike):
            return
        goal = find_return_hex(simulation, strike)  # The remaining aircraft may belong to another fleet's carrier.
    if goal == strike.at and simulation.world[City].where(at=goal, owner=strike.side):
        _park_aircraft(simulation, strike)
    elif goal in (None, strike.at) or (
        strike.flown >= strike.endurance and not _is_recovery_guaranteed(simulation, strike)
    ):
        simulation.act.add_step(say("Hexes flown"), strike.flown, say("of {reach}", reach=strike.endurance), "HF-43")
        text = say("{name} has nowhere to land, and crashes at {hex}.", name=strike.name, hex=str(strike.at))
        simulation.act.event(text, "HF-43", Severity.BAD, audience=list_strike_audience(simulation.world, strike))
        remove_strike(simulation, strike)


def abandon_parked_strike(simulation: SimulationContext, strike: Strike) -> None:
    text = say("Nobody came for {name}, and its aircraft are lost.", name=strike.name)
    simulation.act.event(text, "HF-43", Severity.BAD, audience=list_strike_audience(simulation.world, strike))
    remove_strike(simulation, strike)


def _find_carrier_fleet(simulation: SimulationContext, strike: Strike) -> Fleet | None:
    """Return the fleet of the strike's own carrier, or else the nearest fleet with a vacant berth."""
    world = simulation.world
    ships = filter(None, (world[Ship].get(flyer.carrier) for flyer in strike.flyers))
    fleets = [fleet for ship in ships if _is_friendly(fleet := world[Fleet][ship.fleet], strike)]
    others = () if fleets else list_loyal_fleets(world, strike.side)
    fleets += [fleet for fleet in others if any(_find_berth(simulation, fleet, flyer) for flyer in strike.flyers)]
    return min(fleets, key=lambda fleet: fleet.at.measure_distance(strike.at), default=None)


def _is_friendly(fleet: Fleet, strike: Strike) -> bool:
    return fleet.side == strike.side and not fleet.mutinous


def _is_recovery_guaranteed(simulation: SimulationContext, strike: Strike) -> bool:
    carrier = _find_carrier_fleet(simulation, strike)
    return (
        not strike.haven
        and carrier is not None
        and carrier.at.measure_distance(strike.origin) <= MAX_SAFE_CARRIER_DRIFT
    )


def _find_berth(simulation: SimulationContext, fleet: Fleet, flyer: Flyer) -> Vessel | None:
    model = flyer.aircraft or ""
    carriers = [vessel for vessel in simulation.get_squadron(fleet).vessels if vessel.get_aircraft_stock(model).lost]
    own = (vessel for vessel in carriers if vessel.ship.id == flyer.carrier)
    return next(own, None) or next(
        (vessel for vessel in carriers if count_vacant_berths(simulation.world, vessel, model)), None
    )


def _land_aircraft(simulation: SimulationContext, strike: Strike) -> bool:
    """Land each aircraft that has a berth in the strike's hex. Return whether all of them landed."""
    strike.flyers = strike.surviving_flyers
    for fleet in (fleet for fleet in list_fleets_in_hex(simulation.world, strike.at) if _is_friendly(fleet, strike)):
        ready_times = []
        for flyer in list(strike.flyers):
            if (vessel := _find_berth(simulation, fleet, flyer)) and flyer.aircraft:
                recover_aircraft(vessel, flyer.aircraft, simulation.clock.now)
                strike.flyers.remove(flyer)
                ready_times.append(vessel.ship.ready_by[flyer.aircraft])
        if ready_times:
            text = say(
                "{fleet} takes aboard aircraft ×{count} of {name}. All are ready by {time}.",
                fleet=fleet.name,
                count=len(ready_times),
                name=strike.name,
                time=describe_time(max(ready_times)),
            )
            simulation.act.event(text, "HF-45", Severity.GOOD, audience=list_strike_audience(simulation.world, strike))
    if not strike.flyers:
        remove_strike(simulation, strike)
    return not strike.flyers


def _park_aircraft(simulation: SimulationContext, strike: Strike) -> None:
    due = simulation.clock.now + MAX_PARKING_MINUTES
    simulation.invalidate_entity(strike)
    simulation.mark_contacts_lost(strike)
    strike.stage, strike.due = StrikeStage.PARKED, None
    simulation.schedule_timer(
        Timer(id=build_parking_timer_id(strike), kind=TimerKind.PARKED, about=strike.address, side=strike.side, due=due)
    )
    text = say(
        "{name} lands at {place}, and is lost unless a carrier comes by {time}.",
        name=strike.name,
        place=simulation.format_location(strike.at),
        time=describe_time(due),
    )
    simulation.act.event(text, "HF-43", audience=list_strike_audience(simulation.world, strike))
