"""The declarations of the game's panes. Each view is imported when it is first shown."""

from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.panes import Pane, Shortcut
lazy from gmdesk_rules.games.overlords.views.characters import build_characters_view
lazy from gmdesk_rules.games.overlords.views.designs import build_designs_view, build_side_designs_view
lazy from gmdesk_rules.games.overlords.views.encounter import build_encounter_view, build_side_encounter_view
lazy from gmdesk_rules.games.overlords.views.projects import build_projects_view

_NEXT_PHASE_SHORTCUT = Shortcut("space", "phase", say("next phase"), at_once=True)

PANES = (
    Pane(
        "characters",
        say("Characters"),
        49,
        lambda world: build_characters_view(world),
        _NEXT_PHASE_SHORTCUT,
        share=25,
        known=lambda world, side: build_characters_view(world, side),
        about=say(
            "Character sheets. n makes one. Tab moves into its stats and skills, where + and - change a line and r"
            " rolls it."
        ),
    ),
    Pane(
        "projects",
        say("Projects"),
        60,
        lambda world: build_projects_view(world),
        _NEXT_PHASE_SHORTCUT,
        known=lambda world, side: build_projects_view(world, side),
        about=say(
            "Production and research under way, and the stores and tools behind them. p orders a product, s begins"
            " research, and space runs a phase."
        ),
    ),
    Pane(
        "encounter",
        say("Encounter"),
        62,
        lambda world: build_encounter_view(world),
        Shortcut("space", "fight", say("fight turn"), at_once=True),
        known=lambda world, side: build_side_encounter_view(world, side),
        about=say(
            "Fights, squads and machines. Begin an encounter with n and bring fighters in with g; then a declares an"
            " action, and space resolves the turn."
        ),
    ),
    Pane(
        "designs",
        say("Designs"),
        64,
        lambda world: build_designs_view(world),
        _NEXT_PHASE_SHORTCUT,
        share=34,
        known=lambda world, side: build_side_designs_view(world, side),
        about=say(
            "Designs of gear and ships, priced as you edit them. n makes one of the kind under the cursor, and p sends"
            " it to production."
        ),
    ),
)
