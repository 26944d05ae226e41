"""Hapesire, the war and expansion of a forum space game: space battles, invasions and protectorates."""

from gmdesk_rules.engine.ruleset import Ruleset
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.state.battles import FireExchange, SpaceBattle
from gmdesk_rules.games.hapesire.state.calendar import Engagement, SpaceCalendar, WarSlot
from gmdesk_rules.games.hapesire.state.catalogue import (
    BuildingType,
    Civilisation,
    SpaceConstants,
    StarshipDesign,
    TroopType,
)
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Armada, Army
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation
from gmdesk_rules.games.hapesire.views.panes import PANES
lazy from gmdesk_rules.games.hapesire.views.report import build_report

RULESET = Ruleset(
    id="hapesire",
    title=say("Hapesire"),
    prefix="hp",
    entities=(
        SpaceConstants,
        SpaceCalendar,
        StarshipDesign,
        TroopType,
        BuildingType,
        Civilisation,
        Empire,
        Planet,
        Relation,
        Armada,
        Army,
        SpaceBattle,
        FireExchange,
        WarSlot,
        Engagement,
    ),
    panes=PANES,
    moment=messages.format_current_time,
    status=messages.format_status,
    report=lambda world, side: build_report(world, side),
    check_verb="test",
    turn=lambda world: world.get_singleton(SpaceCalendar).turn,
)
