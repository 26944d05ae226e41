"""The tabs of a campaign: its games' panes merged by id, with the Forum, the Log and the Setup."""

from typing import Any, NamedTuple

from gmdesk_rules.engine.loader import GameSet
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.engine.views.panes import Board, Listing, Pane, Plot, View
from gmdesk_rules.engine.views.setup import SETUP

LOG_PANE = Pane(
    "log",
    say("Log"),
    90,
    lambda world: [],
    known=lambda world, side: [],
    about=say(
        "All that has happened, newest first. Enter opens a line into its arithmetic and its rule, and / filters."
    ),
)
FORUM_PANE = Pane(
    "forum",
    say("Forum"),
    88,
    lambda world: [],
    share=40,
    about=say(
        "A line a player. Paste his orders with o. When the clock has run, copy his post with y, and"
        " mark it as sent with m."
    ),
)

TAB_HOTKEYS = {FORUM_PANE.id: "F", LOG_PANE.id: "J", SETUP.id: "S"}
"""The built-in panes have letter keys, because the games' panes may use up the digits."""


class TabSection(NamedTuple):
    """One game's pane within a tab. `game` is empty for a built-in pane."""

    game: str
    pane: Pane


class Tab(NamedTuple):
    id: str
    title: Message
    sections: list[TabSection]

    def build_view(
        self, world: World, viewer: Side | None = None
    ) -> Board | Plot | list[tuple[TabSection, Listing[Any]]]:
        """Return the first board or plot, or else all sections' listings. With `viewer`, only what that side knows."""
        listings = []
        for section in self.sections:
            build_side_view = section.pane.known or _build_empty_view
            view = build_side_view(world, viewer) if viewer else section.pane.view(world)
            if isinstance(view, Board | Plot):
                return view
            listings += [(section, listing) for listing in view]
        return listings


def _build_empty_view(world: World, side: Side) -> View:
    return []


def list_tabs(games: GameSet, *, for_side: bool = False) -> list[Tab]:
    """Return the tabs in display order. With `for_side`, omit the panes that have no view for a side."""
    sections = [TabSection(game.id, pane) for game in games.rulesets for pane in game.panes]
    tabs: dict[str, Tab] = {}
    for section in sorted(
        [*sections, *(TabSection("", pane) for pane in (FORUM_PANE, LOG_PANE, SETUP))],
        key=lambda section: section.pane.order,
    ):
        if section.pane.known or not for_side:
            tabs.setdefault(section.pane.id, Tab(section.pane.id, section.pane.title, [])).sections.append(section)
    return list(tabs.values())
