"""The default order of a fighter that has none."""

from collections.abc import Iterator

from gmdesk_rules.games.overlords.queries import order_validation
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.queries.interiors import ShipInterior
from gmdesk_rules.games.overlords.queries.orders import OrderPlan
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.rules import ships
from gmdesk_rules.games.overlords.state.abilities import Skill
from gmdesk_rules.games.overlords.state.encounters import CombatOrder, OrderType
from gmdesk_rules.games.overlords.state.gear import ProductForm


def is_executable(battle: EncounterContext, order: CombatOrder) -> bool:
    plan = OrderPlan(battle, order)
    return not order_validation.is_target_missing(plan) and (
        order.forced or not any(order_validation.list_violations(plan))
    )


def choose_default_order(battle: EncounterContext, unit: CombatUnit) -> CombatOrder:
    """Return an order to attack the nearest enemy if possible, else to approach it, else to evade."""
    executable_orders = (order for order in _list_candidate_orders(battle, unit) if is_executable(battle, order))
    return next(executable_orders, None) or CombatOrder(id=unit.id, who=unit.id, deed=OrderType.EVADE)


def _list_candidate_orders(battle: EncounterContext, unit: CombatUnit) -> Iterator[CombatOrder]:
    for enemy in battle.list_enemies(unit)[:1]:
        for deed in (OrderType.SHOOT, OrderType.DUEL) if _should_shoot(unit) else (OrderType.DUEL,):
            yield CombatOrder(id=unit.id, who=unit.id, deed=deed, targets=[enemy.id])
        if battle.interior is None:
            yield CombatOrder(id=unit.id, who=unit.id, deed=OrderType.MOVE, targets=[enemy.id])
        elif compartment_id := _find_next_compartment(battle.interior, unit, enemy):
            for deed in (
                (OrderType.MOVE, OrderType.BREACH)
                if battle.interior.compute_remaining_points(battle.interior.compartments_by_id[compartment_id])
                else (OrderType.MOVE,)
            ):
                yield CombatOrder(id=unit.id, who=unit.id, deed=deed, compartment=compartment_id)


def _should_shoot(unit: CombatUnit) -> bool:
    has_ranged_weapon = any(weapon.form is not ProductForm.MELEE for weapon in unit.weapons)
    return has_ranged_weapon or unit.compute_modifier(Skill.SNIPER) > unit.compute_modifier(Skill.DUEL)


def _find_next_compartment(interior: ShipInterior, unit: CombatUnit, enemy: CombatUnit) -> str | None:
    """Return the id of the next compartment on a shortest path from `unit` to `enemy`."""
    links, goal = interior.blueprint.adjacency, enemy.fighter.compartment
    adjacent_ids = links.get(unit.fighter.compartment or "", ())
    return (
        next(
            (compartment_id for compartment_id in ships.list_reachable(goal, links) if compartment_id in adjacent_ids),
            None,
        )
        if goal in links
        else None
    )
