"""Movement, and the boarding of a ship: breaching, seizing and turrets (OV-32, OV-34)."""

from math import floor

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.procedures.attacks import apply_hit, log_check, roll_order_check, use_weapons
from gmdesk_rules.games.overlords.procedures.losses import deduct_points
from gmdesk_rules.games.overlords.queries.battle import EncounterContext, create_unit
from gmdesk_rules.games.overlords.queries.checks import PlannedCheck, filter_nonzero_terms
from gmdesk_rules.games.overlords.queries.designs import build_compartment_weapon, build_strike
from gmdesk_rules.games.overlords.queries.interiors import ShipInterior
from gmdesk_rules.games.overlords.queries.order_estimates import compute_breach_damage, format_strikes
from gmdesk_rules.games.overlords.queries.orders import OrderPlan, list_defence_terms
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.rules import combat, gear, sizes
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.rules.combat import FieldPosition
from gmdesk_rules.games.overlords.state.abilities import Layer
from gmdesk_rules.games.overlords.state.characters import Pool
from gmdesk_rules.games.overlords.state.encounters import MAX_COORDINATE, CombatOrder
from gmdesk_rules.games.overlords.state.ships import CompartmentPurpose


def set_position(unit: CombatUnit, position: FieldPosition) -> None:
    unit.fighter.x, unit.fighter.y = (max(-MAX_COORDINATE, min(MAX_COORDINATE, metres)) for metres in position)


def resolve_move(act: Act, plan: OrderPlan) -> None:
    """Move the unit. In the open, it covers its Mobility value in metres, and the order persists until it arrives."""
    unit, compartment, destination = plan.unit, plan.compartment, plan.target_position
    if compartment:
        unit.fighter.compartment = compartment.id
        act.event(
            say("{name} moves to: {place}.", name=unit.name, place=compartment.name), "OV-34", audience=[unit.side]
        )
    elif destination:
        max_distance = floor(unit.mobility)
        set_position(
            unit,
            destination
            if combat.compute_distance(unit.position, destination) <= max_distance
            else combat.step_towards(unit.position, destination, max_distance),
        )
        act.event(
            say("{name} moves to: {place}.", name=unit.name, place=list(unit.position)), "OV-06", audience=[unit.side]
        )
    if compartment or unit.position == destination:
        act.world[CombatOrder].remove(unit.id)


def resolve_breach(act: Act, plan: OrderPlan) -> None:
    """Damage the target compartment. A breach needs no check."""
    interior, compartment = plan.battle.interior, plan.compartment
    if interior is None or compartment is None:
        return
    use_weapons(act, plan)
    damage = min(compute_breach_damage(plan), interior.compute_remaining_points(compartment))
    interior.ship.holes[compartment.id] = interior.ship.holes.get(compartment.id, 0) + damage
    deduct_points(create_unit(act.world, interior.ship), {Pool.BODY: damage})
    state = (
        say("wrecked")
        if not interior.compute_remaining_points(compartment)
        else say("breached")
        if interior.is_breached(compartment)
        else say("whole")
    )
    act.add_step(say("Damage"), damage, format_strikes(plan.attack.strikes), "OV-32")
    act.add_step(say("Hit points"), interior.compute_remaining_points(compartment))
    text = say("{name}, {order}: {outcome}", name=plan.unit.name, order=plan.description, outcome=state)
    act.event(text, "OV-32", audience=plan.battle.sides)
    if not interior.compute_remaining_points(compartment):
        act.world[CombatOrder].remove(plan.unit.id)


def resolve_seizure(act: Act, plan: OrderPlan) -> bool:
    interior, compartment, unit = plan.battle.interior, plan.compartment, plan.unit
    result = roll_order_check(act, plan.build_check(None))
    log_check(act, plan, result)
    if result.is_success and interior and compartment:
        text = say("{name} takes a compartment: {place}.", name=unit.name, place=compartment.name)
        act.event(text, "OV-32", Severity.ALERT, audience=[*plan.battle.sides, interior.get_holder(compartment)])
        interior.set_holder(compartment, unit.side)
        act.world[CombatOrder].remove(unit.id)
    return result.is_success


def fire_turrets(act: Act, battle: EncounterContext, interior: ShipInterior) -> None:
    """Make each armed corridor shoot at the first enemy in it."""
    for corridor in interior.blueprint.list_compartments(CompartmentPurpose.CORRIDOR):
        gun, holder = build_compartment_weapon(corridor, interior.blueprint.product), interior.get_holder(corridor)
        target = next((occupant for occupant in battle.list_occupants(corridor) if occupant.side != holder), None)
        if gun is None or target is None or not interior.compute_remaining_points(corridor):
            continue
        turret_modifier, target_modifier = (
            sizes.compute_size_modifier(gun.size),
            sizes.compute_size_modifier(target.get_layer_size(Layer.BODY)),
        )
        size_term = ModifierTerm(
            say("size (OV-03)"),
            -sizes.compute_combat_penalty(turret_modifier, target_modifier, battle.house_rules.size_penalty),
        )
        bonus = [
            ModifierTerm(gear.get_power_stat(gun), gun.stats[gear.get_power_stat(gun)]),
            *filter_nonzero_terms(size_term),
        ]
        result = roll_order_check(act, PlannedCheck(corridor, bonus, list_defence_terms(battle, target), "OV-32"))
        if result.is_success:
            apply_hit(act, battle, corridor.name, target, [build_strike(gun)], result, "OV-32")
        else:
            act.event(
                say("{name} misses {target}.", name=corridor.name, target=target.name), "OV-32", audience=battle.sides
            )
