"""Changes to a store: payments of souls, which the ledger records, and the inventory."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.settings import PhaseCounter
from gmdesk_rules.games.overlords.state.stores import Payment, ResourceStore, SideStore, set_amount


def record_payment(act: Act, side: str | None, souls: int, purpose: Message) -> None:
    if souls:
        act.world[Payment].add(
            Payment(side=side, phase=act.world.get_singleton(PhaseCounter).phase, souls=souls, purpose=purpose)
        )


def pay_souls(act: Act, side: str | None, souls: int, purpose: Message) -> None:
    """Deduct `souls` from the store of `side`.

    Every rule that costs souls calls this. If forced, the balance can go negative.
    """
    store = ensure_store(act.world, side)
    shortage_reason = say("It costs {cost} souls, and the store has {has}.", cost=souls, has=store.souls)
    act.require(not souls or souls <= store.souls, "OV-27", shortage_reason)
    store.souls -= souls
    record_payment(act, side, -souls, purpose)


def take_from_inventory(act: Act, side: str | None, product: Product, count: int) -> None:
    """Remove `count` of `product` from the inventory of `side`. If forced, a shortage is ignored."""
    inventory = ensure_store(act.world, side).inventory
    available = inventory.get(product.id, 0)
    shortage_reason = say(
        "{product}: {count} needed, and the store has {has}.", product=product.name, count=count, has=available
    )
    act.require(count <= available, "OV-24", shortage_reason)
    set_amount(inventory, product.id, max(0, available - count))


def add_to_inventory(act: Act, side: str | None, product: str, count: int) -> None:
    inventory = ensure_store(act.world, side).inventory
    set_amount(inventory, product, inventory.get(product, 0) + count)


def ensure_store(world: World, side: str | None) -> ResourceStore:
    """Return the store of `side` for modification, and add it to `world` if it is not saved yet."""
    store = get_store(world, side)
    return world[SideStore].add(store) if isinstance(store, SideStore) else store


def grant_technology(store: ResourceStore, technology: str) -> None:
    if technology not in store.technologies:
        store.technologies.append(technology)
