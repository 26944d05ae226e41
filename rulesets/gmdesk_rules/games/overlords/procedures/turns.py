"""A turn of an encounter: burns, then stances, then actions by initiative, then artillery."""

from collections.abc import Callable, Iterable

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.procedures import attacks, movement, support, turns, upkeep
from gmdesk_rules.games.overlords.procedures.fate import roll_madness_check
from gmdesk_rules.games.overlords.queries import default_orders, order_validation
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.queries.characters import CharacterUnit
from gmdesk_rules.games.overlords.queries.order_estimates import list_blast_targets
from gmdesk_rules.games.overlords.queries.orders import ATTACK_ORDERS, OrderPlan
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.state.encounters import CombatOrder, OrderType, TurnState
from gmdesk_rules.games.overlords.state.limits import MAX_STRIKES_PER_TURN

_STANCE_ORDERS = (OrderType.EVADE, OrderType.INTERCEPT, OrderType.SUPPORT)
_RESOLVER_BY_ORDER_TYPE: dict[OrderType, Callable[[Act, OrderPlan], bool | None]] = {
    OrderType.DUEL: attacks.resolve_attacks,
    OrderType.SHOOT: attacks.resolve_attacks,
    OrderType.EVADE: support.resolve_evasion,
    OrderType.SUPPORT: support.resolve_support,
    OrderType.BOMBARD: support.resolve_bombardment,
    OrderType.INTERCEPT: support.prepare_interception,
    OrderType.JAM: support.resolve_jamming,
    OrderType.MOVE: movement.resolve_move,
    OrderType.BREACH: movement.resolve_breach,
    OrderType.SEIZE: movement.resolve_seizure,
}


def list_pending_units(battle: EncounterContext) -> list[CombatUnit]:
    """Return the units that have not acted yet, in the order in which they will act."""
    order_types = {unit: order.deed for unit in battle.units if (order := battle.find_order(unit))}
    pending_units = [unit for unit in order_types if unit.is_standing and not unit.fighter.now.acted]
    return sorted(
        pending_units,
        key=lambda unit: (order_types[unit] not in _STANCE_ORDERS, order_types[unit] is OrderType.BOMBARD),
    )


def begin_turn(act: Act, battle: EncounterContext) -> dict[CombatUnit, bool]:
    """Resolve the burns and the stances that precede the first attack, and return whether each stance succeeded.

    A stance that is declared later in the turn is resolved by the next call.
    """
    if not battle.encounter.begun:
        battle.encounter.begun = True
        text = say("{name}, turn {turn}.", name=battle.encounter.name, turn=battle.encounter.turn)
        act.event(text, audience=battle.sides)
        for unit in battle.units:
            upkeep.apply_burns(act, unit)
    stance_units = [
        unit
        for unit in list_pending_units(battle)
        if any(battle.has_declared(unit, stance) for stance in _STANCE_ORDERS)
    ]
    return {unit: execute_order(act, battle, unit) for unit in stance_units}


def execute_order(act: Act, battle: EncounterContext, unit: CombatUnit) -> bool:
    """Execute the order of `unit`, and return whether it succeeded. A valid order without a check always succeeds."""
    plan, fighter = OrderPlan.from_unit(battle, unit), unit.fighter
    if plan is None or plan.deed not in _RESOLVER_BY_ORDER_TYPE or fighter.now.acted or not unit.is_standing:
        return False
    fighter.now.acted = True
    if fighter.jammed:
        fighter.jammed = False
        act.event(say("{name} is jammed, and loses the action.", name=unit.name), "OV-19", audience=[unit.side])
    elif order_validation.is_target_missing(plan):
        if not fighter.now.met:
            act.event(say("{name} has no target left.", name=unit.name), plan.rule, audience=[unit.side])
    elif not plan.order.forced and (violation := next(order_validation.list_violations(plan), None)):
        act.event(
            say("{name} cannot act. {reason}", name=unit.name, reason=violation.reason),
            violation.rule,
            Severity.ALERT,
            audience=[unit.side],
        )
    else:
        attacks.roll_command_check(act, plan)
        return _RESOLVER_BY_ORDER_TYPE[plan.deed](act, plan) is not False
    return False


def refuse_excess_strikes(battle: EncounterContext, units: Iterable[CombatUnit]) -> None:
    """Refuse before any roll if the orders of `units` can bring more than `MAX_STRIKES_PER_TURN` strikes."""
    strike_count = 0
    for unit in units:
        plan = OrderPlan.from_unit(battle, unit)
        if plan is None or plan.deed not in (*ATTACK_ORDERS, OrderType.BOMBARD):
            continue
        hit_count = (
            len(list_blast_targets(plan, plan.target_position))
            if plan.deed is OrderType.BOMBARD
            else sum(map(plan.count_attacks, plan.targets))
        )
        strike_count += hit_count * max(1, len(unit.weapons))
        if strike_count > MAX_STRIKES_PER_TURN:
            reason = say(
                "A turn may have at most {most} strikes, counted as targets × attacks × weapons. Declare fewer.",
                most=MAX_STRIKES_PER_TURN,
            )
            raise RuleViolationError(reason)


def finish_turn(act: Act, battle: EncounterContext) -> None:
    refuse_excess_strikes(battle, list_pending_units(battle))
    begin_turn(act, battle)
    units = list_pending_units(battle)
    for index, unit in enumerate(units):
        act.report_progress(index, len(units))
        execute_order(act, battle, unit)
    _end_turn(act, battle)


def _end_turn(act: Act, battle: EncounterContext) -> None:
    """Fire turrets, apply upkeep and madness, and reset the turn state, which refills shields and ends stances."""
    if battle.interior:
        movement.fire_turrets(act, battle, battle.interior)
    for unit in battle.units:
        upkeep.apply_weapon_upkeep(act, unit)
        if unit.armour and unit.fighter.now.acted and unit.is_standing:
            upkeep.apply_armour_upkeep(act, unit)
        if isinstance(unit, CharacterUnit):
            roll_madness_check(act, unit.combatant)
        if unit.fighter.now.shield_lost and unit.is_standing:
            act.tell([unit.side], say("{name}: the shield refills.", name=unit.name), "OV-20")
        unit.fighter.now = TurnState()
    for unit in battle.units:
        _prune_order(battle, unit)
    battle.encounter.turn += 1
    battle.encounter.begun = False


def _prune_order(battle: EncounterContext, unit: CombatUnit) -> None:
    """Remove the fallen targets from the order of `unit`, and clear `forced`, which lasts one turn."""
    order = battle.find_order(unit)
    if order is None:
        return
    remaining_ids = [target.id for target in battle.list_standing_units(order.targets)]
    if not unit.is_standing or (order.targets and not remaining_ids):
        battle.world[CombatOrder].remove(order.id)
    elif order.forced or remaining_ids != order.targets:
        order.targets, order.forced = remaining_ids, False


def run_automatic_turn(act: Act, battle: EncounterContext) -> None:
    """Run one turn with a default order for each unit that has no executable one.

    The default orders are then removed.
    """
    orders = act.world[CombatOrder]
    pending_units = [unit for unit in battle.units if unit.is_standing and not unit.fighter.now.acted]
    idle_units = [
        unit
        for unit in pending_units
        if not ((order := battle.find_order(unit)) and default_orders.is_executable(battle, order))
    ]
    for unit in idle_units:
        orders.add(default_orders.choose_default_order(battle, unit))
    turns.finish_turn(act, battle)
    for unit in idle_units:
        orders.remove(unit.id)


def announce_result(act: Act, battle: EncounterContext) -> None:
    text = say("{name}: {result}.", name=battle.encounter.name, result=battle.result)
    act.event(text, severity=Severity.ALERT, audience=battle.sides)
