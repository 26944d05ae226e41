"""Withdraw parsed orders whose addressee or meaning the adjacent text makes uncertain."""

from gmdesk_rules.engine.text import Message
from gmdesk_rules.games.highfleet.order_parser import steps
from gmdesk_rules.games.highfleet.order_parser.clause_splitter import (
    ORDER_KINDS,
    SEPARATOR_KINDS,
    SentenceClause,
)
from gmdesk_rules.games.highfleet.order_parser.skip_reasons import NOT_UNDERSTOOD, UNKNOWN_ADDRESSEE
from gmdesk_rules.games.highfleet.order_parser.tokens import OrderToken
from gmdesk_rules.games.highfleet.order_parser.unparsed_clauses import (
    has_own_verb,
    is_fragment,
    is_route_change,
    is_unknown_addressee,
)


def withdraw_steps(clause: SentenceClause, reason: Message) -> None:
    if clause.segment.steps:
        clause.segment.steps, clause.segment.skip_reason = [], reason


def may_be_fleet_name(clauses: list[SentenceClause], index: int) -> bool:
    """Return whether clause `index` is a one-word order that labels another order, as in "Storm: radar off"."""
    clause, *following = clauses[index : index + 2]
    labels_order = any(other.separator == "colon" and other.segment.steps for other in following)
    return labels_order and len(clause.tokens) == 1 and bool(clause.segment.steps)


def withdraw_beside_unparsed_clauses(
    clauses: list[SentenceClause], sentence: str, next_sentence: list[OrderToken]
) -> None:
    """Withdraw each order that a neighbouring clause, which orders nothing itself, may address or modify."""
    unparsed_flags = [
        not clause.segment.steps and not clause.has_kind("not", "cancel", "burner", "unburnt") for clause in clauses
    ]
    last_flight = None
    for index, clause in enumerate(clauses):
        if any(isinstance(step, steps.FlyStep) for step in clause.segment.steps):
            last_flight = clause
        if not unparsed_flags[index]:
            continue
        if last_flight and is_route_change(clause.tokens):
            withdraw_steps(last_flight, NOT_UNDERSTOOD)
        if clause.has_kind(*ORDER_KINDS, "we") or has_own_verb(clause.tokens, sentence):
            continue
        # A name in the vocative addresses the order before it, or all that follow.
        is_single_word = len(clause.tokens) == 1
        if (
            index
            and is_fragment(clause.tokens)
            and (clause.separator == "comma" or (clause.separator == "and" and is_single_word))
        ):
            withdraw_steps(clauses[index - 1], NOT_UNDERSTOOD)
        if (is_single_word or not index) and is_unknown_addressee(clause.tokens, sentence):
            for following in clauses[index + 1 :]:
                withdraw_steps(following, UNKNOWN_ADDRESSEE)
    continuation = {token.kind for token in next_sentence} - SEPARATOR_KINDS - {"filler", "fly", "we"}
    if last_flight and continuation and continuation <= {"back", "return"}:
        withdraw_steps(last_flight, NOT_UNDERSTOOD)
