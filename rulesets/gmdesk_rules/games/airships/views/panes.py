"""The declarations of the panes. Their views are imported on first use."""

from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.panes import Pane
from gmdesk_rules.games.airships.views.shortcuts import PROCEED_SHORTCUT
lazy from gmdesk_rules.games.airships.views.sheets import build_sheets_view, build_side_sheets_view
lazy from gmdesk_rules.games.airships.views.table import TablePlotBuilder

TABLE_PANE = Pane(
    "table",
    say("Table"),
    80,
    lambda world: TablePlotBuilder(world).build_plot(),
    advance=PROCEED_SHORTCUT,
    share=58,
    known=lambda world, side: TablePlotBuilder(world, side).build_plot(),
    about=say(
        "The table from above. Add two sides in Setup; then p deploys an airship, the arrows pick one, m moves it and"
        " f fires. Space starts the next phase."
    ),
)

SHEETS_PANE = Pane(
    "airships",
    say("Airships"),
    82,
    lambda world: build_sheets_view(world),
    advance=PROCEED_SHORTCUT,
    share=44,
    known=lambda world, side: build_side_sheets_view(world, side),
    about=say(
        "Ship sheets, small craft and designs. n deploys an airship. Tab moves into its sheet, where + and - cross"
        " out a box and give it back."
    ),
)
