"""Validation of a declared order. It runs when the order is declared, and again when it is resolved."""

from collections.abc import Iterator

from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.queries.interiors import ShipInterior
from gmdesk_rules.games.overlords.queries.orders import TARGETED_ORDERS, WEAPON_ORDERS, OrderPlan
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.rules import combat
from gmdesk_rules.games.overlords.state.characters import Pool
from gmdesk_rules.games.overlords.state.encounters import OrderType
from gmdesk_rules.games.overlords.state.gear import GearFitting
from gmdesk_rules.games.overlords.state.ships import Compartment


def is_target_missing(plan: OrderPlan) -> bool:
    """Return whether the order has no target, position or compartment to act on. Forcing does not override this."""
    if plan.deed in TARGETED_ORDERS:
        return not plan.targets
    if plan.deed in (OrderType.MOVE, OrderType.BOMBARD) and not plan.battle.interior:
        return plan.target_position is None
    return plan.deed not in (OrderType.EVADE, OrderType.WAIT) and plan.compartment is None


def list_violations(plan: OrderPlan) -> Iterator[RuleViolation]:
    unit = plan.unit
    if plan.deed in WEAPON_ORDERS:
        yield from _list_weapon_violations(plan)
    if plan.deed is OrderType.JAM:
        if not unit.has_fitting(GearFitting.JAMMER):
            yield RuleViolation("OV-19", say("{name} has no jammer.", name=unit.name))
        if plan.skill not in combat.RESISTING_STAT_BY_JAMMING_SKILL:
            yield RuleViolation(
                "OV-19", say("Jamming takes one of: {skills}.", skills=list(combat.RESISTING_STAT_BY_JAMMING_SKILL))
            )
    if interior := plan.battle.interior:
        yield from _list_boarding_violations(plan, interior)
    elif plan.deed is OrderType.DUEL:
        metres = min(plan.battle.compute_distance(unit, target) for target in plan.targets)
        if metres > plan.attack.reach:
            yield _build_reach_violation(plan, metres)


def _build_reach_violation(plan: OrderPlan, metres: int) -> RuleViolation:
    reason = say(
        "The target is {metres} m away, and {name} reaches {reach} m.",
        metres=metres,
        name=plan.unit.name,
        reach=plan.attack.reach,
    )
    return RuleViolation("OV-09", reason)


def is_in_reach(plan: OrderPlan, target: CombatUnit) -> bool:
    """Return whether `target`, one of the order's targets, is near enough to be attacked."""
    if interior := plan.battle.interior:
        return interior.is_adjacent(plan.unit.fighter.compartment, target.fighter.compartment)
    return plan.deed is not OrderType.DUEL or plan.battle.compute_distance(plan.unit, target) <= plan.attack.reach


def list_entry_violations(
    battle: EncounterContext, interior: ShipInterior, unit: CombatUnit, compartment: Compartment
) -> Iterator[RuleViolation]:
    """Yield the violations of `unit` entering `compartment`, whether by moving or by joining the encounter (OV-32)."""
    if interior.is_impassable(compartment):
        yield RuleViolation("OV-32", say("{name} is structure, and can only be destroyed.", name=compartment.name))
    occupied_size = unit.occupied_size + sum(
        occupant.occupied_size
        for occupant in battle.list_occupants(compartment)
        if occupant.side == unit.side and occupant.id != unit.id
    )
    if occupied_size > compartment.size:
        yield RuleViolation(
            "OV-32",
            say("{name} holds {size}, not {crowd}.", name=compartment.name, size=compartment.size, crowd=occupied_size),
        )


def _list_weapon_violations(plan: OrderPlan) -> Iterator[RuleViolation]:
    unit = plan.unit
    if unit.weapons and not plan.attack.weapons and plan.order.power is None and plan.deed is not OrderType.DUEL:
        yield RuleViolation("OV-31", say("{name} is out of ammunition.", name=unit.name))
    if plan.order.mana and not unit.fighter.now.met:
        available = plan.weapon_mana + sum(
            source.compute_current_points(Pool.MANA) for source in (plan.reactor_ship, unit) if source
        )
        if plan.order.mana > available:
            yield RuleViolation(
                "OV-30",
                say("It takes {mana} mana, and {name} has {has}.", mana=plan.order.mana, name=unit.name, has=available),
            )


def _list_boarding_violations(plan: OrderPlan, interior: ShipInterior) -> Iterator[RuleViolation]:
    unit, compartment = plan.unit, plan.compartment
    if plan.deed in TARGETED_ORDERS:
        if not any(is_in_reach(plan, target) for target in plan.targets):
            yield RuleViolation("OV-34", say("The target is in no adjacent compartment."))
        return
    if compartment is None:
        return
    is_friendly = interior.get_holder(compartment) == unit.side
    if not (is_friendly and plan.deed is OrderType.MOVE) and not interior.is_adjacent(
        unit.fighter.compartment, compartment.id
    ):
        yield RuleViolation("OV-34", say("{name} is not adjacent.", name=compartment.name))
    if plan.deed is OrderType.SEIZE and is_friendly:
        yield RuleViolation("OV-32", say("{name} is already held.", name=compartment.name))
    if plan.deed is OrderType.MOVE:
        yield from list_entry_violations(plan.battle, interior, unit, compartment)
        defenders = [
            occupant.name for occupant in plan.battle.list_occupants(compartment) if occupant.side != unit.side
        ]
        if defenders and not is_friendly and not interior.is_breached(compartment):
            yield RuleViolation(
                "OV-34", say("{name} is whole, and defended by: {names}.", name=compartment.name, names=defenders)
            )
