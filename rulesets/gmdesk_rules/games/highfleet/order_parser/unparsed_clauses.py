"""Predicates on clauses without orders, which can change the meaning of the adjacent orders."""

from collections.abc import Sequence

from gmdesk_rules.games.highfleet.order_parser.tokens import UNKNOWN_WORD_KINDS, OrderToken, is_other_verb

_MAX_FRAGMENT_WORDS = 2


def count_unknown_words(tokens: Sequence[OrderToken]) -> int:
    return sum(token.kind in UNKNOWN_WORD_KINDS for token in tokens)


def is_fragment(tokens: Sequence[OrderToken]) -> bool:
    """Return whether a clause that orders nothing is too short to be a statement of its own, as a bare name is."""
    return 0 < count_unknown_words(tokens) <= _MAX_FRAGMENT_WORDS and not any(token.kind == "we" for token in tokens)


def has_own_verb(tokens: Sequence[OrderToken], sentence: str) -> bool:
    """Return whether a clause without orders has a verb, as "sell the tea" does. A capitalized name is not one."""
    words = [(token.start, sentence[token.start : token.end]) for token in tokens if token.kind in UNKNOWN_WORD_KINDS]
    candidates = [word for start, word in words if word.islower() or (start == 0 and len(tokens) > 1)]
    if any(is_other_verb(word, "listed") for word in candidates):
        return True
    return len(candidates) == len(words) and any(is_other_verb(word, "inflected") for word in candidates)


def is_unknown_addressee(tokens: Sequence[OrderToken], sentence: str) -> bool:
    """Return whether a clause without orders may be a name: one or two unknown words, or a capitalized last one."""
    if not tokens:
        return False
    last = tokens[-1]
    has_name = last.kind in UNKNOWN_WORD_KINDS and last.start > 0 and sentence[last.start].isupper()
    kinds = {token.kind for token in tokens}
    is_contiguous = len(sentence[tokens[0].start : last.end].split()) <= len(tokens)
    is_bare_name = is_fragment(tokens) and is_contiguous and kinds <= UNKNOWN_WORD_KINDS | {"number", "code", "ordinal"}
    is_dative = count_unknown_words(tokens) == 1 and kinds <= UNKNOWN_WORD_KINDS | {"at"}
    return has_name or is_bare_name or is_dative or kinds in ({"code"}, {"quotation"})


def is_route_change(tokens: Sequence[OrderToken]) -> bool:
    """Return whether a clause that orders nothing adds to the flight before it: "and back", "via Kish"."""
    kinds = {token.kind for token in tokens}
    is_bare_city = "city" in kinds and kinds <= {"fly", "city", "at", "until", "we"}
    return is_bare_city or bool(kinds & {"back", "via"}) or any(token.kind == "after" for token in tokens[:1])


def is_unparsed_flight(tokens: Sequence[OrderToken]) -> bool:
    """Return whether a clause that was not understood looks like a flight, which leaves the position unknown."""
    kinds = {token.kind for token in tokens}
    has_destination = bool(kinds & {"at", "until"}) and count_unknown_words(tokens) <= _MAX_FRAGMENT_WORDS
    return "missile" not in kinds and ("leg" in kinds or ("fly" in kinds and ("city" in kinds or has_destination)))


def is_unparsed_assault(tokens: Sequence[OrderToken]) -> bool:
    """Return whether a clause that was not understood looks like an assault, which leaves the city's owner unknown."""
    kinds = {token.kind for token in tokens}
    return "assault" in kinds or ({"take", "city"} <= kinds and not kinds & {"tonnes", "fuel", "number", "at"})
