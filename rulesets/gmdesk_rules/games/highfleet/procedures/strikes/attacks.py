"""Start a strike's attack, resolve its steps, and finish it."""

from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.games.highfleet.messages.strikes import describe_composition
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.procedures.strikes import stops
from gmdesk_rules.games.highfleet.procedures.strikes.dogfights import Dogfight
from gmdesk_rules.games.highfleet.procedures.strikes.raids import Raid
from gmdesk_rules.games.highfleet.procedures.strikes.shots import (
    record_strike_outcome,
    remove_strike,
)
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.queries.stops import should_stop_clock
from gmdesk_rules.games.highfleet.queries.strikes.targets import find_target, list_interceptors, list_strike_audience
from gmdesk_rules.games.highfleet.rules.strikes.courses import compute_next_hex_minutes
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.stop_topics import STRIKE_TOPIC
from gmdesk_rules.games.highfleet.state.strikes import Strike, StrikeStage


def begin_attack(simulation: SimulationContext, strike: Strike, target: Fleet | Strike) -> None:
    simulation.invalidate_entity(strike)
    strike.stage, strike.quarry, strike.at, strike.due = StrikeStage.ATTACKING, target.address, target.at, None
    _create_attack(simulation, strike, target).queue_first_step()


def continue_attack(simulation: SimulationContext, strike: Strike) -> None:
    """Create a stop if the attack needs a decision, and otherwise resolve it immediately."""
    target = find_target(simulation.world, strike.quarry)
    if isinstance(target, Fleet) and list_interceptors(simulation.world, strike):
        simulation.act.remove_stop(STRIKE_TOPIC, strike)  # Created again after the interception.
    elif not (
        target
        and strike.turns
        and should_stop_clock(simulation.world, STRIKE_TOPIC)
        and _needs_decision(simulation, strike, target)
    ):
        resolve_attack(simulation, strike)
    elif not simulation.world[Stop].where(topic=STRIKE_TOPIC, about=strike.address):
        stops.create_attack_stop(simulation, strike, target)


def resolve_attack(simulation: SimulationContext, strike: Strike, max_step_count: int | None = None) -> None:
    """Resolve all steps of the attack, or at most `max_step_count` steps that produce an event."""
    act, target = simulation.act, find_target(simulation.world, strike.quarry)
    if target:
        attack, step_count = _create_attack(simulation, strike, target), 0
        while not attack.is_over and step_count != max_step_count:
            event_count = len(act.events)
            attack.resolve_step(strike.turns.pop(0))
            step_count += len(act.events) > event_count
        if not attack.is_over:
            stops.create_attack_stop(simulation, strike, target, stepping=True)
            return
        attack.apply_results()
    _finish_attack(simulation, strike)
    if isinstance(target, Strike):
        _resume_intercepted_strike(simulation, target)


def start_return_flight(simulation: SimulationContext, strike: Strike) -> None:
    simulation.invalidate_entity(strike)
    strike.stage, strike.quarry, strike.flyers = StrikeStage.RETURNING, "", strike.surviving_flyers
    strike.due = strike.due or simulation.clock.now + compute_next_hex_minutes(strike)


def _create_attack(simulation: SimulationContext, strike: Strike, target: Fleet | Strike) -> Raid | Dogfight:
    return Raid(simulation, strike, target) if isinstance(target, Fleet) else Dogfight(simulation, strike, target)


def _needs_decision(simulation: SimulationContext, strike: Strike, target: Fleet | Strike) -> bool:
    """Return whether a stop is needed: aircraft choose targets, and missiles wait if `target` can defend itself."""
    return not strike.weapon or (isinstance(target, Fleet) and stops.can_react(simulation, target, strike))


def _finish_attack(simulation: SimulationContext, strike: Strike) -> None:
    act, name = simulation.act, strike.name
    if strike.is_intercepting:
        text = say("{name} intercepts at {hex}. Shot down: {count}.", name=name, hex=str(strike.at), count=strike.sunk)
        simulation.act.event(text, "HF-42", audience=list_strike_audience(simulation.world, strike))
    elif strike.weapon or strike.engaged:
        _report_attack_result(simulation, strike)
    if strike.weapon:
        remove_strike(simulation, strike)
    elif strike.surviving_flyers:
        act.remove_stop(STRIKE_TOPIC, strike)
        strike.turns, strike.defences, strike.hull_lost = [], {}, {}
        strike.engaged, strike.hits, strike.sunk = False, 0, 0
        start_return_flight(simulation, strike)
        simulation.act.event(
            say("{name} turns for home: {load}.", name=name, load=describe_composition(simulation.world, strike)),
            "HF-43",
            audience=list_strike_audience(simulation.world, strike),
        )
    else:
        simulation.act.event(
            say("No aircraft of {name} is left.", name=name),
            "HF-43",
            audience=list_strike_audience(simulation.world, strike),
        )
        remove_strike(simulation, strike)


def _report_attack_result(simulation: SimulationContext, strike: Strike) -> None:
    """Log the result of the attack. The strike's side learns of destroyed ships only if an aircraft survives."""
    act, rule = simulation.act, "HF-40" if strike.weapon else "HF-44"
    result = say("ships destroyed: {count}", count=strike.sunk) if strike.sunk else say("damage only")
    record_strike_outcome(simulation, strike, result if strike.hits else say("no hit"))
    values: dict[str, Value] = {"name": strike.name, "hex": str(strike.at), "hits": strike.hits}
    full_text = say("{name} attacks at {hex}. Hits: {hits}; ships destroyed: {sunk}.", sunk=strike.sunk, **values)
    act.event(full_text, rule)
    if is_player(simulation.world, strike.side):
        has_witness = strike.surviving_flyers and not strike.weapon
        act.tell(
            [strike.side], full_text if has_witness else say("{name} attacks at {hex}. Hits: {hits}.", **values), rule
        )


def _resume_intercepted_strike(simulation: SimulationContext, target_strike: Strike) -> None:
    if target_strike.stage is StrikeStage.ATTACKING and target_strike.flyers:
        simulation.act.remove_stop(STRIKE_TOPIC, target_strike)
        continue_attack(simulation, target_strike)
    elif not target_strike.flyers:
        record_strike_outcome(simulation, target_strike, say("intercepted"))
        if isinstance(fleet := find_target(simulation.world, target_strike.quarry), Fleet) and target_strike.engaged:
            Raid(simulation, target_strike, fleet).apply_results()
        remove_strike(simulation, target_strike)
