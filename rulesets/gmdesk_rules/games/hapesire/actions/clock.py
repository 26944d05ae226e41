"""Advancing the slots of the war phase, and ending a turn (HP-02)."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.actions.revolts import roll_revolts, start_revolt
from gmdesk_rules.games.hapesire.procedures.interventions import expire_interventions
from gmdesk_rules.games.hapesire.procedures.invasion import reset_losses_if_restored
from gmdesk_rules.games.hapesire.procedures.population import cancel_pending_army
from gmdesk_rules.games.hapesire.procedures.records import log_engagement
from gmdesk_rules.games.hapesire.procedures.turn import resolve_turn_end
from gmdesk_rules.games.hapesire.rules import slots
from gmdesk_rules.games.hapesire.state.battles import SpaceBattle
from gmdesk_rules.games.hapesire.state.calendar import SLOTS_PER_TURN, SpaceCalendar
from gmdesk_rules.games.hapesire.state.forces import Armada, Army, ArmyPosture
from gmdesk_rules.games.hapesire.state.planets import Planet


class AdvanceSlot(Rolling):
    """Go on to the next slot of the war phase. After the last one, the turn ends."""

    verb = "slot"
    title = say("Next slot")
    rules = ("HP-02",)

    def apply(self, act: Act) -> None:
        expire_interventions(act)
        _require_nothing_pending(act)
        _advance_slot(act)
        calendar = act.world.get_singleton(SpaceCalendar)
        if calendar.slot:
            act.event(say("Slot {slot} begins.", slot=calendar.slot), "HP-02")


class AdvanceTurn(Rolling):
    """Let the remaining slots pass and end the turn, listing all that comes due. A revolt halts it on the way."""

    verb = "end-turn"
    title = say("End the turn")
    rules = ("HP-02", "HP-17", "HP-21", "HP-22", "HP-23")

    def apply(self, act: Act) -> None:
        expire_interventions(act)
        _require_nothing_pending(act)
        calendar, stop_count = act.world.get_singleton(SpaceCalendar), len(act.world[Stop])
        turn = calendar.turn
        while calendar.turn == turn and len(act.world[Stop]) == stop_count:
            _advance_slot(act)


def _require_nothing_pending(act: Act) -> None:
    """Require that no battle is active and that no stop of this game is undecided."""
    for battle in act.world[SpaceBattle].where(over=False):
        act.require(False, "HP-02", say("Finish this battle first: {name}.", name=battle.name))
    act.require_no_stops()


def _advance_slot(act: Act) -> None:
    world = act.world
    calendar = world.get_singleton(SpaceCalendar)
    if calendar.slot == SLOTS_PER_TURN - 1:
        resolve_turn_end(act)
    calendar.turn, calendar.slot = slots.add_slots(calendar.turn, calendar.slot, 1)
    for armada in world[Armada].where(busy=True):
        armada.busy = False
    for army in world[Army]:
        army.busy = False
        if not army.is_present:
            _advance_pending_army(act, army)
    for planet in world[Planet]:
        if planet.fallen:
            reset_losses_if_restored(world, planet)
    if not calendar.slot:
        act.event(say("Turn {turn} begins.", turn=calendar.turn), "HP-02")
        roll_revolts(act)


def _advance_pending_army(act: Act, army: Army) -> None:
    """Decrement `army.wait`. At 0 the army arrives, is raised or revolts, depending on its posture."""
    army.wait = max(army.wait - 1, 0)
    if army.wait:
        return
    if army.posture in (ArmyPosture.RAISING, ArmyPosture.PLOTTING) and not act.world[Planet][army.at].population:
        cancel_pending_army(act, army)
        return
    if army.posture is ArmyPosture.PLOTTING:
        start_revolt(act, army)
        return
    placeholders = {"name": army.name, "place": messages.format_location(act.world, army.at)}
    was_travelling = army.posture is ArmyPosture.TRAVELLING
    army.posture = ArmyPosture.READY
    text = (
        say("{name} arrives: {place}.", **placeholders)
        if was_travelling
        else say("{name} is raised: {place}.", **placeholders)
    )
    log_engagement(act, [army.empire], text, "HP-02")
