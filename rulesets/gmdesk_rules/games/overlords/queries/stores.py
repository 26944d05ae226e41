"""Read access to stores and their ledgers."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.overlords.state.stores import CommonStore, Payment, ResourceStore, SideStore


def get_store(world: World, side: str | None) -> ResourceStore:
    """Return the store of `side` for reading. A side without a saved store gets an unsaved default."""
    if side is None:
        return world.get_singleton(CommonStore)
    return world[SideStore].get(side) or SideStore(id=side, side=side)


_MAX_LEDGER_LINES = 20


def list_latest_payments(world: World, side: str | None) -> list[Payment]:
    rows = world[Payment].saved_rows
    ids = [id for id in world[Payment].ids if rows[id].get("side") == side]
    return [world[Payment][id] for id in reversed(ids[-_MAX_LEDGER_LINES:])]
