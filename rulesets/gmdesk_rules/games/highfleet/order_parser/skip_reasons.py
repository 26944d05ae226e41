"""The reasons for which the parser skips a clause."""

from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.order_parser.clause_splitter import (
    SentenceClause,
)

NEGATED = say("negated")
NOT_UNDERSTOOD = say("not understood")
NOT_FIRM = say("not a firm order")
ABOUT_OTHERS = say("about somebody else")
UNKNOWN_ADDRESSEE = say("may be meant for another fleet")
AFTER_UNPARSED_FLIGHT = say("depends on a flight that was not understood")
AFTER_UNPARSED_ASSAULT = say("depends on an assault that was not understood")


def find_skip_reason(clause: SentenceClause) -> Message | None:
    if clause.has_kind("doubt") or (clause.has_kind("contact") and not clause.has_kind("ask")):
        return NOT_FIRM
    if {token.kind for token in clause.tokens} == {"cancel"}:
        return NEGATED
    return (
        ABOUT_OTHERS
        if clause.has_kind("stranger", "side") and not clause.has_kind("assault", "frequency", "contact")
        else None
    )
