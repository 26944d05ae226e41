"""The sides and protectorates of empires."""

from collections.abc import Iterable

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.planets import Relation, Standing


def list_side_empires(world: World, empire_id: str) -> list[str]:
    """Return `empire_id` and the ids of the other empires of its side."""
    side = world[Empire][empire_id].side
    return [empire.id for empire in world[Empire].where(side=side)] if side else [empire_id]


def find_protectorate(world: World, planet_id: str) -> Relation | None:
    return next(iter(world[Relation].where(planet=planet_id, standing=Standing.PROTECTORATE)), None)


def list_audience(world: World, empire_ids: Iterable[str | None]) -> list[str]:
    """Return the ids of the sides that get the news of `empire_ids`, skipping None and empires without a side."""
    return [side for empire_id in empire_ids if empire_id and (side := world[Empire][empire_id].side)]
