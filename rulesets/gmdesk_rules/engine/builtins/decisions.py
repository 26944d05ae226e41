"""The `decide` action, which answers a stop."""

from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.commands.registry import DispatchingAction
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.engine.state.kinds import ChoiceField, Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say


class Decide(Rolling, DispatchingAction):
    """Answer a stop, so that play can go on."""

    verb = "decide"
    title = say("Decide")
    positional = ("stop", "answer")

    stop: Annotated[str, Ref(Stop.table)] = field("Stop", "The number of the stop.")
    answer: str = field("Answer")

    @classmethod
    @field_suggestion("stop")
    def suggest_first_stop(cls, world: World) -> str | None:
        return next(iter(world[Stop].ids), None)

    @classmethod
    @field_suggestion("answer")
    def suggest_first_answer(cls, world: World, stop: str) -> str:
        return world[Stop][stop].answers[0].key

    @classmethod
    @field_choices("answer")
    def list_answers(cls, world: World, stop: str) -> ChoiceField:
        return ChoiceField({answer.key: answer.key for answer in world[Stop][stop].answers}, say("answer"))

    def apply(self, act: Act) -> None:
        stop = act.world[Stop][self.stop]
        chosen = next(answer for answer in stop.answers if answer.key == self.answer)
        act.world[Stop].remove(stop.id)
        act.add_step(say("Question"), stop.question)
        act.event(say("Decided: {answer}", answer=chosen.label), stop.rule)
        if chosen.verb:
            action_type = self._registry.find_action_type(chosen.verb, stop.game)
            action = action_type.model_validate(chosen.values)
            for ref, address in action.list_references():
                if address.partition("/")[2] not in act.world.get_table(ref.table):
                    raise RuleViolationError(
                        say("That answer needs something that has since been deleted. Pick another.")
                    )
            act.run_action(action)
