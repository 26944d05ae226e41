"""Parsing dice notation into a tree."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.text import say

MAX_DICE_COUNT = 100_000
MAX_BRACKET_DEPTH = 50
MAX_DIGIT_COUNT = 12
MAX_EXPRESSION_LENGTH = 2_000

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<count>[0-9]*) [dдкk] (?P<sides>[0-9]+) (?: (?P<keep>kh|kl|dh|dl) (?P<kept>[0-9]*) )?
      | (?P<number>[0-9]+)
      | (?P<sign>[-+*/()]|vs|против|przeciw)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_TYPOGRAPHY = str.maketrans("−–×", "--*")


class DicePool(NamedTuple):
    """`dice_count` dice, of which the `kept_count` highest or lowest are summed."""

    dice_count: int
    sides: int
    kept_count: int
    highest: bool = True


class OperatorChain(NamedTuple):
    """Operations of one precedence, applied from left to right."""

    first: Node
    rest: tuple[tuple[str, Node], ...]


type Node = int | DicePool | OperatorChain
type _Token = int | DicePool | str


class Expression(NamedTuple):
    """A roll, the target that it must reach if it is a check, its label, and its number of dice."""

    left: Node
    right: Node | None
    label: str
    dice_count: int


@lru_cache(maxsize=256)
def parse_expression(text: str) -> Expression:
    formula, _, label = text.partition("#")
    if len(formula) > MAX_EXPRESSION_LENGTH:
        raise InputError(say("A dice expression may have at most {most} characters.", most=MAX_EXPRESSION_LENGTH))
    tokens = _tokenize_formula(formula.translate(_TYPOGRAPHY).strip())
    dice = sum(token.dice_count for token in tokens if isinstance(token, DicePool))
    if dice > MAX_DICE_COUNT:
        raise InputError(say("One roll may have at most {most} dice.", most=MAX_DICE_COUNT))
    if "vs" not in tokens:
        return Expression(_parse_comparand(tokens), None, label.strip(), dice)
    middle = tokens.index("vs")
    return Expression(_parse_comparand(tokens[:middle]), _parse_comparand(tokens[middle + 1 :]), label.strip(), dice)


def _tokenize_formula(formula: str) -> list[_Token]:
    tokens: list[_Token] = []
    position = 0
    while position < len(formula):
        match = _TOKEN.match(formula, position)
        if not match:
            rest = formula[position:].strip()[:20]
            raise InputError(say("Cannot read “{text}” as dice. Write, for example, 3d6+2 vs 12.", text=rest))
        if match["sides"]:
            tokens.append(_parse_pool(match))
        else:
            tokens.append(_parse_number(match["number"]) if match["number"] else _normalize_operator(match["sign"]))
        position = match.end()
    return tokens


def _normalize_operator(text: str) -> str:
    return "vs" if text.isalpha() else text


def _parse_number(digits: str) -> int:
    if len(digits) > MAX_DIGIT_COUNT:
        raise InputError(say("A number in a roll may have at most {most} digits.", most=MAX_DIGIT_COUNT))
    return int(digits)


def _parse_pool(match: re.Match[str]) -> DicePool:
    count, sides = _parse_number(match["count"] or "1"), _parse_number(match["sides"])
    if not count or not sides:
        raise InputError(say("“{dice}” needs at least one die with at least one face.", dice=match[0].strip()))
    if not match["keep"]:
        return DicePool(count, sides, count)
    mode, selected_count = match["keep"].lower(), _parse_number(match["kept"] or "1")
    kept = selected_count if mode.startswith("k") else count - selected_count
    if not 1 <= kept <= count:
        raise InputError(say("“{dice}” must keep from 1 to {count} dice.", dice=match[0].strip(), count=count))
    return DicePool(count, sides, kept, highest=mode in ("kh", "dl"))


def _parse_comparand(tokens: list[_Token]) -> Node:
    match tokens:
        case [1, "-", int(sides)]:
            return DicePool(1, sides, 1) if sides else 0
    _refuse_range_in_sum(tokens)
    return _Parser(tokens).parse_formula()


def _refuse_range_in_sum(tokens: list[_Token]) -> None:
    """`1-6+2` could be a die plus two, or minus three. In `2d6+1-2` the 1 is plainly a modifier."""
    has_dice = any(isinstance(token, DicePool) for token in tokens)
    for index, (one, minus, sides) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        leads = index == 0 or tokens[index - 1] == "("
        if (one, minus) == (1, "-") and isinstance(sides, int) and (leads or not has_dice):
            meant = [*tokens[:index], DicePool(1, sides, 1), *tokens[index + 3 :]]
            raise InputError(
                say(
                    "1-{sides} is a die only when it stands alone. Write {meant}.",
                    sides=sides,
                    meant="".join(map(format_token, meant)),
                )
            )


def format_token(token: _Token) -> str:
    """Return `token` in standard notation."""
    if not isinstance(token, DicePool):
        return str(token)
    keep = f"{'kh' if token.highest else 'kl'}{token.kept_count}" if token.kept_count < token.dice_count else ""
    return f"{token.dice_count}d{token.sides}{keep}"


class _Parser:
    """Recursive descent over one side of an expression."""

    def __init__(self, tokens: list[_Token]) -> None:
        self._ahead = tokens[::-1]
        self._depth = 0

    def parse_formula(self) -> Node:
        node = self._parse_sum()
        if self._ahead:
            raise InputError(say("Unexpected “{text}” in the dice expression.", text=format_token(self._ahead[-1])))
        return node

    def _parse_sum(self) -> Node:
        return self._parse_chain(("+", "-"), self._parse_product)

    def _parse_product(self) -> Node:
        return self._parse_chain(("*", "/"), self._parse_unary)

    def _parse_chain(self, signs: tuple[str, ...], operand: Callable[[], Node]) -> Node:
        first, rest = operand(), []
        while sign := self._accept_operator(signs):
            rest.append((sign, operand()))
        return OperatorChain(first, tuple(rest)) if rest else first

    def _parse_unary(self) -> Node:
        if self._accept_operator(("+", "-")) != "-":
            return self._parse_atom()
        node = self._parse_atom()
        return -node if isinstance(node, int) else OperatorChain(0, (("-", node),))

    def _parse_atom(self) -> Node:
        if not self._ahead:
            raise InputError(say("The dice expression ends where a number or a die should stand."))
        token = self._ahead.pop()
        if not isinstance(token, str):
            return token
        if token != "(":
            raise InputError(say("Unexpected “{text}” in the dice expression.", text=token))
        self._depth += 1
        if self._depth > MAX_BRACKET_DEPTH:
            raise InputError(say("Brackets may be nested at most {most} levels deep.", most=MAX_BRACKET_DEPTH))
        node = self._parse_sum()
        if not self._accept_operator((")",)):
            raise InputError(say("A bracket in the dice expression is never closed."))
        self._depth -= 1
        return node

    def _accept_operator(self, signs: tuple[str, ...]) -> str:
        return str(self._ahead.pop()) if self._ahead and self._ahead[-1] in signs else ""
