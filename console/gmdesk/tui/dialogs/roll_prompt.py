"""The prompt for a quick roll."""

import re

from gmdesk.rendering.segments import SegmentRow, render_line, render_to_width
from gmdesk.tui.dialogs.command_prompt import CommandPrompt
from gmdesk.tui.session import Session
from gmdesk_rules.engine.actions.forms import format_fields
from gmdesk_rules.engine.builtins.rolls import RollDice
from gmdesk_rules.engine.commands.usage import format_usage
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.state.models import Row
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle

_DICE_PREFIX = re.compile(r"\s*(?:[-+(0-9]|[dдкk][0-9])", re.IGNORECASE)


class RollPrompt(CommandPrompt):
    """Takes dice notation or the arguments of the game's check. Enter on an empty line repeats the last roll."""

    title = say("Roll")

    def __init__(self, session: Session, game: str, given: Row | None) -> None:
        rulesets_with_checks = [ruleset for ruleset in get_games(session.world).rulesets if ruleset.check_verb]
        chosen = next(
            (ruleset for ruleset in rulesets_with_checks if ruleset.id == game), next(iter(rulesets_with_checks), None)
        )
        self._check_verb = session.registry.resolve_word(chosen.check_verb, chosen.id) if chosen else ""
        text = ""
        if given and self._check_verb:
            action_type = session.registry.find_action_type(self._check_verb)
            command = session.codec.format_texts(action_type, format_fields(action_type, given, session.world))
            text = command.partition(" ")[2] + " "
        super().__init__(session, game, "▸", text)

    def get_input_text(self) -> str:
        return self.editor.text if self.editor.text.strip() or not self.history else self.history[-1]

    def get_command_prefix(self) -> str:
        is_dice = _DICE_PREFIX.match(self.get_input_text()) or not self._check_verb
        return f"{RollDice.verb} " if is_dice else f"{self._check_verb} "

    def format_placeholder(self) -> list[Line]:
        lines: list[Line] = [say("Dice: 3d6+2 · 4d6kh3 · 2d6 vs 9 # label · times=3 · faces=6,4,2 · to=SIDE")]
        if self._check_verb:
            lines.append(
                say(
                    "Or: {usage}",
                    usage=format_usage(self.session.registry.find_action_type(self._check_verb), "").strip(),
                )
            )
        return lines

    def draw_input_row(self, width: int) -> SegmentRow:
        if self.editor.text or not self.history:
            return super().draw_input_row(width)
        repeat_hint = render_line(Span(say("enter repeats: {roll}", roll=self.history[-1]), TextStyle.DIM))
        return render_to_width(Span(self.label, TextStyle.HEADING), 2) + self.editor.draw_row(width - 2, repeat_hint)
