"""Merge number tokens with their units into legs, tonnes, frequencies and durations."""

import itertools
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from gmdesk_rules.games.highfleet.order_parser.tokens import OrderToken

_SYMBOL_BY_KIND = {"number": "N", "ordinal": "O", "hex": "X", "at": "a", "hour": "h", "oclock": "c", "minute": "m"}
_SYMBOL_BY_KIND |= {
    "tonne": "t",
    "mhz": "z",
    "after": "f",
    "fly": "F",
    "flies": "F",
    "band": "b",
    "until": "u",
    "comma": ",",
}

# Patterns over the symbols of `_SYMBOL_BY_KIND`. In each, group `n` is the amount and `k` a second number.
_AMOUNT_PATTERNS = (
    ("leg", r"(?P<n>N)X?F*aF?h?(?P<k>[NO])[hc]?(?![Xtmz])"),
    ("leg", r"(?P<n>N)XF*h?(?P<k>[NO])[hc]?(?![Xtmz])"),
    ("leg", r"[aF]h?(?P<k>[NO])[hc]?[,F]*a?(?P<n>N)X(?!F*a)"),
    ("nth", r"f?(?P<n>O)X|f(?P<n2>N)X"),
    ("leg", r"XF*ah?(?P<k>[NO])[hc]?"),
    ("tonnes", r"(?P<n>N)t"),
    ("frequency", r"(?P<n>N)z|b(?P<n2>N)z?"),
    ("hours", r"(?P<n>N)a?h(?:(?P<k>N)m)?|h"),
    ("minutes", r"(?P<n>N)m"),
)


def merge_amounts(tokens: Sequence[OrderToken]) -> list[OrderToken]:
    """Return `tokens` with each number and its unit merged. A leg's value has the form `count hour`."""
    merged = list(_drop_fillers(tokens))
    for kind, pattern in _AMOUNT_PATTERNS:
        symbols = "".join(_SYMBOL_BY_KIND.get(token.kind, ".") for token in merged)
        for match in reversed(list(re.finditer(pattern, symbols))):
            numbers = {
                name[0]: merged[match.start(name)].number for name, symbol in match.groupdict().items() if symbol
            }
            matched_tokens = merged[match.start() : match.end()]
            verbs = [token for token in matched_tokens if token.kind in ("fly", "flies")]
            amount = _create_amount(kind, numbers.get("n", Fraction(1)), numbers.get("k", Fraction(0)))
            merged[match.start() : match.end()] = [
                *verbs,
                OrderToken(amount[0], matched_tokens[0].start, matched_tokens[-1].end, amount[1]),
            ]
    return merged


def _drop_fillers(tokens: Sequence[OrderToken]) -> Iterator[OrderToken]:
    """Yield the tokens that carry meaning. "Back" and "return" mean a return trip unless a destination follows."""
    kept = [token for token in tokens if token.kind != "filler"]
    for token, following in itertools.zip_longest(kept, kept[1:]):
        has_destination = following and following.kind in ("at", "until", "number", "hex", "fly", "back")
        if token.kind == "return":
            yield token._replace(kind="fly" if has_destination else "back")
        elif token.kind != "back" or not has_destination:
            yield token


def _create_amount(kind: str, first: Fraction, second: Fraction) -> tuple[str, Fraction | str]:
    if kind in ("hours", "minutes"):
        return "duration", first * 60 + second if kind == "hours" else first
    if first.denominator != 1 or second.denominator != 1:
        return "code", ""
    return kind, f"{first} {second}" if kind == "leg" else first
