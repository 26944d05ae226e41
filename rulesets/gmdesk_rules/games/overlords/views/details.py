"""Lines that the details of several panes share."""

from collections.abc import Iterable, Iterator, Sequence

from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.text import Value
from gmdesk_rules.engine.views.details import EMPTY_MARK, DetailLayout, create_dim_span
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle
from gmdesk_rules.games.overlords.state.characters import Character

LABEL_WIDTH = 14
DETAIL_LAYOUT = DetailLayout(LABEL_WIDTH)


def format_optional(number: int | None) -> Value:
    return EMPTY_MARK if number is None else number


def format_names(entities: Sequence[Entity | None]) -> Value:
    return [
        entity.marked_name if isinstance(entity, Character) else entity.display_name for entity in entities if entity
    ] or EMPTY_MARK


def list_step_lines(steps: Iterable[CalculationStep]) -> Iterator[Line]:
    """Yield each step with its working on the next line, because a detail is too narrow for both."""
    for step in steps:
        yield [Span(step.label, width=LABEL_WIDTH - 1), " ", Span(step.value, TextStyle.STRONG)]
        if step.working:
            yield [" ", create_dim_span(step.working)]
