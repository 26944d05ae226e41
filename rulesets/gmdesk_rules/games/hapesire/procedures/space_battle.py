"""The stages of a space battle, from the Strength rolls to the repair cost (HP-03 to HP-09)."""

from functools import cache

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.text import Message, Value, format_exact_chance, say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.procedures.fleets import replace_ships, store_combatant, transform_ships
from gmdesk_rules.games.hapesire.procedures.records import log_engagement, record_unit_losses
from gmdesk_rules.games.hapesire.procedures.salvos import FleetSalvo, add_strength_step, roll_salvo
from gmdesk_rules.games.hapesire.procedures.skill_tests import SkillTest, roll_against_difficulty
from gmdesk_rules.games.hapesire.queries.combatants import SpaceCombatant, build_combatants
from gmdesk_rules.games.hapesire.queries.empires import list_audience
from gmdesk_rules.games.hapesire.rules import damage, ships, skill_tests
from gmdesk_rules.games.hapesire.rules.ships import ShipCounts, StarshipState
from gmdesk_rules.games.hapesire.state.battles import BattleDuty, DamageShare, FireExchange, SpaceBattle
from gmdesk_rules.games.hapesire.state.forces import Armada

MAX_STAGES_PER_ACTION = 20
"""Without this limit, two cornered fleets that cannot damage each other would fight indefinitely."""
_DECIDING_STAGE = 2


class SpaceBattleContext:
    """The working state of `battle` during one action, which must call `save_state` last."""

    def __init__(self, act: Act, battle: SpaceBattle) -> None:
        self.act = act
        self.battle = battle
        self.attacker, self.defender = self.sides = build_combatants(act.world, battle)
        self._lost_before = [side.force.lost for side in self.sides]
        self._empire_ids = (battle.aggressor, battle.opponent)

    def get_enemy(self, side: SpaceCombatant) -> SpaceCombatant:
        return self.defender if side is self.attacker else self.attacker

    @property
    def audience(self) -> list[str]:
        """The ids of the sides that receive the events of this battle."""
        return list_audience(self.act.world, self._empire_ids)

    def save_state(self) -> None:
        """Write both sides' ships to the world, record their losses, and remove an armada that has no ships."""
        self._end_if_defeated()
        for side, lost_before in zip(self.sides, self._lost_before, strict=True):
            if self.battle.stage or side.force.lost > lost_before:
                record_unit_losses(self.act, side.name, side.force.lost - lost_before)
            store_combatant(side, is_battle_over=self.battle.over)
            if side.armada and not side.ships:
                self.act.world[Armada].remove(side.armada.id)
                self.act.event(
                    say("Armada {name} is destroyed.", name=side.name),
                    "HP-03",
                    Severity.BAD,
                    audience=list_audience(self.act.world, [side.empire.id]),
                )

    def add_odds_steps(self) -> None:
        if not self.act.is_narrating:
            return
        fleets = [side.select_ships_in_line() for side in self.sides]
        attack, defence = (
            skill_tests.try_compute_distribution(ships.format_strength_expression(fleet)) for fleet in fleets
        )
        chance: Value = say("too many to count here")
        if attack and defence:
            chance = format_exact_chance(skill_tests.compute_win_chance(attack, defence))
        stage = say("that {name} wins stage {stage}", name=self.attacker.name, stage=self.battle.stage + 1)
        self.act.add_step(say("Chance"), chance, stage, "HP-03")
        for side, fleet in zip(self.sides, fleets, strict=True):
            add_strength_step(self.act, side.name, fleet)

    def fight_stages(self, *, to_the_end: bool) -> None:
        self._end_if_defeated()
        if not self.battle.over:
            self.add_odds_steps()
        for _ in range(MAX_STAGES_PER_ACTION if to_the_end else 1):
            if not self.battle.over:
                self._fight_stage()

    def roll_side_salvo(self, side: SpaceCombatant, fleet: ShipCounts, rule: str) -> FleetSalvo:
        return roll_salvo(self.act, side.empire.id, side.name, fleet, rule)

    def apply_salvo(self, side: SpaceCombatant, exposed: ShipCounts, salvo: FleetSalvo, stage: int) -> None:
        """Distribute `salvo` among the `exposed` ships of `side`, and record the damage table."""
        survivors, shares = damage.distribute_damage(exposed, salvo.damage, salvo.piercing, salvo.focus)
        replace_ships(side, exposed, survivors)
        if self.act.is_narrating:
            self._record_exchange(side, salvo, stage, shares)

    def end_with_retreat(self, side: SpaceCombatant, rule: str) -> None:
        if side.armada:
            side.armada.at = None
        winner = self.get_enemy(side)
        self._end_battle(winner, say("{winner} wins; {loser} retreats.", winner=winner.name, loser=side.name), rule)

    def _fight_stage(self) -> None:
        self.battle.stage += 1
        stage = self.battle.stage
        attacking, defending = self.attacker.select_ships_in_line(), self.defender.select_ships_in_line()
        attack, defence = (
            self.roll_side_salvo(self.attacker, attacking, "HP-03"),
            self.roll_side_salvo(self.defender, defending, "HP-03"),
        )
        winner = self.attacker if skill_tests.is_challenger_winner(attack.total, defence.total) else self.defender
        if self.act.is_narrating:
            text = say(
                "Stage {stage}: {attacker} {attack} against {defender} {defence}. It goes to {winner}.",
                stage=stage,
                attacker=self.attacker.name,
                attack=attack.total,
                defender=self.defender.name,
                defence=defence.total,
                winner=winner.name,
            )
            self.act.event(text, "HP-03", audience=self.audience)
        self.act.record_outcome(say("Stage {stage} won by", stage=stage), winner.name)
        self.apply_salvo(self.defender, defending, attack, stage)
        self.apply_salvo(self.attacker, attacking, defence, stage)
        for side in self.sides:
            transform_ships(side, lambda ship: _reset_ship_after_stage(ship, stage))
        self._end_if_defeated()
        if not self.battle.over:
            self._resolve_retreat(self.get_enemy(winner))

    def _record_exchange(self, side: SpaceCombatant, salvo: FleetSalvo, stage: int, shares: list[DamageShare]) -> None:
        exchange = FireExchange(
            battle=self.battle.id,
            stage=stage,
            target=side.name,
            damage=salvo.damage,
            piercing=salvo.piercing,
            focus=salvo.focus,
            shares=shares,
        )
        self.act.world[FireExchange].add(exchange)
        for share in shares:
            self.act.add_step(share.target, share.pool, messages.format_share_calculation(exchange, share))
        self.act.event(messages.format_exchange_summary(exchange), "HP-05")

    def _resolve_retreat(self, loser: SpaceCombatant) -> None:
        """End the battle if a side fails its holding test after stage one, or if `loser` can retreat later."""
        if self.battle.stage < _DECIDING_STAGE:
            # The attacker comes first, so the defender holds if both fail.
            if failed_sides := [side for side in self.sides if not self._roll_holding_test(side)]:
                self.end_with_retreat(failed_sides[0], "HP-04")
        elif loser.force.cornered:
            self.act.event(
                say("{name} cannot retreat, so another stage follows.", name=loser.name),
                "HP-03",
                audience=self.audience,
            )
        else:
            self.end_with_retreat(loser, "HP-03")

    def _roll_holding_test(self, side: SpaceCombatant) -> bool:
        """Return whether `side` stays in the battle. It rolls only if its losses require the test (HP-04)."""
        force = side.force
        if force.cornered or not damage.needs_holding_test(force.lost, force.started):
            return True
        is_success = roll_against_difficulty(
            self.act, SkillTest.from_empire(side.empire), damage.HOLDING_DIFFICULTY, "HP-04"
        )
        placeholders: dict[str, Value] = {"name": side.name, "lost": force.lost, "started": force.started}
        if is_success:
            self.act.event(
                say("{name} has lost {lost} of {started} units, and holds on.", **placeholders),
                "HP-04",
                Severity.GOOD,
                audience=self.audience,
            )
        else:
            self.act.event(
                say("{name} has lost {lost} of {started} units, and fails to hold on.", **placeholders),
                "HP-04",
                Severity.BAD,
                audience=self.audience,
            )
        return is_success

    def _end_if_defeated(self) -> None:
        """End the battle if a side has no ship in the line. Its ships outside the line retreat."""
        defeated = [side for side in self.sides if side.is_defeated]
        if self.battle.over or not defeated:
            return
        if len(defeated) == len(self.sides):
            self._end_battle(None, say("Neither side has a ship left to fight."), "HP-03")
        elif defeated[0].ships:
            self.end_with_retreat(defeated[0], "HP-03")
        else:
            winner = self.get_enemy(defeated[0])
            self._end_battle(
                winner, say("{winner} wins; {loser} is wiped out.", winner=winner.name, loser=defeated[0].name), "HP-03"
            )

    def _end_battle(self, winner: SpaceCombatant | None, result: Message, rule: str) -> None:
        self.battle.over, self.battle.result = True, result
        log_engagement(self.act, self._empire_ids, result, rule, Severity.ALERT)
        self.act.record_outcome(say("Space battle won by"), winner.name if winner else say("nobody"))
        for side in self.sides:
            repair_cost = ships.compute_repair_cost(side.ships)
            self.act.count(say("{name}: repairs, PR", name=side.name), repair_cost)
            if self.act.is_narrating:
                text = say(
                    "{name}: {lost} of {started} units lost; repairs would cost {bill} PR.",
                    name=side.name,
                    lost=side.force.lost,
                    started=side.force.started,
                    bill=repair_cost,
                )
                self.act.event(text, "HP-07", audience=list_audience(self.act.world, [side.empire.id]))


@cache
def _reset_ship_after_stage(ship: StarshipState, stage: int) -> StarshipState:
    """Return the state of `ship` after `stage` (HP-08, HP-10).

    Shields recharge and prizes join the line for stage two. Boarders return to fighting duty after stage two.
    """
    if stage < _DECIDING_STAGE:
        ship = ship.with_recharged_shields()
    returns_to_fighting = ship.duty is BattleDuty.PRIZE or (
        ship.duty is BattleDuty.BOARDING and stage >= _DECIDING_STAGE
    )
    return ship.with_duty(BattleDuty.FIGHTING) if returns_to_fighting else ship
