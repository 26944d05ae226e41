"""Taking designs from the inventory, and equipping combatants with them."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_signed, say
from gmdesk_rules.games.overlords.procedures.requirements import require_alive, require_owned
from gmdesk_rules.games.overlords.procedures.stores import take_from_inventory
from gmdesk_rules.games.overlords.queries.battle import create_unit
from gmdesk_rules.games.overlords.queries.checks import format_terms
from gmdesk_rules.games.overlords.queries.order_estimates import format_strikes
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.rules import checks
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.characters import Character, CombatantEntity
from gmdesk_rules.games.overlords.state.gear import WEAPON_FORMS, ProductForm
from gmdesk_rules.games.overlords.state.limits import MAX_GEAR_PIECES
from gmdesk_rules.games.overlords.state.settings import HouseRules

CARRIED_FORMS = (*WEAPON_FORMS, ProductForm.ARMOUR, ProductForm.TOOL)


def require_design(world: World, id: str, *forms: ProductForm) -> Product:
    product = world[Product][id]
    if product.form not in forms:
        raise InputError(say("{name} must have one of these forms: {forms}.", name=product.name, forms=forms))
    return product


def take_design(act: Act, side: str | None, design: Product, count: int) -> None:
    """Take `count` of `design` from the inventory of `side`.

    Another side's design is allowed if it is in that inventory, as captured gear is.
    """
    if design.id not in get_store(act.world, side).inventory:
        require_owned(act, side, [design], "OV-24")
    take_from_inventory(act, side, design, count)


def equip_combatant(act: Act, combatant: CombatantEntity, product_id: str, combine: bool) -> None:
    piece, unit = require_design(act.world, product_id, *CARRIED_FORMS), create_unit(act.world, combatant)
    similar_gear = (
        unit.weapons if piece.form in WEAPON_FORMS else unit.armour if piece.form is ProductForm.ARMOUR else []
    )
    if len(combatant.gear) >= MAX_GEAR_PIECES:
        raise RuleViolationError(
            say("{name} may carry at most {most} pieces of gear.", name=unit.name, most=MAX_GEAR_PIECES)
        )
    if isinstance(combatant, Character):
        require_alive(act, [combatant])
    else:
        act.require(unit.is_standing, "OV-18", say("{name} is out of the fight.", name=unit.name))
    combatant.gear.append(piece.id)
    unit.reload_equipment()
    _add_gear_steps(act, unit, piece)
    duplicate_reason = say(
        "{name} already has {gear}. Stow that, or combine them.",
        name=unit.name,
        gear=[similar_piece.name for similar_piece in similar_gear],
    )
    act.require(combine or not similar_gear, "OV-30" if piece.form in WEAPON_FORMS else "OV-29", duplicate_reason)
    act.require_no_violations(unit.list_overload_violations() if piece.form in WEAPON_FORMS else ())
    take_design(act, combatant.side, piece, unit.headcount)
    act.event(
        say("{name} takes {product} ×{count}.", name=unit.name, product=piece.name, count=unit.headcount),
        "OV-30",
        audience=[unit.side],
    )


def _add_gear_steps(act: Act, unit: CombatUnit, piece: Product) -> None:
    attack = unit.build_attack()
    if piece.form in WEAPON_FORMS:
        act.add_step(
            say("Damage"), sum(strike.amount for strike in attack.strikes), format_strikes(attack.strikes), "OV-30"
        )
        act.add_step(say("Reach"), attack.reach, rule="OV-30")
    if piece.form is ProductForm.ARMOUR:
        act.add_step(
            say("Armour"),
            unit.max_armour_points,
            say("threshold {threshold}", threshold=unit.mitigation.armour_threshold),
            "OV-29",
        )
    if size_penalties := unit.list_size_penalties(
        attack.layers, None, act.world.get_singleton(HouseRules).size_penalty
    ):
        act.add_step(
            say("Combat checks"), format_signed(checks.sum_terms(size_penalties)), format_terms(size_penalties), "OV-30"
        )
    if unit.strain:
        act.add_step(say("Strain a turn"), unit.strain, rule="OV-29")
    if unit.controlling_armour:
        act.add_step(say("Run by"), unit.controlling_armour.name, rule="OV-29")
