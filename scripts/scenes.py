"""Moments in the seeded demos: what the screenshots show, and the snapshot tests hold still."""

from typing import NamedTuple

from gmdesk_rules.engine.campaign.lifecycle import create_campaign

DEFAULT = ("highfleet", "overlords")


class Scene(NamedTuple):
    """A demo after some commands, and the keys that are then pressed in it."""

    games: tuple[str, ...]
    keys: str
    commands: tuple[str, ...] = ()

    def create_campaign(self, directory):
        campaign = create_campaign(directory, "Demo", self.games, demo=True, seed="scene")
        for line in self.commands:
            campaign.execute_command(line)
        return campaign


_BATTLE = ("fleet Gathering Kish Khamsin, Jackal name=Raider role=strike", "battle Asel Raider", "autoplay 3")
_MORWEN = "down down down down down"

WIZARDS = {
    "production": Scene(("overlords",), "p"),
    "research": Scene(("overlords",), f"{_MORWEN} s"),
    "ritual": Scene(("overlords",), f"{_MORWEN} t"),
    "repair": Scene(("highfleet",), "2 p"),
    "roll": Scene(("overlords",), "tab r 1 8"),
    "route": Scene(("highfleet",), "o down down right right"),
    "helm": Scene(("highfleet",), "7 N o", _BATTLE),
    "stage": Scene(("hapesire",), "4 f"),
    "fire": Scene(("airships",), "f"),
}
PANES = {
    "map": Scene(DEFAULT, ""),
    "fleets": Scene(DEFAULT, "2"),
    "radio": Scene(DEFAULT, "4"),
    "characters": Scene(DEFAULT, f"5 {_MORWEN} tab"),
    "battle": Scene(("highfleet",), "7 N", _BATTLE),
    "forum": Scene(("highfleet",), "F"),
    "encounter": Scene(("overlords",), "3"),
    "war": Scene(("hapesire",), "4"),
    "table": Scene(("airships",), "down"),
}
