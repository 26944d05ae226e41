"""The price of a sheet (OV-03 to OV-05), and its derived values (OV-06)."""

from fractions import Fraction
from functools import cache
from math import floor

from gmdesk_rules.engine.text import Choice
from gmdesk_rules.games.overlords.rules import scale
from gmdesk_rules.games.overlords.state.abilities import BRANCH_BY_ABILITY, Ability, AbilityBranch, Layer, Stat
from gmdesk_rules.games.overlords.state.characters import AbilitySheet, Character, Pool

_KG_PER_MIGHT = 10
_THROWING_PENALTY = 2
_TOUGHNESS_PER_THRESHOLD = 10

HIT_POINT_SOURCES = {
    Pool.BODY: (Stat.TOUGHNESS, Layer.BODY),
    Pool.AURA: (Stat.STABILITY, Layer.AURA),
    Pool.PSYCHOFORM: (Stat.WILL, Layer.PSYCHOFORM),
}
POWER_STAT_BY_LAYER = {Layer.BODY: Stat.MIGHT, Layer.AURA: Stat.CONDUCTIVITY, Layer.PSYCHOFORM: Stat.SUPPRESSION}


class Threat(Choice):
    POISON = "Poison"
    CURSES = "Curses"
    FEAR = "Fear"
    LIES = "Lies"
    PSIONICS = "Psionics"
    BACKLASH = "Backlash"


RESISTING_STAT_BY_THREAT = {
    Threat.POISON: Stat.TOUGHNESS,
    Threat.CURSES: Stat.STABILITY,
    Threat.FEAR: Stat.SELF_CONTROL,
    Threat.LIES: Stat.SELF_CONTROL,
    Threat.PSIONICS: Stat.WILL,
    Threat.BACKLASH: Stat.WILL,
}


def get_price_factor(character: AbilitySheet, branch: Layer | AbilityBranch) -> Fraction | int:
    """Return the price multiplier of `branch`: a layer's size, the mind's streams of thought, or 1."""
    if isinstance(branch, Layer):
        return character.get_layer_size(branch)
    return character.streams if branch is AbilityBranch.MIND else 1


def compute_ability_price(character: AbilitySheet, ability: Ability) -> Fraction:
    modifier = character.get_bought_modifier(ability)
    if modifier is None:
        return Fraction(0)
    factor = get_price_factor(character, BRANCH_BY_ABILITY[ability])
    return scale.compute_price(modifier) if factor == 1 else scale.compute_price(modifier) * factor


def compute_total_price(character: AbilitySheet) -> Fraction:
    abilities: list[Ability] = [*Stat, *character.skills]
    return sum((compute_ability_price(character, ability) for ability in abilities), Fraction(0))


def compute_ability_value(character: AbilitySheet, ability: Ability) -> Fraction:
    return scale.compute_value(character.get_modifier(ability))


def compute_scaled_value(modifier: int, size: Fraction) -> int:
    """Return the value of `modifier` times `size`, rounded down: hit points or damage."""
    value = scale.compute_value(modifier)
    return value.numerator * size.numerator // (value.denominator * size.denominator)


def compute_max_points(character: AbilitySheet, pool: Pool) -> int:
    if pool is Pool.SANITY:
        return floor(compute_ability_value(character, Stat.RESILIENCE))
    if pool is Pool.MANA:
        return floor(scale.compute_price(character.get_modifier(Stat.CAPACITY)) * character.aura_size)
    stat, layer = HIT_POINT_SOURCES[pool]
    return compute_scaled_value(character.stats.get(stat, 0), character.get_layer_size(layer))


def compute_current_points(character: Character, pool: Pool) -> int:
    return max(0, compute_max_points(character, pool) - character.lost.get(pool, 0))


def compute_damage(character: AbilitySheet, layer: Layer) -> int:
    """Return the melee bonus of the body, the magic damage of the aura, or the psionic damage of the psychoform."""
    return compute_scaled_value(character.get_modifier(POWER_STAT_BY_LAYER[layer]), character.get_layer_size(layer))


def compute_load_kg(character: AbilitySheet) -> int:
    return floor(compute_ability_value(character, Stat.MIGHT) * character.body_size * _KG_PER_MIGHT)


def compute_throw_distance(might: int) -> Fraction:
    """Return the metres that throwing adds to reach."""
    return scale.compute_value(might - _THROWING_PENALTY)


@cache
def compute_threshold(toughness: int) -> int:
    return scale.compute_value(toughness) // _TOUGHNESS_PER_THRESHOLD
