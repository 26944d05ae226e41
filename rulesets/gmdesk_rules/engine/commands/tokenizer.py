"""Splitting a command's arguments into words, and quoting text as one word."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# A quote opens only at the start of a value, so O'Neil is one word. A word that ends in a comma runs on.
_TOKEN = re.compile(
    r"""(?:(?P<key>[^\W\d][\w.-]{0,80})=)?
        (?: (?: "(?P<double>(?:[^"]|"")*+)" | «(?P<angle>[^«»]*+)» | '(?P<single>[^']*+)' ) (?!\S)
          | (?P<bare> (?(key)\S*+|\S++) (?: (?<=,) \s++ (?![\w.-]+=) \S++ )*+ ) )""",
    re.VERBOSE,
)


class Token(NamedTuple):
    key: str
    text: str
    is_quoted: bool
    start: int
    end: int


def split_tokens(arguments: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(arguments):
        is_quoted = match["bare"] is None
        text = (match["double"] or "").replace('""', '"') or match["angle"] or match["single"] or match["bare"]
        yield Token(match["key"] or "", text or "", is_quoted, *match.span())


def quote_text(text: str, *, always: bool = False) -> str:
    if always or not re.fullmatch(r"""[^\s"'«=][^\s=]*(?<!,)""", text):
        return '"{}"'.format(text.replace('"', '""'))
    return text
