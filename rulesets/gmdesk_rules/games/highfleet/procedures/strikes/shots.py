"""The shots of raids and dogfights, and the outcome and removal of strikes."""

import itertools
from collections.abc import Sequence

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.games.highfleet.messages.strikes import describe_flyer
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.rules.strikes.defence import DefensiveShot
from gmdesk_rules.games.highfleet.state.arsenal import Accuracy
from gmdesk_rules.games.highfleet.state.stop_topics import STRIKE_TOPIC
from gmdesk_rules.games.highfleet.state.strikes import AttackStep, Flyer, Strike


def record_strike_outcome(simulation: SimulationContext, strike: Strike, result: Message) -> None:
    """Record `result` for a forecast. There is one outcome per side, which keeps a long forecast short."""
    if not strike.is_intercepting:
        simulation.act.record_outcome(
            say("{side}: last strike", side=simulation.world[Side].get_name(strike.side)), result
        )


def remove_strike(simulation: SimulationContext, strike: Strike) -> None:
    simulation.act.remove_stop(STRIKE_TOPIC, strike)
    simulation.remove_entity(strike)


def interleave_steps(first: Sequence[AttackStep], second: Sequence[AttackStep]) -> list[AttackStep]:
    return [step for step in itertools.chain.from_iterable(itertools.zip_longest(first, second)) if step]


def roll_hit(simulation: SimulationContext, accuracy: Accuracy, roller_id: str, rule: str, weapon: Value) -> bool:
    if not accuracy.misses:
        return True
    label = say("{weapon}, {face}+ hits", weapon=weapon, face=accuracy.misses + 1)
    return simulation.roll_die(accuracy.die, roller_id, rule, label) > accuracy.misses


def fire_shot(
    simulation: SimulationContext, shot: DefensiveShot, target_strike: Strike, flyer: Flyer, roller_id: str, rule: str
) -> Message:
    """Fire `shot` at `flyer`, apply its damage, and return a description of the result."""
    values: dict[str, Value] = {"weapon": shot.weapon.name, "target": describe_flyer(target_strike, flyer.number)}
    if not roll_hit(simulation, shot.accuracy, roller_id, rule, shot.weapon.name):
        return say("{weapon} misses ({target})", **values)
    working = say(
        "{left} − {damage} × {percent}%", left=flyer.durability, damage=shot.base_damage, percent=shot.accuracy.percent
    )
    flyer.durability = max(0, flyer.durability - shot.damage)
    simulation.act.add_step(values["target"], flyer.durability, working, rule)
    if flyer.durability:
        return say("{weapon} hits ({target})", **values)
    count_loss(simulation, target_strike)
    return say("{weapon} kills ({target})", **values)


def count_loss(simulation: SimulationContext, strike: Strike) -> None:
    side = simulation.world[Side].get_name(strike.side)
    simulation.act.count(
        say("{side}: missiles shot down", side=side) if strike.weapon else say("{side}: aircraft lost", side=side)
    )
