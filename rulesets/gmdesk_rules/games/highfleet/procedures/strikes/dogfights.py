"""A strike's attack on another strike, resolved step by step (HF-42)."""

from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.messages.strikes import describe_flyer, describe_strike_for_target
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.procedures.strikes.shots import count_loss, fire_shot, interleave_steps
from gmdesk_rules.games.highfleet.queries.strikes.defence import find_air_to_air_shot
from gmdesk_rules.games.highfleet.queries.strikes.targets import list_strike_audience
from gmdesk_rules.games.highfleet.rules.strikes.defence import NUCLEAR_BLAST, create_defensive_shot
from gmdesk_rules.games.highfleet.state.arsenal import Weapon
from gmdesk_rules.games.highfleet.state.strikes import AttackStep, AttackStepKind, Flyer, Strike


class Dogfight:
    """Each flyer fires at its declared target, or else at the first surviving flyer of the other strike."""

    def __init__(self, simulation: SimulationContext, strike: Strike, target_strike: Strike) -> None:
        self._simulation = simulation
        self._world = simulation.world
        self._strike = strike
        self._target_strike = target_strike

    @property
    def is_over(self) -> bool:
        return not (self._strike.turns and self._strike.surviving_flyers and self._target_strike.surviving_flyers)

    def queue_first_step(self) -> None:
        self._strike.turns = [AttackStep(move=AttackStepKind.CLASH)]

    def resolve_step(self, step: AttackStep) -> None:
        strike, target_strike = self._strike, self._target_strike
        if step.move is AttackStepKind.CLASH:
            self._roll_first_shot()
        elif step.move is AttackStepKind.NEXT_PASS:
            self._queue_pass()
        elif step.move is AttackStepKind.SHOOT:
            self._fire_at_group(strike, strike.find_flyer(step.who), target_strike)
        else:
            self._fire_at_group(target_strike, target_strike.find_flyer(step.who), strike)

    def apply_results(self) -> None:
        """Remove the flyers that were shot down, whose warheads have no effect, and notify their side."""
        self._target_strike.flyers = self._target_strike.surviving_flyers
        for flyer in (*self._strike.flyers, *self._target_strike.flyers):
            flyer.foe = 0
        text = say(
            "{name} is intercepted. Still flying: {strike}.",
            name=self._target_strike.name,
            strike=describe_strike_for_target(self._target_strike),
        )
        self._simulation.act.tell(list_strike_audience(self._world, self._target_strike), text, "HF-42")

    def _roll_first_shot(self) -> None:
        strike, target_strike = self._strike, self._target_strike
        if self._list_armed_flyers(strike, target_strike) and self._list_armed_flyers(target_strike, strike):
            strike.second = self._simulation.roll_die(2, strike.id, "HF-42", say("First shot, 1: interceptors")) != 1
            self._simulation.act.event(
                say("{name} shoots first.", name=(target_strike if strike.second else strike).name), "HF-42"
            )
        self._queue_pass()

    def _queue_pass(self) -> None:
        """Queue one step for each flyer that has a missile. Passes repeat until one strike or all missiles are gone."""
        strike, target_strike = self._strike, self._target_strike
        interceptor_steps = [
            AttackStep(move=AttackStepKind.SHOOT, who=str(flyer.number))
            for flyer in self._list_armed_flyers(strike, target_strike)
        ]
        reply_steps = [
            AttackStep(move=AttackStepKind.RETURN_FIRE, who=str(flyer.number))
            for flyer in self._list_armed_flyers(target_strike, strike)
        ]
        if interceptor_steps or reply_steps:
            strike.turns += (
                interleave_steps(reply_steps, interceptor_steps)
                if strike.second
                else interleave_steps(interceptor_steps, reply_steps)
            )
            strike.turns += [] if strike.weapon else [AttackStep(move=AttackStepKind.NEXT_PASS)]

    def _list_armed_flyers(self, group: Strike, opponent: Strike) -> list[Flyer]:
        if not opponent.surviving_flyers:
            return []
        if group.weapon:
            return group.surviving_flyers if group is self._strike else []
        return [flyer for flyer in group.surviving_flyers if find_air_to_air_shot(self._world, flyer, opponent)]

    def _fire_at_group(self, group: Strike, flyer: Flyer | None, opponent: Strike) -> None:
        """A missile is one shot. An aircraft fires until its target is shot down or its stock is empty."""
        if not flyer or not flyer.durability or not opponent.surviving_flyers:
            return
        simulation, results = self._simulation, list[Message]()
        target = next(
            (candidate for candidate in opponent.surviving_flyers if candidate.number == flyer.foe),
            opponent.surviving_flyers[0],
        )
        if group.weapon and (shot := create_defensive_shot(opponent, self._world[Weapon][group.weapon])):
            results.append(fire_shot(simulation, shot, opponent, target, group.id, "HF-42"))
        while flyer.durability and target.durability and (shot := find_air_to_air_shot(self._world, flyer, opponent)):
            flyer.weapons[shot.weapon.id] -= 1
            previous_durability = target.durability
            results.append(fire_shot(simulation, shot, opponent, target, group.id, "HF-42"))
            if (
                target.durability < previous_durability
                and opponent.weapon
                and self._world[Weapon][opponent.weapon].nuclear
            ):
                results += self._roll_nuclear_blast(group)
        if group is self._strike and not target.durability:
            group.sunk += 1
        shooter = describe_flyer(group, flyer.number)
        simulation.act.event(
            say("{name}, {flyer}: {results}.", name=group.name, flyer=shooter, results=results), "HF-42"
        )

    def _roll_nuclear_blast(self, group: Strike) -> list[Message]:
        losses = []
        for flyer in group.surviving_flyers:
            name = describe_flyer(group, flyer.number)
            label = say("Blast, {flyer}: {face}+ survives", flyer=name, face=NUCLEAR_BLAST.misses + 1)
            if self._simulation.roll_die(NUCLEAR_BLAST.die, group.id, "HF-42", label) <= NUCLEAR_BLAST.misses:
                flyer.durability = 0
                count_loss(self._simulation, group)
                losses.append(say("the blast kills ({flyer})", flyer=name))
        return losses
