"""Adjust a sentence's flight steps to the clauses beside them."""

from itertools import pairwise

from gmdesk_rules.games.highfleet.order_parser import steps
from gmdesk_rules.games.highfleet.order_parser.clause_splitter import (
    STRONG_SEPARATOR_KINDS,
    SentenceClause,
)


def drop_redundant_destinations(clauses: list[SentenceClause]) -> None:
    """Remove a flight to a city that only names the end of adjacent legs, as in "to Kish, 3 at 2"."""
    for pair in pairwise(clauses):
        flights = [step for clause in pair for step in clause.segment.steps if isinstance(step, steps.FlyStep)]
        if (
            pair[1].separator in ("comma", "colon")
            and len(flights) == 2
            and bool(flights[0].legs) != bool(flights[1].legs)
        ):
            for clause in pair:
                clause.segment.steps = [
                    step for step in clause.segment.steps if not (isinstance(step, steps.FlyStep) and step.city)
                ]


def move_radar_before_flights(clauses: list[SentenceClause]) -> list[SentenceClause]:
    """Move a radar order before the flights that it follows: in "3 at 2, radar off" it applies to that flight."""
    ordered: list[SentenceClause] = []
    for clause in clauses:
        clause.segment.steps.sort(key=lambda step: not isinstance(step, steps.RadarStep))
        index = len(ordered)
        if clause.separator == "comma" and [type(step) for step in clause.segment.steps] == [steps.RadarStep]:
            while index and [type(step) for step in ordered[index - 1].segment.steps] == [steps.FlyStep]:
                index -= 1
                if ordered[index].separator in STRONG_SEPARATOR_KINDS:
                    break
        ordered.insert(index, clause)
    return ordered
