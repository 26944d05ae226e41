"""High Fleet: a forum campaign of flying fleets."""

from gmdesk_rules.engine.ruleset import Ruleset
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.messages.clock import describe_current_time, describe_round_progress
from gmdesk_rules.games.highfleet.state import ENTITIES
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.views.panes import PANES
from gmdesk_rules.games.highfleet.views.tactical import PANES as TACTICAL_PANES
lazy from gmdesk_rules.games.highfleet.views.report import build_report

RULESET = Ruleset(
    id="highfleet",
    title=say("High Fleet"),
    prefix="hf",
    entities=ENTITIES,
    panes=(*PANES, *TACTICAL_PANES),
    moment=describe_current_time,
    status=describe_round_progress,
    report=lambda world, side: build_report(world, side),
    turn=lambda world: world.get_singleton(Clock).round,
)
