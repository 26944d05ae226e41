"""A tabletop airship skirmish: an open table with eight levels of sky, and ship sheets with rows of boxes."""

from gmdesk_rules.engine.ruleset import Ruleset
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.airships.messages import format_current_time, format_status
from gmdesk_rules.games.airships.state.designs import AirshipDesign, GunType
from gmdesk_rules.games.airships.state.pieces import Airship, SmallCraft
from gmdesk_rules.games.airships.state.skirmish import Skirmish, SkirmishHouseRules
from gmdesk_rules.games.airships.views.panes import SHEETS_PANE, TABLE_PANE
lazy from gmdesk_rules.games.airships.views.report import build_report

RULESET = Ruleset(
    id="airships",
    title=say("Airship skirmish"),
    prefix="as",
    entities=(SkirmishHouseRules, Skirmish, GunType, AirshipDesign, Airship, SmallCraft),
    panes=(TABLE_PANE, SHEETS_PANE),
    moment=format_current_time,
    status=format_status,
    report=lambda world, side: build_report(world, side),
    turn=lambda world: world.get_singleton(Skirmish).turn,
)
