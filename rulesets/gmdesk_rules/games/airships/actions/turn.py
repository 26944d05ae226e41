"""Advancing the skirmish to its next phase."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.airships.procedures.phases import end_movement_phase, end_turn, roll_initiative
from gmdesk_rules.games.airships.queries.audiences import list_public_audience
from gmdesk_rules.games.airships.queries.vessels import (
    list_sides_in_play,
)
from gmdesk_rules.games.airships.state.skirmish import Skirmish, SkirmishPhase


class AdvancePhase(Rolling):
    """Start the next phase. Ships drift, fall and run away as movement ends; hits take effect as fire ends."""

    verb = "proceed"
    title = say("Next phase of the skirmish")
    rules = ("AS-01", "AS-11", "AS-12", "AS-13")

    def apply(self, act: Act) -> None:
        world = act.world
        skirmish, sides = world.get_singleton(Skirmish), list_sides_in_play(world)
        act.require_no_stops()
        act.require(sides, "AS-01", say("No airship is on the table. Deploy some first."))
        if skirmish.phase is SkirmishPhase.MOVEMENT:
            end_movement_phase(act)
            skirmish.phase = SkirmishPhase.FIRE
            act.event(say("The ships open fire."), "AS-01")
        else:
            end_turn(act)
            skirmish.turn += skirmish.phase is SkirmishPhase.FIRE
            skirmish.phase = SkirmishPhase.MOVEMENT
            skirmish.order = roll_initiative(act, list_sides_in_play(world))
            order = [world[Side].get_name(side) for side in skirmish.order] or say("nobody")
            act.event(
                say("A new turn. Order of movement: {sides}.", sides=order), "AS-01", audience=list_public_audience()
            )
        if len(sides) > 1 and len(remaining_sides := list_sides_in_play(world)) == 1:
            act.event(
                say("Only one side is left: {side}.", side=world[Side].get_name(remaining_sides[0])),
                "",
                Severity.ALERT,
                audience=list_public_audience(),
            )
