"""Move strikes with the world clock, and update their stages (HF-38, HF-39, HF-43)."""

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.procedures.strikes import attacks, landing
from gmdesk_rules.games.highfleet.procedures.strikes.shots import (
    record_strike_outcome,
    remove_strike,
)
from gmdesk_rules.games.highfleet.queries.locations import find_city
from gmdesk_rules.games.highfleet.queries.sensors import compute_sensor_radii
from gmdesk_rules.games.highfleet.queries.strikes.targets import (
    find_target,
    is_hostile,
    list_hostile_fleets_in_hex,
    list_strike_audience,
)
from gmdesk_rules.games.highfleet.rules.strikes.courses import (
    SEEKER_KINDS,
    can_detect_radar,
    compute_next_hex_minutes,
    find_next_course_hex,
    find_next_hex,
    get_flight_rule,
    is_in_cone,
)
from gmdesk_rules.games.highfleet.state.arsenal import RadarMode, Weapon, WeaponKind
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.settings import MapSettings
from gmdesk_rules.games.highfleet.state.strikes import Strike, StrikeStage


def is_interceptor(strike: Strike) -> bool:
    return strike.is_intercepting


def move_strike(simulation: SimulationContext, strike: Strike) -> None:
    """Move `strike` to its next hex, unless its target has just entered the current one."""
    goal, map_settings = _find_goal_hex(simulation, strike), simulation.world.get_singleton(MapSettings)
    if goal is None or goal == strike.at:
        return
    simulation.invalidate_entity(strike)
    strike.at, strike.flown = find_next_hex(strike.at, goal, map_settings), strike.flown + 1
    strike.due = simulation.clock.now + compute_next_hex_minutes(strike)


def update_all_strikes(simulation: SimulationContext) -> None:
    """Update every active strike. Interceptors go first, so that they can catch a strike over its target."""
    strikes = simulation.world[Strike]
    # Parked aircraft may wait for two rounds, and only a fleet of their side in their hex affects them.
    fleet_positions = {(fleet.side, fleet.at) for fleet in simulation.world[Fleet]}
    active_strikes = [
        strike
        for strike in strikes
        if strike.stage is not StrikeStage.PARKED or (strike.side, strike.at) in fleet_positions
    ]
    for strike in sorted(active_strikes, key=lambda strike: not is_interceptor(strike)):
        if strike.id in strikes:
            update_strike(simulation, strike)


def update_strike(simulation: SimulationContext, strike: Strike) -> None:
    """Apply the rules for the stage and position of `strike`. This is idempotent until something moves."""
    if strike.stage is StrikeStage.OUTBOUND and strike.at == strike.target:
        _handle_arrival(simulation, strike)
    elif strike.stage is StrikeStage.SEEKING:
        _search_for_target(simulation, strike)
    elif strike.stage is StrikeStage.CHASING:
        _chase_target(simulation, strike)
    elif strike.stage is StrikeStage.ATTACKING:
        attacks.continue_attack(simulation, strike)
    elif strike.stage is not StrikeStage.OUTBOUND:
        landing.update_returning_strike(simulation, strike)


def _find_goal_hex(simulation: SimulationContext, strike: Strike) -> Hex | None:
    match strike.stage:
        case StrikeStage.OUTBOUND:
            return strike.target
        case StrikeStage.SEEKING:
            return find_next_course_hex(strike)
        case StrikeStage.CHASING if target := find_target(simulation.world, strike.quarry):
            return target.at
        case StrikeStage.RETURNING:
            return landing.find_return_hex(simulation, strike)
    return None


def _get_weapon_kind(simulation: SimulationContext, strike: Strike) -> WeaponKind | None:
    return simulation.world[Weapon][strike.weapon].kind if strike.weapon else None


def _handle_arrival(simulation: SimulationContext, strike: Strike) -> None:
    kind = _get_weapon_kind(simulation, strike)
    if kind in SEEKER_KINDS:
        strike.stage = StrikeStage.SEEKING
        simulation.act.event(say("The seeker of {name} wakes at {hex}.", name=strike.name, hex=str(strike.at)), "HF-38")
        _search_for_target(simulation, strike)
        return
    fleets = [
        fleet
        for fleet in list_hostile_fleets_in_hex(simulation.world, strike)
        if fleet.landed or kind is not WeaponKind.BALLISTIC_MISSILE
    ]
    if fleets:
        _start_attack(simulation, strike, fleets[0])
        return
    if kind and (city := find_city(simulation.world, strike.at)):
        simulation.act.event(
            say("{name} comes down on {city}. The master rules on the harm.", name=strike.name, city=city.name), "HF-39"
        )
    _abort_strike(simulation, strike)


def _search_for_target(simulation: SimulationContext, strike: Strike) -> None:
    detected_fleets = [
        fleet
        for fleet in simulation.world[Fleet].where(parent=None)
        if is_hostile(fleet, strike) and _can_seeker_detect(simulation, strike, fleet)
    ]
    if detected_fleets:
        target = min(detected_fleets, key=lambda fleet: fleet.at.measure_distance(strike.at))
        strike.stage, strike.quarry = StrikeStage.CHASING, target.address
        simulation.act.event(say("{name} homes on {fleet}.", name=strike.name, fleet=target.name), "HF-38")
        _chase_target(simulation, strike)
    elif strike.flown >= strike.reach or not simulation.world.get_singleton(MapSettings).contains_position(
        find_next_course_hex(strike)
    ):
        _abort_strike(simulation, strike)


def _can_seeker_detect(simulation: SimulationContext, strike: Strike, fleet: Fleet) -> bool:
    if _get_weapon_kind(simulation, strike) is WeaponKind.CRUISE_MISSILE:
        return is_in_cone(strike.at, strike.cone, fleet.at)
    if fleet.radar is RadarMode.OFF:
        return False
    return can_detect_radar(
        strike.at.measure_distance(fleet.at),
        compute_sensor_radii(simulation.world, simulation.get_squadron(fleet).vessels).radar,
    )


def _chase_target(simulation: SimulationContext, strike: Strike) -> None:
    target = find_target(simulation.world, strike.quarry)
    if isinstance(target, Strike) and target.stage is StrikeStage.PARKED:
        target = None
    if target and target.at == strike.at:
        _start_attack(simulation, strike, target)
    elif not target or strike.flown >= strike.reach:
        _abort_strike(simulation, strike)


def _start_attack(simulation: SimulationContext, strike: Strike, target: Fleet | Strike) -> None:
    attacks.begin_attack(simulation, strike, target)
    attacks.continue_attack(simulation, strike)


def _abort_strike(simulation: SimulationContext, strike: Strike) -> None:
    simulation.act.add_step(say("Hexes flown"), strike.flown, say("of {reach}", reach=strike.reach))
    record_strike_outcome(simulation, strike, say("no target"))
    if strike.weapon:
        text = say("{name} finds no target, and falls at {hex}.", name=strike.name, hex=str(strike.at))
        simulation.act.event(
            text,
            get_flight_rule(simulation.world[Weapon][strike.weapon]),
            audience=list_strike_audience(simulation.world, strike),
        )
        remove_strike(simulation, strike)
    else:
        text = say("{name} finds no target at {hex}, and turns back.", name=strike.name, hex=str(strike.at))
        simulation.act.event(text, "HF-43", audience=list_strike_audience(simulation.world, strike))
        attacks.start_return_flight(simulation, strike)
