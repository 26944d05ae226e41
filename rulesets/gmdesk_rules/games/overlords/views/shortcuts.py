"""The shortcuts that several panes share."""

from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.panes import Shortcut

PROJECT_SHORTCUTS = (
    Shortcut("p", "produce", say("produce")),
    Shortcut("s", "research", say("research")),
    Shortcut("t", "ritual", say("ritual")),
)
