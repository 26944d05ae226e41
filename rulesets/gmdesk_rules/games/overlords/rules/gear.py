"""Armour (OV-29), weapons (OV-30) and their flags (OV-31)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor

from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.rules import scale, sheet
from gmdesk_rules.games.overlords.rules.sizes import compute_size_modifier
from gmdesk_rules.games.overlords.state.abilities import Layer, Stat
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.gear import WEAPON_FORMS, GearFlag, ProductForm

MAX_MODIFIER_GAP = 10
"""The maximum amount by which a modifier of gear may exceed its user's."""
OVERCLOCK_COST = Fraction(1, 5)

_FLAG_BONUS = {GearFlag.DISPOSABLE: 6, GearFlag.SINGLE_SHOT: 4, GearFlag.LIMITED: 2}
_USES_PER_FIGHT = {GearFlag.DISPOSABLE: 1, GearFlag.SINGLE_SHOT: 1, GearFlag.LIMITED: 3}
_OVERCLOCK_BONUS = 2
_OVERCLOCKABLE_STATS = (*sheet.POWER_STAT_BY_LAYER.values(), Stat.MOBILITY, Stat.CAPACITY, Stat.WILL)
_LAYER_BY_WEAPON_FORM = {
    ProductForm.MELEE: Layer.BODY,
    ProductForm.RANGED: Layer.BODY,
    ProductForm.MAGIC: Layer.AURA,
    ProductForm.PSIONIC: Layer.PSYCHOFORM,
}
_HIT_POINT_STAT_BY_FORM: dict[ProductForm | None, Stat] = {
    ProductForm.MAGIC: Stat.STABILITY,
    ProductForm.PSIONIC: Stat.WILL,
}

REQUIRED_STATS_BY_FORM: dict[ProductForm | None, tuple[Stat, ...]] = {
    ProductForm.MELEE: (Stat.MIGHT, Stat.TOUGHNESS),
    ProductForm.RANGED: (Stat.MIGHT, Stat.MOBILITY),
    ProductForm.MAGIC: (Stat.CONDUCTIVITY,),
    ProductForm.PSIONIC: (Stat.SUPPRESSION,),
    ProductForm.ARMOUR: (Stat.TOUGHNESS,),
    ProductForm.VEHICLE: (Stat.TOUGHNESS, Stat.MOBILITY),
}
APPLICABLE_STATS_BY_FORM: dict[ProductForm | None, tuple[Stat, ...]] = {
    ProductForm.MELEE: (Stat.MIGHT, Stat.TOUGHNESS),
    ProductForm.RANGED: (Stat.MIGHT, Stat.MOBILITY, Stat.TOUGHNESS),
    ProductForm.MAGIC: (Stat.CONDUCTIVITY, Stat.CAPACITY, Stat.STABILITY),
    ProductForm.PSIONIC: (Stat.SUPPRESSION, Stat.WILL),
    ProductForm.ARMOUR: (Stat.TOUGHNESS, Stat.MOBILITY),
    ProductForm.TOOL: tuple(sheet.POWER_STAT_BY_LAYER.values()),
    ProductForm.VEHICLE: (
        Stat.TOUGHNESS,
        Stat.MOBILITY,
        *sheet.POWER_STAT_BY_LAYER.values(),
        Stat.CAPACITY,
        Stat.STABILITY,
        Stat.WILL,
    ),
}
"""The stats that have an effect in each form of gear."""


def get_power_layer(product: Product) -> Layer:
    """Return the layer whose power a weapon uses. For another product, return the layer of its highest power stat."""
    if product.form in _LAYER_BY_WEAPON_FORM:
        return _LAYER_BY_WEAPON_FORM[product.form]
    bought_layers = [candidate for candidate, stat in sheet.POWER_STAT_BY_LAYER.items() if stat in product.stats]
    return max(
        bought_layers, key=lambda candidate: product.stats[sheet.POWER_STAT_BY_LAYER[candidate]], default=Layer.BODY
    )


def get_power_stat(product: Product) -> Stat:
    return sheet.POWER_STAT_BY_LAYER[get_power_layer(product)]


def find_overclocked_stat(product: Product) -> Stat | None:
    if GearFlag.OVERCLOCK not in product.flags:
        return None
    return product.overclocked or (Stat.MOBILITY if product.form is ProductForm.ARMOUR else get_power_stat(product))


def compute_effective_modifier(product: Product, stat: Stat) -> int:
    """Return the modifier of `stat`, including the bonuses of the product's flags."""
    modifier = product.stats.get(stat, 0)
    if not product.flags:
        return modifier
    if stat is get_power_stat(product):
        modifier += max(_FLAG_BONUS.get(flag, 0) for flag in product.flags)
    return modifier + _OVERCLOCK_BONUS * (stat is find_overclocked_stat(product))


def get_uses_per_fight(product: Product) -> int | None:
    return min((_USES_PER_FIGHT[flag] for flag in product.flags if flag in _USES_PER_FIGHT), default=None)


def compute_damage(product: Product) -> int:
    return sheet.compute_scaled_value(compute_effective_modifier(product, get_power_stat(product)), product.size)


def compute_hit_points(product: Product) -> int:
    stat = _HIT_POINT_STAT_BY_FORM.get(product.form, Stat.TOUGHNESS)
    return sheet.compute_scaled_value(compute_effective_modifier(product, stat), product.size)


def compute_threshold(product: Product) -> int:
    return sheet.compute_threshold(compute_effective_modifier(product, Stat.TOUGHNESS))


def compute_mana(product: Product) -> int:
    return (
        floor(scale.compute_price(compute_effective_modifier(product, Stat.CAPACITY)) * product.size)
        if Stat.CAPACITY in product.stats
        else 0
    )


def list_bought_modifiers(product: Product) -> list[int]:
    """Return every modifier that is paid for. Flags are free."""
    return [
        *product.stats.values(),
        *(modifier for modifier in (product.rating, product.controller) if modifier is not None),
    ]


def compute_price(product: Product) -> Fraction:
    """Return the price in souls. Size multiplies everything but the controller, which is a skill."""
    unscaled_price = sum(map(scale.compute_price, list_bought_modifiers(product)), Fraction(0))
    controller_price = 0 if product.controller is None else scale.compute_price(product.controller)
    return (unscaled_price - controller_price) * product.size + controller_price


def compute_size_mismatch_penalty(pieces: Sequence[Product], user_size: Fraction) -> int:
    """Return the combat penalty for weapons, or layers of armour, whose total size differs from `user_size`."""
    if not pieces:
        return 0
    total_size = sum((piece.size for piece in pieces[1:]), pieces[0].size)
    return 0 if total_size == user_size else abs(compute_size_modifier(total_size) - compute_size_modifier(user_size))


def compute_combined_power(weapons: Sequence[Product], stat: Stat) -> int | None:
    values = [
        scale.compute_value(compute_effective_modifier(weapon, stat))
        for weapon in weapons
        if get_power_stat(weapon) is stat
    ]
    return scale.find_modifier(sum(values, Fraction(0))) if values else None


def compute_melee_wear(weapon: Product, might: Fraction) -> Fraction:
    """Return the damage that one use deals to `weapon`: the excess of the value `might` over its Toughness value."""
    return max(Fraction(0), might - scale.compute_value(compute_effective_modifier(weapon, Stat.TOUGHNESS)))


def compute_strain(armour_modifier: int, wearer_modifier: int) -> int:
    """Return the damage that one stat of powered armour deals to its wearer in a turn at full power."""
    return max(0, floor(scale.compute_value(armour_modifier) - scale.compute_value(wearer_modifier + MAX_MODIFIER_GAP)))


def can_controller_take_over(controller: int, piloting: int) -> bool:
    return controller > piloting + MAX_MODIFIER_GAP


def list_violations(product: Product) -> Iterator[RuleViolation]:
    rule = "OV-30" if product.form in WEAPON_FORMS else "OV-29" if product.form is ProductForm.ARMOUR else "OV-16"
    if missing := [stat for stat in REQUIRED_STATS_BY_FORM.get(product.form, ()) if stat not in product.stats]:
        yield RuleViolation(rule, say("{name} needs {stats}.", name=product.name, stats=missing))
    if product.form is ProductForm.TOOL and product.rating is None and not product.fittings:
        yield RuleViolation("OV-25", say("{name} needs a rating or a fitting.", name=product.name))
    use_limit_flags = [flag for flag in dict.fromkeys(product.flags) if flag in _USES_PER_FIGHT]
    if len(use_limit_flags) > 1:
        yield RuleViolation("OV-31", say("These flags exclude each other: {flags}.", flags=use_limit_flags))
    if use_limit_flags and get_power_stat(product) not in product.stats:
        yield RuleViolation("OV-31", say("{name} needs {stats}.", name=product.name, stats=get_power_stat(product)))
    stat = find_overclocked_stat(product)
    if stat and (stat not in _OVERCLOCKABLE_STATS or stat not in product.stats):
        yield RuleViolation("OV-31", say("{stat} cannot be overclocked in {name}.", stat=stat, name=product.name))
