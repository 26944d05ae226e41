"""One run of a scenario on a scratch copy of the state."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling
from gmdesk_rules.engine.actions.forms import fill_form
from gmdesk_rules.engine.actions.runner import collect_changes
from gmdesk_rules.engine.builtins.decisions import Decide
from gmdesk_rules.engine.builtins.registry import get_registry
from gmdesk_rules.engine.dice.rolls import DieRoller
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.ruleset import Ruleset
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say

MAX_STEP_COUNT = 200
"""The maximum number of stops that a trial answers, and of times that it runs a clock."""


class PredictedStop(NamedTuple):
    """A stop that a trial created. Two are the same stop if their topic and entity are equal."""

    when: Message
    question: Message
    answer: Message


class Trial:
    """One run of a scenario. Each stop that it creates gets its first answer that the rules allow."""

    def __init__(self, world: World, roll_die: DieRoller, check_cancelled: Callable[[], None]) -> None:
        self.outcomes: dict[Message, Message | str] = {}
        self.counts: Counter[Message] = Counter()
        self.stops: dict[tuple[str, str], PredictedStop] = {}
        self.has_rolled = False
        self._world = world
        self._initial_stops = dict(world.tables.get(Stop.table, {}))
        self._roll_die = roll_die
        self._check_cancelled = check_cancelled
        self._last_act: Act | None = None

    @property
    def world(self) -> World:
        """The current state. It is computed on demand, so the changes of a trial's last action are never collected."""
        if self._last_act:
            self._world, self._last_act = self._last_act.world.create_fork(collect_changes(self._last_act)), None
        return self._world.create_fork()

    def run_action(self, action: Action, *, forced: bool = False) -> None:
        if isinstance(action, Rolling) and action.faces:
            raise InputError(say("A forecast rolls its own dice. Leave the faces out."))
        self._apply_action(action, forced=forced)
        self._answer_stops()

    def run_ahead(self, advance: type[Action], game: Ruleset) -> None:
        """Answer the waiting stops, then run the action `advance` until the turn of `game` ends."""
        self._initial_stops = {}
        self._answer_stops()
        first = game.turn(self.world) if game.turn else None
        for _ in range(MAX_STEP_COUNT):
            self.run_action(fill_form(advance, {}, self.world, suggesting=True).get_action())
            if not game.turn or game.turn(self.world) != first:
                return

    def _apply_action(self, action: Action, *, forced: bool = False) -> None:
        self._check_cancelled()
        act = Act(
            self.world,
            forced=forced,
            narrating=False,
            roll_die=self._roll_die,
            on_progress=lambda done, total: self._check_cancelled(),
        )
        try:
            act.run_action(get_registry(act.world.schema).bind_action(action))
        finally:
            self.has_rolled |= bool(act.faces)
        self._last_act = act
        self.outcomes |= act.outcomes
        self.counts.update(act.counts)

    def _answer_stops(self) -> None:
        for _ in range(MAX_STEP_COUNT):
            if not self._find_new_stop(self._last_act.world if self._last_act else self.world):
                return
            world = self.world
            if stop := self._find_new_stop(world):
                when = next(game for game in get_games(world).rulesets if game.id == stop.game).moment(world)
                self.stops.setdefault(
                    (stop.topic, stop.about), PredictedStop(when, stop.question, self._answer_stop(stop))
                )

    def _find_new_stop(self, world: World) -> Stop | None:
        return next((stop for stop in world[Stop] if self._initial_stops.get(stop.id) != stop.dump_row()), None)

    def _answer_stop(self, stop: Stop) -> Message:
        *earlier, last = stop.answers
        for answer in earlier:
            try:
                self._apply_action(Decide(stop=stop.id, answer=answer.key))
            except RuleViolationError:
                continue
            return answer.label
        self._apply_action(Decide(stop=stop.id, answer=last.key), forced=True)
        return last.label
