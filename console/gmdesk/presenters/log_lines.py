"""Events, calculation steps, orders and stops as styled lines."""

import itertools
from collections.abc import Iterator, Sequence

from gmdesk_rules.engine.actions.events import Event, Severity
from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.orders.submissions import get_submission_status
from gmdesk_rules.engine.reports.readers import get_reader_name, list_unsent_readers
from gmdesk_rules.engine.state.core import Side, Stop
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.storage.entries import Entry
from gmdesk_rules.engine.text import Value, format_value, say
from gmdesk_rules.engine.views.lines import Part, Span, TextStyle
lazy from gmdesk_rules.engine.builtins.decisions import Decide
lazy from gmdesk_rules.engine.orders.parser import OrderPreview

_SEVERITY_STYLES = {
    Severity.PLAIN: TextStyle.PLAIN,
    Severity.GOOD: TextStyle.GOOD,
    Severity.BAD: TextStyle.BAD,
    Severity.ALERT: TextStyle.WARN,
}
_MAX_LABEL_WIDTH = 24
_MAX_ORDER_STEP_COUNT = 3


def get_entry_verb(entry: Entry) -> str:
    """Return the first word of the command of `entry`, which is `force` for a forced action."""
    return entry.command.partition(" ")[0]


def format_event(event: Event, world: World) -> Span:
    if not event.audience:
        return Span(event.text, _SEVERITY_STYLES[event.mood])
    sides = [get_reader_name(world, id) for id in event.audience]
    return Span(say("→ {sides}: {text}", sides=sides, text=event.text), TextStyle.DIM)


def format_rule_tag(rule: str) -> list[Part]:
    return [Span(f"  {rule}", TextStyle.DIM)] if rule else []


def format_marks_tag(entry: Entry) -> list[Part]:
    return [Span(say("  ({marks})", marks=entry.marks), TextStyle.WARN)] if entry.marks else []


def format_steps(steps: Sequence[CalculationStep], indent: str = "") -> Iterator[list[Part]]:
    width = min(_MAX_LABEL_WIDTH, max((len(format_value(step.label)) for step in steps), default=0))
    for step in steps:
        working = [Span(f"  {format_value(step.working)}", TextStyle.DIM)] if step.working != "" else []
        label = Span(f"{indent}{format_value(step.label):{width}}  ")
        yield [label, Span(step.value, TextStyle.STRONG), *working, *format_rule_tag(step.rule)]


def format_audience_tag(readers: Sequence[str], world: World) -> list[Part]:
    return (
        [Span(f"  → {format_value([get_reader_name(world, id) for id in readers])}", TextStyle.DIM)] if readers else []
    )


def merge_echoed_events(entry: Entry) -> Iterator[tuple[int, Event, Sequence[str]]]:
    """Yield each event with its 1-based number and the sides that were told the same text.

    The event that only repeats the text to those sides is omitted.
    """
    echo_audience: Sequence[str] = ()
    for event_number, (event, next_event) in enumerate(itertools.zip_longest(entry.events, entry.events[1:]), start=1):
        if echo_audience:
            echo_audience = ()
        else:
            echo_audience = (
                next_event.audience if next_event and not event.audience and next_event.text == event.text else ()
            )
            yield event_number, event, echo_audience


def format_entry(entry: Entry, world: World, *, with_time: bool = True) -> Iterator[list[Part]]:
    """Yield each event of `entry`, followed by its calculation steps."""
    for event_number, event, audience in merge_echoed_events(entry):
        time_parts = [Span(f"{event.when}  ", TextStyle.DIM)] if with_time else []
        marks = format_marks_tag(entry) if event_number == 1 else []
        yield [
            *time_parts,
            format_event(event, world),
            *format_audience_tag(audience, world),
            *format_rule_tag(event.rule),
            *marks,
        ]
        yield from format_steps(event.figures, "    " if with_time else "  ")


def format_order_preview(preview: OrderPreview) -> Iterator[list[Part]]:
    """Yield the command parsed from a fragment of a post, with a status symbol that is readable without colour."""
    text, command, remark, is_refused = preview.order
    if not command:
        style = TextStyle.BAD if is_refused else TextStyle.WARN
        yield [Span("✗ " if is_refused else "? ", style), Span(text), Span(f"  {remark}" if remark else "", style)]
        return
    yield [
        Span("✗ ", TextStyle.BAD) if preview.problem else Span("✓ ", TextStyle.GOOD),
        Span(command, TextStyle.STRONG),
    ]
    steps = [f"{format_value(step.label)} {format_value(step.value)}" for step in preview.steps[:_MAX_ORDER_STEP_COUNT]]
    if preview.problem or steps:
        yield [
            Span(f"  {preview.problem}", TextStyle.BAD)
            if preview.problem
            else Span("  " + " · ".join(steps), TextStyle.DIM)
        ]


def format_agenda(world: World) -> Iterator[Span]:
    """Yield the pending stops, the sides whose orders are missing, and the unsent posts."""
    for stop in world[Stop]:
        yield Span(say("Waiting: {question}", question=stop.question), TextStyle.WARN)
    if missing := [
        get_reader_name(world, side)
        for side, has_submitted in get_submission_status(world).items()
        if not has_submitted
    ]:
        yield Span(say("Orders are missing from: {sides}", sides=missing))
    if unsent := [get_reader_name(world, reader) for reader in list_unsent_readers(world)]:
        yield Span(say("Posts are unsent for: {sides}", sides=unsent))


def format_stop(stop: Stop, world: World) -> Iterator[list[Part]]:
    """Yield the question of `stop`, and the command for each answer."""
    decider: Value = world[Side].get_name(stop.side) if stop.side else say("the master")
    yield [
        Span(say("Waiting for {who}: {question}", who=decider, question=stop.question), TextStyle.WARN),
        *format_rule_tag(stop.rule),
    ]
    for answer in stop.answers:
        yield [f"  {Decide.verb} {stop.id} {answer.key}  ", Span(answer.label, TextStyle.DIM)]
