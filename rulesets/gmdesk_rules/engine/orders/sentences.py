"""A player's pasted post as sentences, with what he quoted or struck out set apart."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.orders.quotes import split_passages
from gmdesk_rules.engine.text import Message, say

MAX_POST_LENGTH = 150_000

_BULLET = re.compile(
    r"(?:^|(?<=\s))(?<! на | at | na )[0-9]{1,2}\) *(?=[^\s)])|^ *+(?:[-*•·]|[0-9]{1,2}(?:\.| [—–-]))\s+",
    re.MULTILINE,
)

QUOTATION = r'«[^«»]{0,2000}»|"[^"\n]{0,2000}"|[„“][^„“”\n]{0,2000}[”“"]'
"""Words in quotation marks. No sentence ends inside them."""

_PIECE = re.compile(rf"{QUOTATION}|\n|[.!?…]++|[^\n.!?…«\"„“]+|.", re.DOTALL)
_ABBREVIATION = re.compile(r"(?<![^\W\d])(?:[^\W\d]|час|мин|гекс|выкл|вкл|откл|напр|godz|wył|np|ok|hrs?|approx)\.$")
_NARRATOR = re.compile(r" [—–] [a-zа-яё]")
_CLOSED_QUOTATION = re.compile(r'.+[.!?…][»"”“]', re.DOTALL)


class Sentence(NamedTuple):
    """A sentence of a post. `skip_reason` is set if it cannot be an order, whatever its words."""

    text: str
    skip_reason: Message | None = None


def split_sentences(post: str) -> list[Sentence]:
    if len(post) > MAX_POST_LENGTH:
        raise InputError(say("A post may have at most {most} characters.", most=MAX_POST_LENGTH))
    running, removed = split_passages(post)
    own_sentences = [
        Sentence(sentence, reason) for text, reason in running for sentence in _split_text(_BULLET.sub("\n", text))
    ]
    return [*own_sentences, *(Sentence(text, reason) for text, reason in removed)]


def _split_text(text: str) -> Iterator[str]:
    pieces, current = _PIECE.findall(text), ""
    for piece, following in pairwise([*pieces, ""]):
        current += piece
        runs_on = bool(_ABBREVIATION.search(current[-8:])) and following.lstrip(" ")[:1].islower()
        runs_on |= current.endswith(" godz.") and following.lstrip(" ")[:1].isdigit()
        runs_on |= bool(_NARRATOR.match(following))
        ends = piece[0] in ".!?…" and following[:1].isspace() and not runs_on
        ends |= bool(_CLOSED_QUOTATION.fullmatch(piece)) and following.lstrip(" ")[:1].isupper()
        if ends or not following or piece == "\n":
            if any(map(str.isalnum, current)):
                yield " ".join(current.split())
            current = ""
