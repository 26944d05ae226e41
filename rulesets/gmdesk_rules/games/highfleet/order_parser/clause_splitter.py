"""Split a sentence's tokens into clauses."""

from dataclasses import dataclass, field
from itertools import pairwise

from gmdesk_rules.engine.text import Message
from gmdesk_rules.games.highfleet.order_parser.steps import OrderStep
from gmdesk_rules.games.highfleet.order_parser.tokens import OrderToken

SEPARATOR_KINDS = {"comma", "and", "then", "but", "colon", "question"}
STRONG_SEPARATOR_KINDS = {"then", "but"}
VERB_KINDS = {"fly", "refuel", "repair", "land", "wait", "assault", "split", "send", "radar", "take", "launch"}
ORDER_KINDS = VERB_KINDS | {"leg", "burner", "contact", "frequency", "missile", "guns", "salvo"}


@dataclass
class PostSegment:
    """A part of a post's text and its steps. `fleet` is the addressee; empty means the flagship's fleet."""

    text: str
    steps: list[OrderStep] = field(default_factory=list)
    fleet: str = ""
    skip_reason: Message | None = None


@dataclass
class SentenceClause:
    """The tokens of one clause. `separator` is the kind of the strongest separator token before it."""

    separator: str
    tokens: list[OrderToken]
    segment: PostSegment = field(default_factory=lambda: PostSegment(""))

    def has_kind(self, *kinds: str) -> bool:
        return any(token.kind in kinds for token in self.tokens)

    @property
    def enables_afterburner(self) -> bool:
        return self.has_kind("burner") and (self.has_kind("radar") or not self.has_kind("off"))


def split_clauses(tokens: list[OrderToken], sentence: str) -> list[SentenceClause]:
    clauses = [SentenceClause("", [])]
    for token in tokens:
        if token.kind not in SEPARATOR_KINDS:
            clauses[-1].tokens.append(token)
        elif clauses[-1].tokens:
            clauses.append(SentenceClause(token.kind, []))
        elif token.kind in STRONG_SEPARATOR_KINDS:
            clauses[-1].separator = token.kind
    merged: list[SentenceClause] = []
    for clause in (clause for clause in clauses if clause.tokens):
        if merged and _is_same_order(merged[-1], clause):
            merged[-1].tokens += clause.tokens
        else:
            merged.append(clause)
    starts = [0, *(sentence.rfind(" ", 0, first.tokens[-1].end + 2) + 1 for first, _ in pairwise(merged))]
    for clause, start, end in zip(merged, starts, [*starts[1:], len(sentence)], strict=False):
        clause.segment = PostSegment(
            sentence[min(start, clause.tokens[0].start) : max(end, clause.tokens[-1].end)].strip(" ,;:—–-")
        )
    return merged


def _is_same_order(first: SentenceClause, second: SentenceClause) -> bool:
    """Return whether `second` only gives the parameters of the order in `first`."""
    if second.separator in STRONG_SEPARATOR_KINDS or second.has_kind("not", "cancel", "doubt"):
        return False
    kinds, first_kinds = {token.kind for token in second.tokens}, {token.kind for token in first.tokens}
    has_no_order = not kinds & ORDER_KINDS
    radio_kinds = {"send", "frequency", "cipher", "cipher_name", "quotation"}
    return bool(
        ("contact" in first_kinds and not (kinds & ORDER_KINDS) - {"wait"} and "ask" in kinds)
        or (first_kinds & {"ask"} and not first_kinds & ORDER_KINDS and "contact" in kinds)
        or (
            first_kinds & radio_kinds
            and "quotation" not in first_kinds
            and (kinds & radio_kinds or kinds <= {"at", "time"})
        )
        or (first_kinds <= {"at", "time", "nth", "city", "until"} and first_kinds & {"time", "nth"})
        or (
            "missile" in first_kinds
            and ("leg" not in first_kinds or kinds == {"leg"})
            and kinds <= {"leg", "at", "point", "hex"}
        )
        or (has_no_order and "split" in first_kinds and kinds & {"tonnes", "nth"})
        or (has_no_order and first_kinds & {"split", "repair"} and kinds <= {"ship", "all"})
        or (has_no_order and "radar" in first_kinds and kinds & {"off", "air", "ground"})
        or (has_no_order and "refuel" in first_kinds and kinds & {"tonnes", "full"})
        or (has_no_order and "wait" in first_kinds and kinds & {"duration", "time"})
    )
