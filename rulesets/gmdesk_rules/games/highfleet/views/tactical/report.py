"""The battles in a side's report, which shows the whole board but the resources of the side's own ships only."""

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.views.report import Chapter
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle
lazy from gmdesk_rules.games.highfleet.views.tactical.chapters import build_board_chapters


def list_side_battles(world: World, side: Side) -> list[Battle]:
    """Return the battles that `side` sees, first those in which it is the side's turn."""
    battles = [battle for battle in world[Battle] if side.id in battle.watchers]
    return sorted(battles, key=lambda battle: battle.watchers[side.id] is not battle.acting)


def build_battle_chapters(world: World, side: Side) -> list[Chapter]:
    return [
        chapter for battle in list_side_battles(world, side) for chapter in build_board_chapters(world, battle, side)
    ]
