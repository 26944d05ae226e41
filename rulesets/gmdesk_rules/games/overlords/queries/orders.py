"""A declared order before its roll: the terms of its bonus and its difficulty."""

from collections.abc import Sequence
from functools import cached_property

from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.games.overlords.queries.battle import EncounterContext, create_unit
from gmdesk_rules.games.overlords.queries.checks import PlannedCheck, filter_nonzero_terms
from gmdesk_rules.games.overlords.queries.units import AttackProfile, CombatUnit
from gmdesk_rules.games.overlords.rules import checks, combat, gear, ships, sizes
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.rules.combat import FieldPosition
from gmdesk_rules.games.overlords.state.abilities import Layer, Skill, Stat
from gmdesk_rules.games.overlords.state.encounters import CombatOrder, OrderType
from gmdesk_rules.games.overlords.state.gear import WEAPON_FORMS
from gmdesk_rules.games.overlords.state.ships import Compartment, CompartmentPurpose

_RULE_BY_ORDER_TYPE = {
    OrderType.DUEL: "OV-09",
    OrderType.SHOOT: "OV-11",
    OrderType.EVADE: "OV-12",
    OrderType.SUPPORT: "OV-13",
    OrderType.BOMBARD: "OV-14",
    OrderType.INTERCEPT: "OV-15",
    OrderType.JAM: "OV-19",
    OrderType.MOVE: "OV-34",
    OrderType.BREACH: "OV-32",
    OrderType.SEIZE: "OV-32",
    OrderType.WAIT: "",
}
ATTACK_ORDERS = (OrderType.DUEL, OrderType.SHOOT)
TARGETED_ORDERS = (*ATTACK_ORDERS, OrderType.SUPPORT, OrderType.INTERCEPT, OrderType.JAM)
"""The order types that require a target."""
WEAPON_ORDERS = (*ATTACK_ORDERS, OrderType.SUPPORT, OrderType.BOMBARD, OrderType.BREACH)

_DEFAULT_SKILL_BY_ORDER_TYPE = {
    OrderType.DUEL: Skill.DUEL,
    OrderType.SHOOT: Skill.SNIPER,
    OrderType.SUPPORT: Skill.SNIPER,
    OrderType.BOMBARD: Skill.ARTILLERY,
    OrderType.INTERCEPT: Skill.PROTECTIVE,
    OrderType.JAM: Skill.ALGORITHMS,
    OrderType.SEIZE: Skill.ALGORITHMS,
}
ROLLED_ORDERS = tuple(_DEFAULT_SKILL_BY_ORDER_TYPE)
_ADDITIVE_ORDERS = (*ATTACK_ORDERS, OrderType.SUPPORT, OrderType.INTERCEPT)
"""The order types in which the skill values of a squad's members are summed."""


def list_defence_terms(battle: EncounterContext, unit: CombatUnit) -> list[ModifierTerm]:
    """Return the terms of the difficulty of hitting `unit` (OV-12)."""
    terms = unit.list_terms(Skill.DEFENCE)
    if unit.fighter.now.evasion:
        return [*terms, ModifierTerm(say("evasion"), unit.fighter.now.evasion)]
    if battle.house_rules.passive_bonus and not battle.has_declared(unit, OrderType.EVADE):
        return [*terms, ModifierTerm(say("passive bonus"), battle.house_rules.passive_bonus)]
    return terms


class OrderPlan:
    def __init__(self, battle: EncounterContext, order: CombatOrder) -> None:
        self.battle = battle
        self.order = order
        self.deed = order.deed
        self.rule = "OV-06" if order.deed is OrderType.MOVE and not battle.interior else _RULE_BY_ORDER_TYPE[order.deed]
        self.unit = battle.get_unit(order.who)
        self.targets = battle.list_standing_units(dict.fromkeys(order.targets))
        self.target_count = len(set(order.targets)) if order.deed in ATTACK_ORDERS else 1
        default_skill = (
            Skill.EXTERMINATION
            if self.deed is OrderType.DUEL and self.target_count > 1
            else _DEFAULT_SKILL_BY_ORDER_TYPE.get(self.deed)
        )
        self.skill = order.skill or default_skill or Skill.DEFENCE

    @classmethod
    def from_unit(cls, battle: EncounterContext, unit: CombatUnit) -> OrderPlan | None:
        order = battle.find_order(unit)
        return cls(battle, order) if order else None

    @cached_property
    def attack(self) -> AttackProfile:
        return self.unit.build_attack(self.order.power)

    @cached_property
    def command_check(self) -> PlannedCheck | None:
        return (
            self.unit.build_command_check(self.skill, self.deed in _ADDITIVE_ORDERS)
            if self.deed in ROLLED_ORDERS
            else None
        )

    @property
    def target_position(self) -> FieldPosition | None:
        """The destination of a move, or the aim point of a shell."""
        if self.targets:
            return self.targets[0].position
        if self.order.x is None and self.order.y is None:
            return None
        origin = self.unit.position
        return FieldPosition(
            origin.x if self.order.x is None else self.order.x, origin.y if self.order.y is None else self.order.y
        )

    @property
    def compartment(self) -> Compartment | None:
        """The compartment that the order acts on."""
        if self.deed is OrderType.SEIZE:
            return self.battle.find_compartment(self.unit.fighter.compartment)
        return self.battle.find_compartment(
            self.targets[0].fighter.compartment if self.targets else self.order.compartment
        )

    @property
    def description(self) -> Value:
        """A short description of the order. It contains nothing that is secret from the fighter's side."""
        target_names: Sequence[Value] = [self.battle.get_unit(id).name for id in self.order.targets]
        if not target_names and (compartment := self.compartment):
            target_names = [compartment.name]
        elif not target_names and (position := self.target_position):
            target_names = [f"{position.x}, {position.y}"]
        return say("{deed}: {targets}", deed=self.deed, targets=target_names) if target_names else self.deed

    @property
    def multi_target_penalty(self) -> int:
        return combat.compute_multi_target_penalty(self.target_count) if self.target_count > 1 else 0

    def list_skill_terms(self, is_commanded: bool | None = None) -> list[ModifierTerm]:
        """Return the terms of the order's skill. A command check that is not rolled yet counts as a success."""
        is_commanded = self.unit.fighter.now.in_hand is not False if is_commanded is None else is_commanded
        return self.unit.list_action_terms(self.skill, self.deed in _ADDITIVE_ORDERS, is_commanded)

    def list_bonus_terms(self, target: CombatUnit | None, is_commanded: bool | None = None) -> list[ModifierTerm]:
        terms = self.list_skill_terms(is_commanded)
        if self.deed is not OrderType.SEIZE:
            layers = self.attack.layers if self.deed in WEAPON_ORDERS else [sizes.get_default_layer(self.skill)]
            terms = terms + self.unit.list_size_penalties(layers, target, self.battle.house_rules.size_penalty)
        if self.target_count > 1:
            terms.append(ModifierTerm(say("targets ({count})", count=self.target_count), -self.multi_target_penalty))
        if target and self.deed in (OrderType.SHOOT, OrderType.SUPPORT):
            terms += self._list_shooting_terms(target)
        if self.deed in ATTACK_ORDERS and (supports := self.unit.fighter.now.supports):
            terms += [
                ModifierTerm(say("fire of {name}", name=supporter.name), supports[supporter.id])
                for supporter in list_supporters(self.battle, self.unit)
            ]
        return [*terms, ModifierTerm(say("situation"), self.order.modifier)] if self.order.modifier else terms

    def list_difficulty_terms(self, target: CombatUnit | None) -> list[ModifierTerm]:
        """Return the terms of the order's difficulty. For an interception, `target` is the attacker."""
        if self.deed is OrderType.BOMBARD:
            return [
                self._build_range_term(
                    0
                    if self.battle.interior
                    else combat.compute_distance(self.unit.position, self.target_position or self.unit.position)
                )
            ]
        if target is None:
            return self._list_seizure_terms()
        if self.deed in ATTACK_ORDERS:
            return list_defence_terms(self.battle, target)
        if self.deed is OrderType.JAM:
            return target.list_terms(combat.RESISTING_STAT_BY_JAMMING_SKILL.get(self.skill, Stat.RESILIENCE))
        other_plan = OrderPlan.from_unit(self.battle, target)
        return (
            other_plan.list_skill_terms()
            if other_plan and other_plan.deed in ATTACK_ORDERS
            else target.list_action_terms(Skill.DUEL, True, True)
        )

    def build_check(self, target: CombatUnit | None) -> PlannedCheck:
        return PlannedCheck(
            self.unit.fighter, self.list_bonus_terms(target), self.list_difficulty_terms(target), self.rule
        )

    def find_counterattack(self, target: CombatUnit) -> OrderPlan | None:
        """Return the plan of `target` if it duels this unit and their opposed roll is not made yet (OV-09)."""
        fighter = target.fighter
        if self.deed is not OrderType.DUEL or fighter.now.acted or fighter.jammed or self.unit.id in fighter.now.met:
            return None
        return (
            OrderPlan.from_unit(self.battle, target)
            if self.battle.has_declared(target, OrderType.DUEL, self.unit)
            else None
        )

    def count_attacks(self, target: CombatUnit) -> int:
        if self.deed is not OrderType.DUEL or self.battle.interior:
            return 1
        return combat.count_attacks_per_turn(self.unit.mobility, target.mobility)

    def compute_support_modifier(self, target: CombatUnit) -> int:
        """Return the modifier that successful fire support adds to the attacks of `target` (OV-13)."""
        modifier = combat.compute_support_modifier(
            checks.sum_terms(self.list_skill_terms()), checks.sum_terms(self.list_difficulty_terms(target))
        )
        return modifier if target.side == self.unit.side else -modifier

    @property
    def weapon_mana(self) -> int:
        return max(
            0,
            sum(gear.compute_mana(weapon) for weapon in self.attack.weapons if weapon.form in WEAPON_FORMS)
            - self.unit.fighter.drawn,
        )

    @property
    def reactor_ship(self) -> CombatUnit | None:
        """The ship, if one of its reactors can supply this fighter with mana (OV-32)."""
        interior = self.battle.interior
        if interior and interior.list_connected_compartments(
            self.unit.fighter.compartment, self.unit.side, CompartmentPurpose.REACTOR
        ):
            return create_unit(self.battle.world, interior.ship)
        return None

    def _build_range_term(self, metres: int) -> ModifierTerm:
        reach = self.attack.shot_reach
        return ModifierTerm(
            say("range ({metres}/{reach})", metres=metres, reach=reach), combat.compute_range_penalty(metres, reach)
        )

    def _list_shooting_terms(self, target: CombatUnit) -> list[ModifierTerm]:
        source, penalty = self._build_range_term(self.battle.compute_distance(self.unit, target))
        terms = [ModifierTerm(source, -penalty)]
        if self.deed is OrderType.SUPPORT and self.attack.weapons:
            terms.append(
                ModifierTerm(
                    say("unlike sizes"),
                    -gear.compute_size_mismatch_penalty(self.attack.weapons, target.get_layer_size(Layer.BODY)),
                )
            )
        elif self.deed is OrderType.SHOOT and self.battle.has_declared(target, OrderType.DUEL, self.unit):
            terms.append(ModifierTerm(say("point blank"), -combat.POINT_BLANK_PENALTY))
        return filter_nonzero_terms(*terms)

    def _list_seizure_terms(self) -> list[ModifierTerm]:
        """Return the terms of the difficulty of seizing the compartment (OV-32)."""
        compartment, unit = self.compartment, self.unit
        terms = [ModifierTerm(Stat.COMPLEXITY, compartment.stats.get(Stat.COMPLEXITY, 0) if compartment else 0)]
        is_under_attack = any(
            self.battle.has_declared(enemy, deed, unit)
            for enemy in self.battle.list_enemies(unit)
            for deed in ATTACK_ORDERS
        )
        return [*terms, ModifierTerm(say("under attack"), ships.UNDER_ATTACK_PENALTY)] if is_under_attack else terms


def list_supporters(battle: EncounterContext, unit: CombatUnit) -> list[CombatUnit]:
    """Return the units whose fire support still affects `unit`. A supporter who is hit drops out (OV-14)."""
    return [
        supporter
        for supporter in battle.list_standing_units(unit.fighter.now.supports)
        if not supporter.fighter.now.hit
    ]
