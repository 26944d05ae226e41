"""Morale, and the effects of a commander's decisions on morale and reputation (HF-46, HF-47)."""

from typing import NamedTuple

from gmdesk_rules.engine.text import Choice
from gmdesk_rules.games.highfleet.state.commanders import MAX_STANDING
from gmdesk_rules.games.highfleet.state.fleets import MAX_MORALE

MORALE_CHANGE_PER_ROUND = 1
MORALE_CHANGE_PER_BATTLE = -1


class DecisionWeight(Choice):
    MODERATE = "moderate"
    RADICAL = "radical"


DECISION_POINTS = {DecisionWeight.MODERATE: 2, DecisionWeight.RADICAL: 4}


class DecisionEffect(NamedTuple):
    """The morale change of a decision, and the trait's resulting standing and strain."""

    morale_change: int
    standing: int
    strain: int


def compute_changed_morale(morale: int, change: int, max_morale: int = MAX_MORALE) -> int:
    return min(max(morale + change, 0), max_morale)


def compute_max_morale_change(standing: int) -> int:
    """Return the maximum morale change of a decision: 4 for an extreme `standing`, 2 for a moderate one."""
    return 2 * abs(standing)


def get_strain_threshold(standing: int) -> int:
    """Return the strain at which a trait moves one step from `standing`."""
    return 6 if abs(standing) == MAX_STANDING else 4


def evaluate_decision(standing: int, strain: int, direction: int, weight: DecisionWeight) -> DecisionEffect:
    """Return the effect of a decision on a trait. `direction` is +1 for its high end and -1 for its low end."""
    if not standing:
        return DecisionEffect(0, direction, 0)
    morale_change = min(DECISION_POINTS[weight], compute_max_morale_change(standing))
    if standing * direction > 0:
        return DecisionEffect(morale_change, standing, strain)
    strain += DECISION_POINTS[weight]
    if strain < get_strain_threshold(standing):
        return DecisionEffect(-morale_change, standing, strain)
    return DecisionEffect(-morale_change, standing + direction or direction, 0)
