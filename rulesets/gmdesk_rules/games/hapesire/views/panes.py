"""The declarations of the panes. Their views are imported on first use."""

from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.panes import Pane, Shortcut
from gmdesk_rules.games.hapesire.state.battles import SpaceBattle
lazy from gmdesk_rules.games.hapesire.views.empires import build_empires_view
lazy from gmdesk_rules.games.hapesire.views.fleets import build_fleets_view
lazy from gmdesk_rules.games.hapesire.views.planets import build_planets_view
lazy from gmdesk_rules.games.hapesire.views.war import build_war_view

# No `at_once`: the wizard previews everything that is due, and then shows the results.
_END_TURN_SHORTCUT = Shortcut("space", "end-turn", say("end turn"))

PANES = (
    Pane(
        "fleets",
        say("Fleets"),
        21,
        lambda world: build_fleets_view(world),
        _END_TURN_SHORTCUT,
        known=lambda world, side: build_fleets_view(world, side),
        about=say(
            "Armadas and armies. Once there are empires and planets, n makes one; a opens a space battle, and i"
            " invades the planet where an army stands."
        ),
    ),
    Pane(
        "empires",
        say("Empires"),
        70,
        lambda world: build_empires_view(world),
        _END_TURN_SHORTCUT,
        share=45,
        known=lambda world, side: build_empires_view(world, side),
        about=say(
            "Each empire's skills, treasury and holdings. Start here: n founds an empire, and t tests one of its"
            " skills."
        ),
    ),
    Pane(
        "planets",
        say("Planets"),
        72,
        lambda world: build_planets_view(world),
        _END_TURN_SHORTCUT,
        known=lambda world, side: build_planets_view(world, side),
        about=say(
            "Planets, and who owns or protects them. n charts one; o makes first contact with a primitive one, and a"
            " annexes it."
        ),
    ),
    Pane(
        "war",
        say("War"),
        74,
        lambda world: build_war_view(world),
        _END_TURN_SHORTCUT,
        share=40,
        known=lambda world, side: build_war_view(world, side),
        opened_by=SpaceBattle.table,
        about=say(
            "Space battles and the six slots of the war phase. n opens a battle and f fights a stage; s goes on to"
            " the next slot."
        ),
    ),
)
