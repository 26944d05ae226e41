"""The players' summary of a battle that was played to its end by proposals."""

from collections.abc import Iterator

from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.messages.tactical import list_public_names
from gmdesk_rules.games.highfleet.procedures.casualties import describe_fleet_loss
from gmdesk_rules.games.highfleet.procedures.tactical.battle_context import BattleContext
from gmdesk_rules.games.highfleet.state.fleets import Fleet


class BattleSummary:
    """Records the ships' condition before the turns are played, so that it can report the difference."""

    def __init__(self, context: BattleContext) -> None:
        self._context = context
        self._initial_condition = {unit: unit.vessel.condition.remaining for unit in context.board.units}
        self._fleets = {unit: context.world[Fleet][unit.vessel.ship.fleet] for unit in context.board.units}

    def report_to_players(self) -> None:
        context, units = self._context, self._initial_condition
        text = say(
            "Turns fought: {turns}. Destroyed: {lost}. Got away: {escaped}.",
            turns=context.battle.round,
            lost=list_public_names(unit for unit in units if unit.vessel.is_destroyed) or say("none"),
            escaped=list_public_names(unit for unit in units if unit.combatant.escaped) or say("none"),
        )
        context.act.tell(context.audience, text, "HF-25")
        for side in context.audience:
            for line in self._describe_own_losses(side):
                context.act.tell([side], line, "HF-25")

    def _describe_own_losses(self, side: str) -> Iterator[Message]:
        own = [unit for unit in self._initial_condition if self._context.board.is_own_ship(unit, side)]
        for unit in own:
            vessel, name = unit.vessel, unit.vessel.ship.name
            if vessel.is_destroyed:
                yield say("{ship} is destroyed.", ship=name)
            elif points := self._initial_condition[unit] - vessel.condition.remaining:
                yield say("{ship} takes {points} damage; crew {crew}.", ship=name, points=points, crew=str(vessel.crew))
        for id, fleet in {self._fleets[unit].id: self._fleets[unit] for unit in own}.items():
            if id not in self._context.world[Fleet]:
                yield describe_fleet_loss(fleet)
