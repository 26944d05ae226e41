"""Who gets a post, and whose post is unsent."""

from gmdesk_rules.engine.state.core import EVERYONE, Correspondence, Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, say


def get_reader_name(world: World, reader: str) -> Value:
    if reader == EVERYONE:
        return say("everyone")
    return world[Side].get_name(reader) if reader in world[Side] else reader


def list_readers(world: World) -> list[str]:
    """Return the id of each player's side, and `EVERYONE`."""
    return [*(side.id for side in world[Side] if side.player), EVERYONE]


def list_unsent_readers(world: World) -> list[str]:
    posts = (world[Correspondence].get(reader) for reader in list_readers(world))
    return [post.id for post in posts if post and (post.news or post.prose)]
