"""The context in which an action runs: the world, the dice, and the event log."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from gmdesk_rules.engine.actions.events import Event, Severity
from gmdesk_rules.engine.calculation import CalculationStep, RuleViolation
from gmdesk_rules.engine.dice import notation, rolls
from gmdesk_rules.engine.dice.sources import derive_face
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Answer, CampaignSettings, DiceStream, Stop
from gmdesk_rules.engine.state.correspondence import ensure_correspondence
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, normalize_value, say
from gmdesk_rules.engine.views.panes import Shade, Stroke

type ProgressCallback = Callable[[int, int], None]


class RollInPreviewError(Exception):
    """Raised by the first roll of a preview, which ends there so that it reveals no dice."""


class Applicable(Protocol):
    """An action, as far as `Act` needs to know it."""

    def apply(self, act: Act) -> None: ...


class Act:
    """One run of an action."""

    def __init__(
        self,
        world: World,
        *,
        forced: bool = False,
        previewing: bool = False,
        narrating: bool = True,
        roll_die: rolls.DieRoller | None = None,
        seed: str | None = None,
        on_progress: ProgressCallback | None = None,
    ) -> None:
        """`roll_die` replaces the campaign's dice, and `seed` replaces their seed."""
        self.world = world
        self.is_narrating = narrating
        """False if nobody reads the steps or the news, as in a forecast. No rule may depend on it."""
        self.events: list[Event] = []
        self.pending_steps: list[CalculationStep] = []
        self.faces: list[int] = []
        self.overridden_violations: list[RuleViolationError] = []
        self.shades: dict[Hex, Shade] = {}
        self.strokes: list[Stroke] = []
        self.outcomes: dict[Message, Message | str] = {}
        self.counts: Counter[Message] = Counter()
        self._on_progress = on_progress
        self._forced = forced
        self._previewing = previewing
        self._roll_die = roll_die
        self._seed = seed
        self._game = world.schema.rulesets[0]

    def run_action(self, action: Applicable, *, forced: bool = False) -> None:
        """Apply `action`, possibly as part of another action. `forced` applies to it alone."""
        outer = self._game, self._forced
        self._game, self._forced = self.world.schema.find_owner(type(action)) or self._game, self._forced or forced
        action.apply(self)
        self._game, self._forced = outer

    def require(self, holds: object, rule: str, otherwise: Message) -> None:
        """Raise a forceable `RuleViolationError` with the reason `otherwise` unless `holds` is true.

        The master can force the action, so the code after the call must handle a broken rule. Raise the error directly
        for a violation that force must not override.
        """
        if holds:
            return
        violation = RuleViolationError(otherwise, rule, forceable=True)
        if not (self._forced or self._previewing):
            raise violation
        self.overridden_violations.append(violation)
        if not self._previewing:
            self.events.append(
                Event(
                    text=say("Forced: {reason}", reason=otherwise),
                    when=self._get_game_time(),
                    rule=rule,
                    mood=Severity.ALERT,
                )
            )

    def require_no_violations(self, violations: Iterable[RuleViolation]) -> None:
        """Refuse for the first of `violations`, unless the master forces the action."""
        for violation in violations:
            self.require(False, violation.rule, violation.reason)

    def require_no_stops(self) -> None:
        """Refuse while a stop of the running action's game is unanswered, unless the master forces the action."""
        for stop in self.world[Stop].where(game=self._game.id):
            reason = say("Decide stop {number} first: {question}", number=stop.id, question=stop.question)
            self.require(False, stop.rule, reason)

    def add_step(self, label: Value, value: Value, working: Value = "", rule: str = "") -> None:
        """Add a calculation step. A preview shows it, and the next event stores it."""
        if self.is_narrating:
            self.pending_steps.append(CalculationStep(label, normalize_value(value), normalize_value(working), rule))

    def add_steps(self, steps: Iterable[CalculationStep]) -> None:
        for step in steps:
            self.add_step(*step)

    def event(
        self, text: Message, rule: str = "", severity: Severity = Severity.PLAIN, *, audience: Iterable[str | None] = ()
    ) -> None:
        """Log `text` for the master, with the steps and dice since the last event, and tell it to `audience`."""
        self.events.append(
            Event(text=text, when=self._get_game_time(), rule=rule, mood=severity, figures=tuple(self.pending_steps))
        )
        self.pending_steps = []
        self.tell(audience, text, rule)

    def tell(self, sides: Iterable[str | None], text: Message, rule: str = "") -> None:
        """Put `text` into the posts of `sides`, so it must hold no secret from any. None stands for no side."""
        if self.is_narrating and (audience := tuple(dict.fromkeys(filter(None, sides)))):
            self.events.append(Event(text=text, when=self._get_game_time(), rule=rule, audience=audience))
            for reader in audience:
                ensure_correspondence(self.world, reader).news += 1

    def record_outcome(self, question: Message, result: Message | str) -> None:
        """Record `result` as the answer to `question`, for a forecast to compute its chance. The last call wins."""
        self.outcomes[question] = result

    def count(self, what: Message, number: int = 1) -> None:
        """Add `number` to the total `what`, such as a side's losses, for a forecast to compute its distribution."""
        self.counts[what] += number

    def shade_hexes(self, hexes: Iterable[Hex], shade: Shade) -> None:
        """Mark hexes on the board while the action is previewed."""
        if self._previewing:
            self.shades |= dict.fromkeys(hexes, shade)

    def draw_stroke(self, stroke: Stroke) -> None:
        """Draw a line on the plot while the action is previewed."""
        self.strokes.append(stroke)

    def report_progress(self, done: int, total: int) -> None:
        """Report that `done` of `total` units of work are complete. The callback may raise to cancel the action."""
        if self._on_progress:
            self._on_progress(done, total)

    def roll(self, dice: str, who: str, rule: str, label: Value = "") -> rolls.Roll:
        """Roll `dice` from the stream of the entity id `who` and of `rule`, and add the faces as a step."""
        if self._previewing:
            raise RollInPreviewError
        result = rolls.roll_expression(
            notation.parse_expression(dice), self._roll_die or self._create_stream_roller(f"{who}/{rule}")
        )
        self.faces += result.faces
        if self.is_narrating:
            self.add_step(label or say("Roll"), result.total, result.working)
        return result

    def create_stop(
        self,
        topic: str,
        about: Entity,
        question: Message,
        answers: Sequence[Answer],
        *,
        side: str | None = None,
        asked: Message | None = None,
        rule: str = "",
    ) -> None:
        """Create a stop for `side`, or for the master. It replaces any stop with the same `topic` and `about`."""
        self.remove_stop(topic, about)
        self.world[Stop].add(
            Stop(
                game=self._game.id,
                topic=topic,
                about=about.address,
                side=side,
                question=question,
                asked=asked,
                answers=list(answers),
                rule=rule,
            )
        )
        self.event(say("Stop: {question}", question=question), rule, Severity.ALERT)

    def remove_stop(self, topic: str, about: Entity) -> None:
        """Remove the stop with `topic` about the entity `about`, if there is one."""
        for stop in self.world[Stop].where(topic=topic, about=about.address):
            self.world[Stop].remove(stop.id)

    def _get_game_time(self) -> Message:
        return self._game.moment(self.world)

    def _create_stream_roller(self, id: str) -> rolls.DieRoller:
        seed = self._seed or self.world.get_singleton(CampaignSettings).seed
        stream = self.world[DiceStream].get(id) or self.world[DiceStream].add(DiceStream(id=id))

        def roll_die(sides: int) -> int:
            stream.drawn += 1
            return derive_face(seed, id, stream.drawn, sides)

        return roll_die
