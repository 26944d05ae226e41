"""The record of each reader's unsent news, prose and accepted orders."""

from gmdesk_rules.engine.state.core import EVERYONE, Correspondence
from gmdesk_rules.engine.state.world import World


def ensure_correspondence(world: World, reader: str) -> Correspondence:
    """Return the correspondence with `reader` for an action to change, creating it if necessary."""
    table = world[Correspondence]
    return table.get(reader) or table.add(Correspondence(id=reader, side=None if reader == EVERYONE else reader))
