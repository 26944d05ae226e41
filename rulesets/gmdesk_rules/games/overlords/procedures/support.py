"""Evasion (OV-12), fire support (OV-13), artillery (OV-14), interception (OV-15) and jamming (OV-19)."""

from math import floor

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.text import format_signed, say
from gmdesk_rules.games.overlords.procedures.attacks import apply_hit, log_check, roll_order_check, use_weapons
from gmdesk_rules.games.overlords.procedures.movement import set_position
from gmdesk_rules.games.overlords.queries.order_estimates import list_blast_targets
from gmdesk_rules.games.overlords.queries.orders import OrderPlan
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.rules import checks, combat
from gmdesk_rules.games.overlords.rules.combat import FieldPosition


def resolve_evasion(act: Act, plan: OrderPlan) -> None:
    unit = plan.unit
    unit.fighter.now.evasion = act.roll(checks.CHECK_DICE, unit.id, plan.rule).total
    act.event(
        say("{name} evades: {bonus} to defence.", name=unit.name, bonus=format_signed(unit.fighter.now.evasion)),
        plan.rule,
        audience=[unit.side],
    )


def prepare_interception(act: Act, plan: OrderPlan) -> None:
    plan.targets[0].fighter.now.interceptors.append(plan.unit.id)
    act.event(
        say("{name} stands ready, {order}.", name=plan.unit.name, order=plan.description),
        plan.rule,
        audience=[plan.unit.side],
    )


def resolve_support(act: Act, plan: OrderPlan) -> bool:
    target = plan.targets[0]
    use_weapons(act, plan)
    result = roll_order_check(act, plan.build_check(target))
    if result.is_success:
        modifier = target.fighter.now.supports[plan.unit.id] = plan.compute_support_modifier(target)
        act.add_step(say("Shift"), format_signed(modifier), target.name, plan.rule)
    log_check(act, plan, result)
    return result.is_success


def resolve_jamming(act: Act, plan: OrderPlan) -> bool:
    target = plan.targets[0]
    result = roll_order_check(act, plan.build_check(target))
    log_check(act, plan, result)
    if result.is_success:
        target.fighter.jammed = True
        act.event(say("{name} is jammed.", name=target.name), plan.rule, audience=[target.side])
    return result.is_success


def resolve_bombardment(act: Act, plan: OrderPlan) -> bool:
    unit, centre = plan.unit, plan.target_position
    if unit.fighter.now.hit:
        act.event(say("{name} was hit, and the barrage fails.", name=unit.name), plan.rule, audience=[unit.side])
        return False
    use_weapons(act, plan)
    result = roll_order_check(act, plan.build_check(None))
    if not result.is_success and centre and not plan.battle.interior:
        direction = act.roll(f"1d{len(combat.COMPASS_DIRECTIONS)}", unit.id, plan.rule, say("Direction")).total
        centre = combat.compute_scatter_position(centre, -result.margin, direction)
        act.add_step(say("Lands at"), [centre.x, centre.y], say("{distance} m", distance=-result.margin), plan.rule)
    log_check(act, plan, result)
    if plan.battle.interior and not result.is_success:
        return False
    for target in list_blast_targets(plan, centre):
        if plan.battle.interior or centre is None or not _try_escape_blast(act, plan, target, centre):
            apply_hit(act, plan.battle, unit.name, target, plan.attack.strikes, result, plan.rule)
    return result.is_success


def _try_escape_blast(act: Act, plan: OrderPlan, target: CombatUnit, centre: FieldPosition) -> bool:
    radius = plan.order.radius
    if not combat.can_outrun_blast(target.mobility, radius):
        escape_distance = combat.compute_distance(centre, target.position) + floor(target.mobility)
        if not target.fighter.now.evasion or escape_distance <= radius:
            return False
        set_position(target, combat.step_towards(centre, target.position, escape_distance))
    act.event(say("{name} gets clear of the blast.", name=target.name), plan.rule, audience=[target.side])
    return True
