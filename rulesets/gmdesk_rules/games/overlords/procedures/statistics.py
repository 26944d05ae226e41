"""The per-side loss counters of a forecast."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.messages import format_side_name


def record_casualties(act: Act, side: str | None, casualty_count: int) -> None:
    act.count(say("{side}: fallen", side=format_side_name(act.world, side)), casualty_count)


def record_lost_points(act: Act, side: str | None, points: int) -> None:
    act.count(say("{side}: hit points lost", side=format_side_name(act.world, side)), points)
