"""The expected outcome of a declared order: its exact chance and its mean damage."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.text import Message, Value, format_exact_chance, format_percent, format_signed, say
from gmdesk_rules.games.overlords.queries.orders import ATTACK_ORDERS, ROLLED_ORDERS, OrderPlan
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.rules import checks, combat, damage, ships
from gmdesk_rules.games.overlords.rules.damage import DamageMitigation, ProtectionPool, WeaponStrike
from gmdesk_rules.games.overlords.state.abilities import Skill
from gmdesk_rules.games.overlords.state.characters import Pool
from gmdesk_rules.games.overlords.state.encounters import OrderType

_MAX_LISTED_TARGETS = 6


def format_strikes(strikes: Sequence[WeaponStrike]) -> list[Message]:
    return [
        say("{source} {amount} {type}", source=strike.source, amount=strike.amount, type=strike.type)
        for strike in strikes
    ]


def format_losses(losses: Mapping[Pool | ProtectionPool, int]) -> Value:
    return [say("{pool} −{amount}", pool=pool, amount=amount) for pool, amount in losses.items()] or say("no harm")


def find_check_target(plan: OrderPlan) -> CombatUnit | None:
    """Return the unit that the order's check is against. When guarding a friend, it is the friend's first attacker."""
    target = plan.targets[0] if plan.targets and plan.deed is not OrderType.SEIZE else None
    if target and plan.deed is OrderType.INTERCEPT and target.side == plan.unit.side:
        enemies = plan.battle.list_enemies(target)
        attackers = [
            enemy for enemy in enemies if any(plan.battle.has_declared(enemy, deed, target) for deed in ATTACK_ORDERS)
        ]
        return next(iter(attackers or enemies), target)
    return target


def compute_chance(plan: OrderPlan, target: CombatUnit | None, *, is_first_attack: bool = True) -> Fraction:
    """Return the chance of success over the command checks and the opponent's dice.

    Support that is not rolled yet is ignored.
    """
    difficulties, is_opposed = _compute_difficulty_distribution(plan, target, is_first_attack)
    compute_roll_chance = checks.compute_opposed_chance if is_opposed else checks.compute_success_chance
    return sum(
        (
            bonus_chance * difficulty_chance * compute_roll_chance(bonus, difficulty)
            for bonus_chance, bonus in _compute_bonus_distribution(plan, target)
            for difficulty_chance, difficulty in difficulties
        ),
        Fraction(0),
    )


def compute_mean_damage(plan: OrderPlan, target: CombatUnit) -> Fraction:
    """Return the mean loss of hit points of any kind that the order deals to `target` in its current state."""
    losses = damage.compute_losses(plan.attack.strikes, target.mitigation)
    hits = compute_chance(plan, target) + (plan.count_attacks(target) - 1) * compute_chance(
        plan, target, is_first_attack=False
    )
    return hits * sum(amount for pool, amount in losses.items() if pool is not Pool.MANA)


def list_steps(plan: OrderPlan) -> Iterator[CalculationStep]:
    if plan.deed not in ROLLED_ORDERS:
        yield from _list_unrolled_steps(plan)
        return
    target = find_check_target(plan)
    difficulties, is_opposed = _compute_difficulty_distribution(plan, target, True)
    planned_check = plan.build_check(target)
    counterattack = plan.find_counterattack(target) if target else None
    if counterattack:
        planned_check = planned_check._replace(difficulty=counterattack.list_bonus_terms(plan.unit))
    summary = planned_check.summary
    if is_opposed:
        summary = say(
            "3d6{bonus} against 3d6{other}",
            bonus=format_signed(checks.sum_terms(planned_check.bonus)),
            other=format_signed(difficulties[0][1]),
        )
    yield CalculationStep(say("Chance"), format_exact_chance(compute_chance(plan, target)), summary, plan.rule)
    yield from _list_effect_steps(plan, target)
    if command_check := plan.command_check:
        uncommanded_bonus = format_signed(checks.sum_terms(plan.list_bonus_terms(target, False)))
        working = say(
            "{contest}; on a failure the bonus is {bonus}", contest=command_check.summary, bonus=uncommanded_bonus
        )
        yield CalculationStep(say("Command"), format_percent(command_check.chance), working, "OV-17")
    yield planned_check.build_bonus_step()
    yield planned_check.build_difficulty_step()._replace(rule="")


def _list_effect_steps(plan: OrderPlan, target: CombatUnit | None) -> Iterator[CalculationStep]:
    if target and plan.deed in ATTACK_ORDERS:
        loss_text = format_losses(damage.compute_losses(plan.attack.strikes, target.mitigation))
        working = say("attacks: {blows}; a hit: {losses}", blows=plan.count_attacks(target), losses=loss_text)
        yield CalculationStep(say("Mean damage"), compute_mean_damage(plan, target), working, "OV-21")
        for other in plan.targets[1:_MAX_LISTED_TARGETS]:
            mean = say("mean damage {damage}", damage=compute_mean_damage(plan, other))
            yield CalculationStep(other.name, format_percent(compute_chance(plan, other)), mean, "OV-10")
    if target and plan.deed is OrderType.SUPPORT:
        yield CalculationStep(say("Shift"), format_signed(plan.compute_support_modifier(target)), target.name, "OV-13")
    if plan.deed is OrderType.BOMBARD:
        affected_units = [
            unit
            for unit in list_blast_targets(plan, plan.target_position)
            if not combat.can_outrun_blast(unit.mobility, plan.order.radius) or plan.battle.interior
        ]
        yield CalculationStep(
            say("In the blast"),
            len(affected_units),
            [unit.name for unit in affected_units[:_MAX_LISTED_TARGETS]],
            "OV-14",
        )
    if plan.deed in (*ATTACK_ORDERS, OrderType.SUPPORT, OrderType.BOMBARD):
        strikes = plan.attack.strikes
        yield CalculationStep(say("Damage"), sum(strike.amount for strike in strikes), format_strikes(strikes), "OV-30")


def list_blast_targets(plan: OrderPlan, centre: combat.FieldPosition | None) -> list[CombatUnit]:
    """Return the standing units within the order's radius of `centre` or, aboard a ship, in the target compartment."""
    if compartment := plan.compartment:
        return plan.battle.list_occupants(compartment)
    standing_units = (unit for unit in plan.battle.units if unit.is_standing)
    return [
        unit
        for unit in standing_units
        if centre and combat.compute_distance(unit.position, centre) <= plan.order.radius
    ]


def compute_breach_damage(plan: OrderPlan) -> int:
    compartment = plan.compartment
    return (
        damage.compute_losses(
            plan.attack.strikes, DamageMitigation(ships.compute_threshold(compartment), is_mechanical=True)
        ).get(Pool.BODY, 0)
        if compartment
        else 0
    )


def _list_unrolled_steps(plan: OrderPlan) -> Iterator[CalculationStep]:
    if plan.deed is OrderType.EVADE:
        yield CalculationStep(
            Skill.DEFENCE,
            f"{checks.CHECK_DICE}{format_signed(plan.unit.compute_modifier(Skill.DEFENCE))}",
            rule="OV-12",
        )
    elif plan.deed is OrderType.BREACH:
        yield CalculationStep(say("Damage"), compute_breach_damage(plan), format_strikes(plan.attack.strikes), "OV-32")
    elif plan.deed is OrderType.MOVE and not plan.battle.interior and plan.target_position:
        reach = say("{distance} m a turn", distance=plan.unit.mobility)
        yield CalculationStep(
            say("Distance"), combat.compute_distance(plan.unit.position, plan.target_position), reach, "OV-06"
        )


def _compute_bonus_distribution(plan: OrderPlan, target: CombatUnit | None) -> list[tuple[Fraction, int]]:
    """Return each possible bonus of the order as a pair of its chance and its value."""
    if plan.command_check is None or plan.unit.fighter.now.in_hand is not None:
        return [(Fraction(1), checks.sum_terms(plan.list_bonus_terms(target)))]
    command_chance = plan.command_check.chance
    return [
        (command_chance, checks.sum_terms(plan.list_bonus_terms(target, True))),
        (1 - command_chance, checks.sum_terms(plan.list_bonus_terms(target, False))),
    ]


def _compute_difficulty_distribution(
    plan: OrderPlan, target: CombatUnit | None, is_first_attack: bool
) -> tuple[list[tuple[Fraction, int]], bool]:
    """Return pairs of a chance and a difficulty, and whether the opponent's dice are still to be added."""
    if target and is_first_attack and (counterattack := plan.find_counterattack(target)):
        return _compute_bonus_distribution(counterattack, plan.unit), True
    if target and plan.deed is OrderType.INTERCEPT and target in plan.targets and target.side != plan.unit.side:
        other_plan = OrderPlan.from_unit(plan.battle, target)
        if other_plan and other_plan.deed in ATTACK_ORDERS:
            return [
                (probability, bonus + other_plan.multi_target_penalty)
                for probability, bonus in _compute_bonus_distribution(other_plan, find_check_target(other_plan))
            ], True
        return [(Fraction(1), checks.sum_terms(plan.list_difficulty_terms(target)))], True
    is_evading = (
        target is not None and plan.battle.has_declared(target, OrderType.EVADE) and not target.fighter.now.acted
    )
    return [
        (Fraction(1), checks.sum_terms(plan.list_difficulty_terms(target)))
    ], is_evading and plan.deed in ATTACK_ORDERS
