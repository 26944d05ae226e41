"""The `note` action."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.text import say


class Note(Action):
    """Write a note into the log, for the master only."""

    verb = "note"
    title = say("Note")
    positional = ("text",)

    text: str = field("Text")

    def apply(self, act: Act) -> None:
        act.event(say("Note: {text}", text=self.text))
