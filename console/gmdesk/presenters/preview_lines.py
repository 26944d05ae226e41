"""An action's preview as styled lines."""

from collections.abc import Iterator

from gmdesk.presenters.error_lines import format_error
from gmdesk.presenters.log_lines import format_event, format_rule_tag, format_steps
from gmdesk_rules.engine.actions.runner import Preview
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle


def format_preview(preview: Preview, world: World) -> Iterator[Line]:
    """Yield the error and the rule violations of `preview`, then its events with their calculation steps."""
    if preview.error:
        yield format_error(preview.error)
    for violation in preview.violations:
        yield Span(f"! {violation}", TextStyle.WARN)
    for event in [event for event in preview.events if not event.audience] or preview.events:
        yield from format_steps(event.figures)
        if not preview.error:
            yield [Span("⇒ ", TextStyle.CYAN), format_event(event, world), *format_rule_tag(event.rule)]
    yield from format_steps(preview.steps)
