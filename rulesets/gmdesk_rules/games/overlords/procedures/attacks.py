"""Duels and shooting (OV-09 to OV-12), including interception (OV-15) and support damage (OV-13)."""

from collections.abc import Sequence

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.text import Message, format_signed, say
from gmdesk_rules.games.overlords.messages import format_check_result, format_verdict
from gmdesk_rules.games.overlords.procedures.losses import apply_strikes, deduct_points, resolve_losses
from gmdesk_rules.games.overlords.procedures.rolling import get_result_severity, roll_check
from gmdesk_rules.games.overlords.queries import order_validation
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.queries.checks import PlannedCheck, format_terms
from gmdesk_rules.games.overlords.queries.order_estimates import format_losses, format_strikes
from gmdesk_rules.games.overlords.queries.orders import OrderPlan, list_defence_terms, list_supporters
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.rules import checks
from gmdesk_rules.games.overlords.rules.checks import CheckResult, ModifierTerm
from gmdesk_rules.games.overlords.rules.damage import WeaponStrike
from gmdesk_rules.games.overlords.state.characters import Pool
from gmdesk_rules.games.overlords.state.encounters import OrderType


def roll_command_check(act: Act, plan: OrderPlan) -> None:
    """Roll the check of a squad's commander, once per turn, before the squad's first roll (OV-17)."""
    turn_state = plan.unit.fighter.now
    if turn_state.in_hand is not None or (planned_check := plan.command_check) is None:
        return
    result = roll_order_check(act, planned_check)
    turn_state.in_hand = result.is_success
    text = say(
        "{commander} commands {name}: {outcome}",
        commander=planned_check.roller.name,
        name=plan.unit.name,
        outcome=format_check_result(result),
    )
    act.event(text, "OV-17", get_result_severity(result.is_success))


def roll_order_check(act: Act, planned_check: PlannedCheck) -> CheckResult:
    act.add_steps([planned_check.build_bonus_step(), planned_check.build_difficulty_step()])
    return roll_check(act, planned_check)


def use_weapons(act: Act, plan: OrderPlan) -> None:
    """Record one use of the weapons and pay the order's mana, at most once per turn (OV-30, OV-31)."""
    fighter = plan.unit.fighter
    if fighter.now.used is not None:
        return
    fighter.now.used = [weapon.id for weapon in plan.attack.weapons if weapon.id]
    if mana_cost := plan.order.mana:
        weapon_mana = min(mana_cost, plan.weapon_mana)
        fighter.drawn += weapon_mana
        payments = [ModifierTerm(say("weapon"), weapon_mana)]
        for source in filter(None, (plan.reactor_ship, plan.unit)):
            spent_mana = sum(deduct_points(source, {Pool.MANA: mana_cost - checks.sum_terms(payments)}).values())
            payments.append(ModifierTerm(source.name, spent_mana))
            if spent_mana:
                act.tell([source.side], say("{name} spends {mana} mana.", name=source.name, mana=spent_mana), "OV-30")
        act.add_step(
            say("Mana"), checks.sum_terms(payments), format_terms([term for term in payments if term.amount]), "OV-30"
        )


def resolve_attacks(act: Act, plan: OrderPlan) -> bool:
    """Resolve every attack of a duel or a shot, and return whether any hits."""
    has_hit = False
    for target in plan.targets:
        if not (plan.order.forced or order_validation.is_in_reach(plan, target)):
            continue
        # An opposed roll on the target's initiative counts as this fighter's first attack.
        for _ in range(plan.count_attacks(target) - (target.id in plan.unit.fighter.now.met)):
            if plan.unit.is_standing and target.is_standing:
                has_hit |= _resolve_attack(act, plan, target)
    return has_hit


def _resolve_attack(act: Act, plan: OrderPlan, target: CombatUnit) -> bool:
    use_weapons(act, plan)
    result = _roll_attack(act, plan, target)
    defender = _roll_interception(act, plan, target, result.total) or target
    if defender is target and (counterattack := plan.find_counterattack(target)):
        return _resolve_opposed_duel(act, plan, counterattack, result)
    defence_terms = list_defence_terms(plan.battle, defender)
    if len(defence_terms) > 1:
        act.add_step(say("Difficulty"), checks.sum_terms(defence_terms), format_terms(defence_terms), "OV-12")
    result = result._replace(difficulty=checks.sum_terms(defence_terms))
    if result.is_success:
        _apply_attack_hit(act, plan, defender, result)
        return True
    names = {"name": plan.unit.name, "target": defender.name}
    act.event(
        say(
            "{name} misses {target}: {total} vs {difficulty}, {verdict}.",
            **names,
            total=result.total,
            difficulty=result.difficulty,
            verdict=format_verdict(result),
        ),
        plan.rule,
    )
    act.tell(plan.battle.sides, say("{name} misses {target}.", **names), plan.rule)
    return False


def _roll_attack(act: Act, plan: OrderPlan, target: CombatUnit) -> CheckResult:
    """Roll an attack. The result's difficulty is 0 until the caller replaces it."""
    bonus = plan.list_bonus_terms(target)
    act.add_step(plan.unit.name, format_signed(checks.sum_terms(bonus)), format_terms(bonus))
    return roll_check(act, PlannedCheck(plan.unit.fighter, bonus, (), plan.rule))


def _resolve_opposed_duel(act: Act, plan: OrderPlan, counterattack: OrderPlan, own_result: CheckResult) -> bool:
    """Resolve an opposed roll, and return whether `plan` hits. The loser is hit, and on a tie both are."""
    plan.unit.fighter.now.met.append(counterattack.unit.id)
    counterattack.unit.fighter.now.met.append(plan.unit.id)
    roll_command_check(act, counterattack)
    use_weapons(act, counterattack)
    other_result = _roll_attack(act, counterattack, plan.unit)
    for attacker_plan, result, defender_plan, defender_result in (
        (plan, own_result, counterattack, other_result),
        (counterattack, other_result, plan, own_result),
    ):
        if result.total >= defender_result.total:
            interceptor = (
                _roll_interception(act, attacker_plan, defender_plan.unit, result.total)
                if attacker_plan is counterattack
                else None
            )
            _apply_attack_hit(
                act, attacker_plan, interceptor or defender_plan.unit, result._replace(difficulty=defender_result.total)
            )
    return own_result.total >= other_result.total


def _roll_interception(act: Act, plan: OrderPlan, target: CombatUnit, total: int) -> CombatUnit | None:
    """Return the unit that intercepts the attack, or None.

    It is an enemy assigned to the attacker or a friend of `target`.
    """
    attacker = plan.unit
    if not (attacker.fighter.now.interceptors or target.fighter.now.interceptors):
        return None
    attack_terms = [ModifierTerm(say("attack"), total + plan.multi_target_penalty)]
    attacker_interceptors = [
        (interceptor, attack_terms)
        for interceptor in plan.battle.list_standing_units(attacker.fighter.now.interceptors)
        if interceptor.side != attacker.side
    ]
    target_interceptors = [
        (interceptor, plan.list_skill_terms())
        for interceptor in plan.battle.list_standing_units(target.fighter.now.interceptors)
        if interceptor.side == target.side
    ]
    for interceptor, difficulty in [*attacker_interceptors, *target_interceptors]:
        other_plan = OrderPlan.from_unit(plan.battle, interceptor)
        if other_plan is None or interceptor in (attacker, target):
            continue
        result = roll_order_check(
            act, PlannedCheck(interceptor.fighter, other_plan.list_bonus_terms(attacker), difficulty, "OV-15")
        )
        text = say(
            "{name} intercepts {target}: {outcome}",
            name=interceptor.name,
            target=attacker.name,
            outcome=format_check_result(result),
        )
        act.event(text, "OV-15", get_result_severity(result.is_success))
        if result.is_success:
            act.tell(
                plan.battle.sides,
                say("{name} intercepts {target}.", name=interceptor.name, target=attacker.name),
                "OV-15",
            )
            return interceptor
    return None


def _apply_attack_hit(act: Act, plan: OrderPlan, target: CombatUnit, result: CheckResult) -> None:
    strikes = [*plan.attack.strikes, *(_collect_support_strikes(plan, target) if plan.deed is OrderType.DUEL else ())]
    apply_hit(act, plan.battle, plan.unit.name, target, strikes, result, plan.rule)


def _collect_support_strikes(plan: OrderPlan, target: CombatUnit) -> list[WeaponStrike]:
    """Return the strikes of the units that cover the attacker or pin `target`. Each adds them once per turn (OV-13)."""
    covering = [supporter for supporter in list_supporters(plan.battle, plan.unit) if supporter.side == plan.unit.side]
    pinning = [supporter for supporter in list_supporters(plan.battle, target) if supporter.side != target.side]
    strikes: list[WeaponStrike] = []
    for supporter in [*covering, *pinning]:
        other_plan = OrderPlan.from_unit(plan.battle, supporter)
        if other_plan and not supporter.fighter.now.lent_damage:
            supporter.fighter.now.lent_damage = True
            strikes += [support_strike._replace(source=supporter.name) for support_strike in other_plan.attack.strikes]
    return strikes


def apply_hit(
    act: Act,
    battle: EncounterContext,
    attacker_name: str,
    target: CombatUnit,
    strikes: Sequence[WeaponStrike],
    result: CheckResult,
    rule: str,
) -> None:
    """Apply a hit to `target`.

    Every side in `battle` is told of it without the numbers, which would disclose the sheets.
    """
    target.fighter.now.hit = True
    losses = apply_strikes(target, strikes)
    act.add_step(say("Damage"), sum(weapon_strike.amount for weapon_strike in strikes), format_strikes(strikes))
    text = say(
        "{name} hits {target}: {total} vs {difficulty}, {verdict}; {losses}.",
        name=attacker_name,
        target=target.name,
        total=result.total,
        difficulty=result.difficulty,
        verdict=format_verdict(result),
        losses=format_losses(losses),
    )
    act.event(text, rule, Severity.GOOD)
    act.tell(battle.sides, say("{name} hits {target}.", name=attacker_name, target=target.name), rule)
    resolve_losses(act, target, losses, result.total)


def log_check(act: Act, plan: OrderPlan, result: CheckResult) -> None:
    """Log `result` for the master, and tell the fighter's side the verdict without the difficulty."""

    def format_entry(result_text: Message) -> Message:
        return say("{name}, {order}: {outcome}", name=plan.unit.name, order=plan.description, outcome=result_text)

    act.event(format_entry(format_check_result(result)), plan.rule, get_result_severity(result.is_success))
    act.tell([plan.unit.side], format_entry(format_verdict(result)), plan.rule)
