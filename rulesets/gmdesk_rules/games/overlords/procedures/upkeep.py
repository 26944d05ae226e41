"""The upkeep of a turn: burns (OV-21), strain (OV-29), wear (OV-30) and ammunition (OV-31)."""

from fractions import Fraction
from math import ceil

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.games.overlords.procedures.losses import Losses, apply_strikes, deduct_points, resolve_losses
from gmdesk_rules.games.overlords.queries.order_estimates import format_losses
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.rules import gear, scale
from gmdesk_rules.games.overlords.rules.damage import ProtectionPool, WeaponStrike
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.characters import Pool
from gmdesk_rules.games.overlords.state.gear import WEAPON_FORMS, DamageType, GearFlag, ProductForm


def report_losses(
    act: Act, unit: CombatUnit, cause: Value, losses: Losses, rule: str, attack_total: int | None = None
) -> None:
    """Log `losses` that no fighter dealt, and resolve their consequences."""
    text = say("{name}, {cause}: {losses}.", name=unit.name, cause=cause, losses=format_losses(losses))
    act.event(text, rule, Severity.BAD, audience=[unit.side])
    resolve_losses(act, unit, losses, attack_total)


def apply_burns(act: Act, unit: CombatUnit) -> None:
    burns, unit.fighter.burns = unit.fighter.burns, []
    if burns and unit.is_standing:
        act.add_step(say("Damage"), sum(burns), burns if len(burns) > 1 else "", "OV-21")
        report_losses(
            act,
            unit,
            say("burning"),
            apply_strikes(unit, [WeaponStrike("", amount, DamageType.KINETIC) for amount in burns]),
            "OV-21",
        )


def apply_armour_upkeep(act: Act, unit: CombatUnit) -> None:
    """Apply the strain and the overclocking damage of a turn in which `unit` acted."""
    if strain := unit.strain * unit.headcount:
        report_losses(act, unit, say("strain"), deduct_points(unit, {Pool.BODY: strain}), "OV-29")
    overclocked = [piece for piece in unit.armour if gear.find_overclocked_stat(piece) and not unit.combatant.throttled]
    cost = (
        ceil(sum(map(gear.compute_hit_points, overclocked)) * unit.headcount * gear.OVERCLOCK_COST)
        if overclocked
        else 0
    )
    if dents := min(cost, unit.armour_points):
        report_losses(act, unit, GearFlag.OVERCLOCK, deduct_points(unit, {ProtectionPool.ARMOUR: dents}), "OV-31")


def apply_weapon_upkeep(act: Act, unit: CombatUnit) -> None:
    used = {weapon.id: weapon for weapon in unit.weapons if weapon.id in (unit.fighter.now.used or ())}
    for weapon in used.values():
        if gear.get_uses_per_fight(weapon):
            unit.fighter.shots[weapon.id] = unit.fighter.shots.get(weapon.id, 0) + 1
        if weapon.form in WEAPON_FORMS:
            _apply_weapon_wear(act, unit, weapon)
        elif GearFlag.DISPOSABLE in weapon.flags:
            report_losses(
                act,
                unit,
                GearFlag.DISPOSABLE,
                deduct_points(unit, {Pool.BODY: unit.compute_current_points(Pool.BODY)}),
                "OV-31",
            )
        elif GearFlag.OVERCLOCK in weapon.flags:
            cost = ceil(unit.compute_max_points(Pool.BODY) * gear.OVERCLOCK_COST)
            report_losses(act, unit, GearFlag.OVERCLOCK, deduct_points(unit, {Pool.BODY: cost}), "OV-31")


def _apply_weapon_wear(act: Act, unit: CombatUnit, weapon: Product) -> None:
    max_points, combatant = gear.compute_hit_points(weapon), unit.combatant
    wear: Fraction | int = (
        gear.compute_melee_wear(weapon, scale.compute_value(unit.compute_modifier(Stat.MIGHT)))
        if weapon.form is ProductForm.MELEE
        else 0
    )
    if GearFlag.OVERCLOCK in weapon.flags:
        wear += max_points * gear.OVERCLOCK_COST
    if GearFlag.DISPOSABLE in weapon.flags or (wear and combatant.wear.get(weapon.id, 0) + wear >= max_points):
        combatant.gear = [id for id in combatant.gear if id != weapon.id]
        combatant.wear.pop(weapon.id, None)
        unit.reload_equipment()
        act.event(
            say("{name}: {weapon} is destroyed.", name=unit.name, weapon=weapon.name),
            "OV-31",
            Severity.ALERT,
            audience=[unit.side],
        )
    elif wear:
        combatant.wear[weapon.id] = combatant.wear.get(weapon.id, Fraction(0)) + wear
        remaining_points = max_points - combatant.wear[weapon.id]
        act.event(
            say(
                "{name}: {weapon} loses {wear}; {left} left.",
                name=unit.name,
                weapon=weapon.name,
                wear=wear,
                left=remaining_points,
            ),
            "OV-30",
            audience=[unit.side],
        )
