"""The keys that both panes share."""

from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.panes import Shortcut

PROCEED_SHORTCUT = Shortcut("space", "proceed", say("next phase"), at_once=True)
DEPLOY_SHORTCUT = Shortcut("p", "deploy", say("deploy"))
SHIFT_SHORTCUT = Shortcut("s", "shift", say("move craft"))
SHIP_SHORTCUTS = (
    Shortcut("m", "steer", say("move")),
    Shortcut("f", "fire", say("open fire")),
    Shortcut("a", "flak", say("flak")),
    Shortcut("b", "grapple", say("board")),
)
