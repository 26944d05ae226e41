"""The pane of the tactical board."""

from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.panes import Pane, Shortcut
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle
lazy from gmdesk_rules.games.highfleet.views.tactical.board import build_battle_board

PANES = (
    Pane(
        "battle",
        say("Battle"),
        65,
        lambda world: build_battle_board(world),
        Shortcut("space", "next-turn", say("end turn")),
        share=64,
        known=lambda world, side: build_battle_board(world, side),
        opened_by=Battle.table,
        about=say(
            "The tactical board, which a meeting of fleets opens. Give each ship its orders with o, then end the turn"
            " with space: on the enemy's turn, that shows the proposal first."
        ),
    ),
)
