"""Strength as a sum of dice, so that any number of units needs only one roll."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gmdesk_rules.engine.dice import notation
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.text import say

MAX_UNIT_DICE = 50
MAX_UNIT_STRENGTH = 10_000


class DiceSum(NamedTuple):
    """A sum of dice and a `constant`. `dice` maps a number of faces to a number of dice."""

    dice: dict[int, int]
    constant: int

    def __str__(self) -> str:
        terms = [f"{count}d{faces}" for faces, count in sorted(self.dice.items(), reverse=True) if count]
        return "+".join([*terms, str(self.constant)] if self.constant or not terms else terms)

    @property
    def minimum(self) -> int:
        return sum(self.dice.values()) + self.constant

    @property
    def maximum(self) -> int:
        return sum(faces * count for faces, count in self.dice.items()) + self.constant

    @property
    def mean(self) -> Fraction:
        return Fraction(self.minimum + self.maximum, 2)


@lru_cache(maxsize=256)
def parse_dice_sum(text: str) -> DiceSum:
    expression = notation.parse_expression(text)
    node = expression.left
    terms = [("+", node.first), *node.rest] if isinstance(node, notation.OperatorChain) else [("+", node)]
    dice: Counter[int] = Counter()
    constant = 0
    for sign, term in terms:
        is_added = sign == "+" and expression.right is None
        if is_added and isinstance(term, int) and term >= 0:
            constant += term
        elif is_added and isinstance(term, notation.DicePool) and term.kept_count == term.dice_count:
            dice[term.sides] += term.dice_count
        else:
            raise InputError(say("write a sum of dice and numbers, such as 2d6+3"))
    return DiceSum(dice, constant)


def validate_strength(text: str) -> str:
    """Return one unit's Strength `text` in standard notation. Raise `ValueError` if it is invalid or too large."""
    try:
        strength = parse_dice_sum(text)
    except InputError as error:
        raise ValueError(str(error).rstrip(".")) from error
    if sum(strength.dice.values()) > MAX_UNIT_DICE or strength.maximum > MAX_UNIT_STRENGTH:
        reason = say(
            "a unit may have at most {dice} dice and {points} points", dice=MAX_UNIT_DICE, points=MAX_UNIT_STRENGTH
        )
        raise ValueError(str(reason))
    return str(strength)


def sum_strength_dice(units: Iterable[tuple[str, int]]) -> DiceSum:
    """Return the total Strength of `units`, which are pairs of one unit's Strength and a unit count."""
    dice: dict[int, int] = {}
    constant = 0
    for text, count in units:
        strength = parse_dice_sum(text)
        constant += strength.constant * count
        for faces, dice_count in strength.dice.items():
            dice[faces] = dice.get(faces, 0) + dice_count * count
    return DiceSum(dice, constant)
