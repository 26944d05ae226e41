"""The events that an action writes to the log."""

from enum import StrEnum
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.state.models import Model, Row, SavedMessage
from gmdesk_rules.engine.text import deserialize_value, serialize_value


class Severity(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"
    ALERT = "alert"


def _parse_step(value: CalculationStep | Row) -> CalculationStep:
    return (
        value
        if isinstance(value, CalculationStep)
        else CalculationStep(**{name: deserialize_value(part) for name, part in value.items()})
    )


def _dump_step(step: CalculationStep) -> Row:
    """Return the fields of `step` as plain data, without those that have their default."""
    parts = step._asdict().items()
    return {
        name: serialize_value(part) for name, part in parts if part != "" or name not in CalculationStep._field_defaults
    }


SavedStep = Annotated[CalculationStep, PlainValidator(_parse_step), PlainSerializer(_dump_step)]


class Event(Model):
    """A line of the log. With an `audience` it is news for those sides, and has no calculation steps."""

    text: SavedMessage
    when: SavedMessage
    rule: str = ""
    mood: Severity = Severity.PLAIN
    figures: tuple[SavedStep, ...] = ()
    audience: tuple[str, ...] = ()
