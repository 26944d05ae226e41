"""The `roll` action."""

from contextlib import suppress
from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.dice import notation
from gmdesk_rules.engine.dice.odds import TYPING_BUDGET, OddsBudgetError, compute_odds
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.kinds import DiceField
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.text import format_exact_chance, say


class RollDice(Rolling):
    """Roll dice: 3d6+2, 4d6kh3, 1-6, 2d6+3 vs 9. Text after # is a label."""

    verb = "roll"
    title = say("Roll dice")
    positional = ("dice",)

    dice: Annotated[str, DiceField()] = field("Dice", "The expression, and after # a label.")
    times: int = field("Times", "How many times to roll it.", default=1, ge=1, le=100)
    to: list[SideId] = field("Shown to", "Sides that see the roll. Empty: the master alone.", default_factory=list)

    def apply(self, act: Act) -> None:
        expression = notation.parse_expression(self.dice)
        if expression.dice_count * self.times > notation.MAX_DICE_COUNT:
            raise InputError(say("One roll may have at most {most} dice.", most=notation.MAX_DICE_COUNT))
        _add_odds_steps(act, expression)
        for _ in range(self.times):
            result = act.roll(self.dice, "master", "roll")
            text = say("{label}: {roll}", label=expression.label or say("Roll"), roll=result.summary)
            act.count(say("Total"), result.total)
            if result.target is not None:
                act.record_outcome(say("Roll"), say("success") if result.success else say("failure"))
            verdict = Severity.GOOD if result.success else Severity.BAD
            act.event(text, severity=Severity.PLAIN if result.target is None else verdict)
            act.tell(self.to, text)


def _add_odds_steps(act: Act, expression: notation.Expression) -> None:
    # A zero divisor that is merely possible is no reason to refuse the roll.
    with suppress(InputError):
        try:
            totals, success = compute_odds(expression, TYPING_BUDGET)
        except OddsBudgetError:
            act.add_step(say("Odds"), say("too many to count here"))
            return
        if success is not None:
            act.add_step(say("Chance"), format_exact_chance(success))
        act.add_step(
            say("Mean"),
            totals.mean,
            say("{low} to {high}", low=min(totals.weights), high=max(totals.weights)),
        )
