"""The engagements of the current turn, and the totals that forecasts report."""

from collections.abc import Iterable
from fractions import Fraction

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.hapesire.queries.empires import list_audience
from gmdesk_rules.games.hapesire.state.calendar import Engagement, SpaceCalendar


def log_engagement(
    act: Act, empire_ids: Iterable[str | None], text: Message, rule: str, severity: Severity = Severity.PLAIN
) -> None:
    """Log an event for the sides of `empire_ids`, and add it as an `Engagement` of the current slot."""
    if act.is_narrating:
        unique_ids = list(dict.fromkeys(filter(None, empire_ids)))
        act.event(text, rule, severity, audience=list_audience(act.world, unique_ids))
        slot = act.world.get_singleton(SpaceCalendar).slot
        act.world[Engagement].add(Engagement(slot=slot, text=text, empires=unique_ids))


def record_unit_losses(act: Act, name: str, unit_count: int) -> None:
    act.count(say("{name}: units lost", name=name), unit_count)


def record_civilian_deaths(act: Act, millions: Fraction) -> None:
    act.count(say("Civilians dead, M"), round(millions))
