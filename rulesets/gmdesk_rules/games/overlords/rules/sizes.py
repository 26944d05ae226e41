"""The effect of size on checks (OV-03)."""

from fractions import Fraction
from functools import lru_cache
from math import floor

from gmdesk_rules.games.overlords.state.abilities import BRANCH_BY_ABILITY, Ability, AbilityBranch, Layer, Skill
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.settings import SizeDifficultyRule, SizePenaltyRule

_LAYER_BY_SCIENCE: dict[Layer | AbilityBranch, Layer] = {
    AbilityBranch.MAGIC: Layer.AURA,
    AbilityBranch.PSIONICS: Layer.PSYCHOFORM,
}


@lru_cache(maxsize=1000)
def compute_size_modifier(size: Fraction) -> int:
    """Return floor(10 x log10(size)), computed exactly as the highest power of ten that does not exceed size^10."""
    power = size**10
    exponent = len(str(power.numerator)) - len(str(power.denominator))
    return exponent if Fraction(10) ** exponent <= power else exponent - 1


def compute_combat_penalty(own_modifier: int, target_modifier: int, rule: SizePenaltyRule) -> int:
    """Return the penalty of a combat check, given the size modifiers of the fighter and the target."""
    return own_modifier if rule is SizePenaltyRule.ABSOLUTE else max(0, own_modifier - target_modifier)


def is_combat_ability(ability: Ability) -> bool:
    """Return whether a check of `ability` is a combat check by default."""
    return BRANCH_BY_ABILITY[ability] in (AbilityBranch.COMBAT, AbilityBranch.SUPPORT) or ability is Skill.BATTLE_MAGIC


def get_default_layer(ability: Ability) -> Layer:
    """Return the layer whose size applies to a check of `ability` by default."""
    branch = BRANCH_BY_ABILITY[ability]
    return branch if isinstance(branch, Layer) else _LAYER_BY_SCIENCE.get(branch, Layer.BODY)


def get_outer_layer(character: Character) -> Layer:
    """Return the layer that an attack on both body and aura hits first."""
    return Layer.AURA if character.aura_size > character.body_size else Layer.BODY


def compute_miniature_penalty(size: Fraction) -> int:
    """Return the difficulty added to producing an item whose `size` is below 1."""
    return max(0, -compute_size_modifier(size))


def compute_size_difficulty(size: Fraction, rule: SizeDifficultyRule) -> int:
    """Return the difficulty of controlling a ritual or a plant of `size` (OV-22, OV-26)."""
    return floor(size) if rule is SizeDifficultyRule.SIZE else compute_size_modifier(size)
