"""Parse a post's sentences: decide which clauses are unconditional orders, and find their addressees."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from gmdesk_rules.engine.text import Message
from gmdesk_rules.games.highfleet.order_parser import steps
from gmdesk_rules.games.highfleet.order_parser.amounts import merge_amounts
from gmdesk_rules.games.highfleet.order_parser.clause_splitter import (
    ORDER_KINDS,
    SEPARATOR_KINDS,
    STRONG_SEPARATOR_KINDS,
    VERB_KINDS,
    PostSegment,
    SentenceClause,
    split_clauses,
)
from gmdesk_rules.games.highfleet.order_parser.fleet_clauses import FleetClauseParser
from gmdesk_rules.games.highfleet.order_parser.flight_adjustments import (
    drop_redundant_destinations,
    move_radar_before_flights,
)
from gmdesk_rules.games.highfleet.order_parser.ship_clauses import ShipClauseParser
from gmdesk_rules.games.highfleet.order_parser.skip_reasons import (
    AFTER_UNPARSED_ASSAULT,
    AFTER_UNPARSED_FLIGHT,
    NEGATED,
    NOT_FIRM,
    NOT_UNDERSTOOD,
    UNKNOWN_ADDRESSEE,
    find_skip_reason,
)
from gmdesk_rules.games.highfleet.order_parser.tokens import NameVocabulary, OrderToken, tokenize_sentence
from gmdesk_rules.games.highfleet.order_parser.unparsed_clauses import (
    is_unknown_addressee,
    is_unparsed_assault,
    is_unparsed_flight,
)
from gmdesk_rules.games.highfleet.order_parser.withdrawals import (
    may_be_fleet_name,
    withdraw_beside_unparsed_clauses,
    withdraw_steps,
)

DETACHED_FLEET = "+"
"""The addressee that means the most recently detached fleet."""
_UNKNOWN_FLEET = "?"

_ORDER_LIKE_KINDS = ORDER_KINDS | {"number", "code", "time", "nth", "duration"}
_CITY_STEPS = (steps.LandStep, steps.RefuelStep, steps.RepairStep)
_POSITIONAL_STEPS = (
    steps.FlyStep,
    steps.LandStep,
    steps.RefuelStep,
    steps.RepairStep,
    steps.AssaultStep,
    steps.LaunchStep,
    steps.SplitStep,
)
_MAX_SENTENCE_TOKENS = 200


class PostParser:
    """Parses sentences in order, because a heading, an afterburner or a detachment affects the following ones."""

    def __init__(self, vocabulary: NameVocabulary) -> None:
        self._vocabulary = vocabulary
        self._heading_skip_reason: Message | None = None
        self._afterburner = False
        self._detached_ships: list[str] = []
        self._addressed_ship = ""
        """The id of the last addressed ship on the tactical board. The following clauses are addressed to it."""
        self._unparsed_clause: SentenceClause | None = None
        """The last order-like clause, if it was skipped."""
        self._has_other_addressee = False
        """Whether the last label, such as "Varyag:", named anything but the flagship's fleet."""
        self._unlocated_fleets: set[str] = set()
        """The addressees whose last flight was not understood."""
        self._fleets_with_unparsed_assault: set[str] = set()
        """The addressees that have not flown since an assault that was not understood."""

    def parse_sentences(self, sentences: Iterable[str]) -> Iterator[PostSegment]:
        tokenized = [
            (sentence, tokenize_sentence(sentence, self._vocabulary)) for sentence in _join_quotations(sentences)
        ]
        for (sentence, tokens), (_, following) in pairwise([*tokenized, ("", [])]):
            if len(tokens) > _MAX_SENTENCE_TOKENS:
                yield PostSegment(sentence, skip_reason=NOT_UNDERSTOOD)
                continue
            clauses = split_clauses(merge_amounts(tokens), sentence)
            self._parse_clauses(clauses, self._find_sentence_skip_reason(tokens, following))
            self._withdraw_after_label(clauses, sentence, tokens)
            withdraw_beside_unparsed_clauses(clauses, sentence, following)
            self._withdraw_after_unparsed_flight(clauses)
            self._withdraw_after_unparsed_assault(clauses)
            if sentence.endswith(":"):
                self._heading_skip_reason = next(filter(None, map(find_skip_reason, clauses)), None)
            if any(
                clause.segment.steps or (clause.has_kind("burner") and not clause.segment.skip_reason)
                for clause in clauses
            ):
                yield from (
                    clause.segment
                    for clause in move_radar_before_flights(clauses)
                    if clause.segment.steps or _has_content(clause)
                )
            elif any(map(_has_content, clauses)):
                skip_reasons = (clause.segment.skip_reason for clause in clauses if clause.has_kind(*ORDER_KINDS))
                yield PostSegment(sentence, skip_reason=next(filter(None, skip_reasons), None))

    def _find_sentence_skip_reason(self, sentence: list[OrderToken], following: list[OrderToken]) -> Message | None:
        """Return why all of `sentence` is skipped: it is a question, is cancelled, or continues a condition."""
        kinds = [token.kind for token in sentence]
        is_continuation = (
            kinds[:1] in (["and"], ["then"])
            and self._unparsed_clause
            and self._unparsed_clause.segment.skip_reason is NOT_FIRM
        )
        if "question" in kinds or is_continuation:
            return NOT_FIRM
        opening = {token.kind for token in takewhile(lambda token: token.kind not in SEPARATOR_KINDS, following)}
        return (
            NEGATED
            if "cancel" in opening and opening <= {"cancel", "it", "we", "filler"}
            else self._heading_skip_reason
        )

    def _parse_clauses(self, clauses: list[SentenceClause], skip_reason: Message | None) -> None:
        fleet = ""
        earlier = (
            self._unparsed_clause
            if self._unparsed_clause and self._unparsed_clause.has_kind("missile", "split", "ship")
            else None
        )
        self._unparsed_clause = earlier
        own_skip_reasons = [find_skip_reason(clause) for clause in clauses]
        for index, clause in enumerate(clauses):
            # A skip reason applies from the last "then" or "but" to the end of the sentence.
            skip_reason = skip_reason or next(
                filter(None, own_skip_reasons[index : index + len(_list_clause_group(clauses, index))]), None
            )
            fleet = self._take_addressee(clause, clauses[index + 1 :], fleet)
            clause.segment.fleet = self._addressed_ship or fleet
            inherited_reason, is_negated = (
                self._find_inherited_skip_reason(clause, same_sentence=self._unparsed_clause is not earlier),
                clause.has_kind("not", "cancel"),
            )
            clause.segment.skip_reason = (
                skip_reason or (NEGATED if is_negated else inherited_reason) or self._assign_steps(clause, fleet)
            )
            if clause.segment.steps and isinstance(split := clause.segment.steps[0], steps.SplitStep):
                fleet, self._detached_ships = DETACHED_FLEET, split.ships
            if clause.has_kind(*_ORDER_LIKE_KINDS) and not inherited_reason:
                self._unparsed_clause = clause if clause.segment.skip_reason else None
        self._apply_afterburner(clauses)
        drop_redundant_destinations(clauses)

    def _find_inherited_skip_reason(self, clause: SentenceClause, *, same_sentence: bool) -> Message | None:
        """Return the previous skipped order's reason if `clause` has no verb, or if that order set the time for it."""
        if not self._unparsed_clause:
            return None
        has_timing = (
            self._unparsed_clause.has_kind("time", "nth", "duration")
            and not self._unparsed_clause.has_kind("wait")
            and clause.separator != "then"
        )
        continues = not clause.has_kind(*VERB_KINDS, "we") and clause.separator != "but"
        return self._unparsed_clause.segment.skip_reason if (has_timing and same_sentence) or continues else None

    def _take_addressee(self, clause: SentenceClause, later: list[SentenceClause], fleet: str) -> str:
        """Return the addressee of `clause` and consume a ship's name. `fleet` is the previous addressee."""
        if clause.tokens and clause.tokens[0].kind == "combatant":
            self._addressed_ship = str(clause.tokens.pop(0).value)
        for token in clause.tokens:
            if token.kind == "fleet":
                self._addressed_ship = ""
                is_label = bool(later) and later[0].separator == "colon" and len(clause.tokens) == 1
                return str(token.value) if is_label or clause.has_kind("it") or not token.value else _UNKNOWN_FLEET
            if token.kind == "ship" and not clause.has_kind("split", "repair"):
                clause.tokens.remove(token)
                return DETACHED_FLEET if token.value in self._detached_ships else _UNKNOWN_FLEET
        if clause.has_kind("it", "flies") and not clause.has_kind("we"):
            if fleet or (self._detached_ships and clause.has_kind("it")):
                return fleet or DETACHED_FLEET
            return _UNKNOWN_FLEET if clause.has_kind("flies") and clause.has_kind("it", "unknown") else ""
        has_verb = fleet == DETACHED_FLEET and clause.has_kind(*VERB_KINDS - {"fly"}) and not clause.has_kind("split")
        return "" if clause.has_kind("we") or has_verb else fleet

    def _assign_steps(self, clause: SentenceClause, fleet: str) -> Message | None:
        """Parse `clause` and store its steps in its segment, or return the reason to skip it."""
        parsed_steps, is_complete = (ShipClauseParser if self._addressed_ship else FleetClauseParser)(
            clause.tokens
        ).parse_clause()
        if is_complete and parsed_steps and fleet == _UNKNOWN_FLEET:
            return UNKNOWN_ADDRESSEE
        if not is_complete or (not parsed_steps and clause.has_kind(*ORDER_KINDS - {"fly", "burner", "launch"})):
            return NOT_UNDERSTOOD if clause.has_kind(*_ORDER_LIKE_KINDS) else None
        clause.segment.steps = parsed_steps
        return None

    def _withdraw_after_label(self, clauses: list[SentenceClause], sentence: str, tokens: list[OrderToken]) -> None:
        """Withdraw the orders that would go to the flagship's fleet although a label names another addressee."""
        # A name alone on its line is a heading, with or without a colon.
        is_heading = sentence.endswith(":") or (len(tokens) <= 2 and sentence[0].isupper() and sentence[-1].isalnum())
        has_orders = is_heading or any(clause.has_kind(*ORDER_KINDS) for clause in clauses)
        for index, clause in enumerate(clauses):
            is_label = clauses[index + 1].separator == "colon" if index + 1 < len(clauses) else is_heading
            fleets = [token.value for token in clause.tokens if token.kind == "fleet"]
            names_other = clause.has_kind("stranger", "side") or is_unknown_addressee(clause.tokens, sentence)
            if may_be_fleet_name(clauses, index):
                withdraw_steps(clause, UNKNOWN_ADDRESSEE)
                names_other = True
            if fleets and (is_label or not any(fleets)):
                self._has_other_addressee = any(fleets)
            elif is_label and has_orders and not clause.segment.steps and names_other:
                self._has_other_addressee, self._addressed_ship = True, ""
            elif self._has_other_addressee and not clause.segment.fleet:
                withdraw_steps(clause, UNKNOWN_ADDRESSEE)

    def _withdraw_after_unparsed_flight(self, clauses: list[SentenceClause]) -> None:
        """Withdraw the orders whose result depends on where a flight that was not understood ends."""
        for clause in clauses:
            segment = clause.segment
            is_positional = any(isinstance(step, _POSITIONAL_STEPS) for step in segment.steps)
            if any(isinstance(step, steps.FlyStep) and step.city for step in segment.steps):
                self._unlocated_fleets.discard(segment.fleet)
            elif segment.fleet in self._unlocated_fleets and is_positional:
                withdraw_steps(clause, AFTER_UNPARSED_FLIGHT)
            elif segment.skip_reason is NOT_UNDERSTOOD and is_unparsed_flight(clause.tokens):
                self._unlocated_fleets.add(segment.fleet)

    def _withdraw_after_unparsed_assault(self, clauses: list[SentenceClause]) -> None:
        """Withdraw the city orders that follow an assault that was not understood, up to the next flight or assault."""
        for clause in clauses:
            segment = clause.segment
            if any(isinstance(step, steps.FlyStep | steps.AssaultStep) for step in segment.steps):
                self._fleets_with_unparsed_assault.discard(segment.fleet)
            elif segment.skip_reason is NOT_UNDERSTOOD and is_unparsed_assault(clause.tokens):
                self._fleets_with_unparsed_assault.add(segment.fleet)
            elif segment.fleet in self._fleets_with_unparsed_assault and any(
                isinstance(step, _CITY_STEPS) for step in segment.steps
            ):
                withdraw_steps(clause, AFTER_UNPARSED_ASSAULT)

    def _apply_afterburner(self, clauses: list[SentenceClause]) -> None:
        """Apply an afterburner to the flights up to the next "then", or to the next flights if it has none there."""
        index = 0
        while index < len(clauses):
            group = _list_clause_group(clauses, index)
            index += len(group)
            flights = [
                (clause, step) for clause in group for step in clause.segment.steps if isinstance(step, steps.FlyStep)
            ]
            switches = [
                clause for clause in group if clause.has_kind("burner", "unburnt") and not clause.segment.skip_reason
            ]
            standalone_switch = switches[0] if switches and not switches[0].segment.steps else None
            if standalone_switch and flights and group.index(standalone_switch) > group.index(flights[-1][0]):
                self._afterburner = standalone_switch.enables_afterburner
            for clause in group:
                self._afterburner = clause.enables_afterburner if clause in switches else self._afterburner
                for _, flight in (pair for pair in flights if pair[0] is clause):
                    flight.afterburner = self._afterburner
            self._afterburner = self._afterburner and not flights


def _join_quotations(sentences: Iterable[str]) -> list[str]:
    """Join a quoted radiogram text to the previous sentence if that one gives its frequency."""
    joined: list[str] = []
    for sentence in sentences:
        is_text = re.match(r'(?i)(?:(?:текст|text|treść|tekst):?\s*)?[«"„“]', sentence)
        if (
            joined
            and is_text
            and any(unit in joined[-1].lower() for unit in ("мгц", "mhz"))
            and joined[-1][-1] not in '»"”'
        ):
            joined[-1] = f"{joined[-1].rstrip('.')} {sentence}"
        else:
            joined.append(sentence)
    return joined


def _list_clause_group(clauses: list[SentenceClause], index: int) -> list[SentenceClause]:
    """Return clause `index` and the following clauses up to the next strong separator."""
    end = next(
        (end for end in range(index + 1, len(clauses)) if clauses[end].separator in STRONG_SEPARATOR_KINDS),
        len(clauses),
    )
    return clauses[index:end]


def _has_content(clause: SentenceClause) -> bool:
    """Return whether `clause`, which has no steps, contains anything that the master should read."""
    filler_kinds = {"fly", "we", "at", "all", "fleet", "it", "burner", "unburnt"}
    return bool(clause.segment.skip_reason) or any(token.kind not in filler_kinds for token in clause.tokens)
