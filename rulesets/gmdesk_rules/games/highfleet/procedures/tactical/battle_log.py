"""The battle log, which merges one ship's consecutive actions, or repeated events, into one line."""

from collections.abc import Sequence

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.messages.tactical import add_repeat_count


class BattleLog:
    """Logs the events that both camps see. The master gets the calculation steps, and `audience` only the text."""

    def __init__(self, act: Act, audience: Sequence[str]) -> None:
        self._act = act
        self._audience = audience
        self._ship = self._rule = ""
        self._severity = Severity.PLAIN
        self._phrases: list[Message] = []
        self._steps: list[CalculationStep] = []

    def add_ship_action(self, ship: str, description: Message, rule: str) -> None:
        if self._act.is_narrating:
            self._append_phrase(description, ship, rule, Severity.PLAIN, continues_line=self._ship == ship)

    def add_event(self, text: Message, rule: str, severity: Severity = Severity.PLAIN) -> None:
        if self._act.is_narrating:
            self._append_phrase(text, "", rule, severity, continues_line=self._phrases[-1:] == [text])

    def flush_line(self) -> None:
        """Log the pending line. Call this before any other event is logged or any die is rolled."""
        if not self._phrases:
            return
        act, phrases = self._act, self._phrases
        text = (
            say("{ship} {deeds}.", ship=self._ship, deeds=phrases)
            if self._ship
            else add_repeat_count(phrases[0], len(phrases))
        )
        later_steps, act.pending_steps = act.pending_steps, self._steps
        act.event(text, self._rule, self._severity, audience=self._audience)
        act.pending_steps, self._steps, self._phrases, self._ship = later_steps, [], [], ""

    def _append_phrase(
        self, phrase: Message, ship: str, rule: str, severity: Severity, *, continues_line: bool
    ) -> None:
        if not continues_line:
            self.flush_line()
        self._ship, self._rule, self._severity = ship, rule, severity
        self._phrases.append(phrase)
        self._steps += self._act.pending_steps
        self._act.pending_steps = []
