"""Good Overlords, a forum role-playing game: sheets, projects, rituals, combat, gear and ships."""

from gmdesk_rules.engine.ruleset import Ruleset
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.overlords.state.catalogue import Material, Product, Technology
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.encounters import CombatOrder, Encounter, Fighter
from gmdesk_rules.games.overlords.state.facilities import Laboratory, RitualCircle, Tool
from gmdesk_rules.games.overlords.state.projects import FailedRitual, Production, Research
from gmdesk_rules.games.overlords.state.settings import HouseRules, PhaseCounter
from gmdesk_rules.games.overlords.state.ships import Compartment
from gmdesk_rules.games.overlords.state.stores import CommonStore, Payment, SideStore
from gmdesk_rules.games.overlords.state.units import Machine, SheetTemplate, Squad
from gmdesk_rules.games.overlords.views.panes import PANES
lazy from gmdesk_rules.games.overlords.views.report import build_report


def _format_phase(world: World) -> Message:
    return say("Phase {phase}", phase=world.get_singleton(PhaseCounter).phase)


RULESET = Ruleset(
    id="overlords",
    title=say("Good Overlords"),
    prefix="ov",
    entities=(
        HouseRules,
        PhaseCounter,
        Technology,
        Material,
        Product,
        Compartment,
        SheetTemplate,
        Tool,
        Laboratory,
        RitualCircle,
        Character,
        Squad,
        Machine,
        Encounter,
        Fighter,
        CombatOrder,
        Production,
        Research,
        FailedRitual,
        SideStore,
        CommonStore,
        Payment,
    ),
    panes=PANES,
    moment=_format_phase,
    status=_format_phase,
    report=lambda world, side: build_report(world, side),
    check_verb="check",
)
