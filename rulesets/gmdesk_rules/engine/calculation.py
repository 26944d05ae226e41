"""What a pure rule returns besides its result: its arithmetic, and the rules that a plan breaks."""

from typing import NamedTuple

from gmdesk_rules.engine.text import Message, Value


class CalculationStep(NamedTuple):
    """One line of arithmetic: what is calculated, its value, how it was reached, and the id of the rule."""

    label: Value
    value: Value
    working: Value = ""
    rule: str = ""


class RuleViolation(NamedTuple):
    """The id of a rule that an action would break, and the reason to show."""

    rule: str
    reason: Message
