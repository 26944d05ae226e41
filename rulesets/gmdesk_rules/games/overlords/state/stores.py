"""Stores, which hold a side's souls, resources, inventory and technologies, and their ledger."""

from typing import Annotated

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Entity, SavedMessage, Singleton, field
from gmdesk_rules.engine.state.number_fields import Balance
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.state.catalogue import ProductId
from gmdesk_rules.games.overlords.state.values import MAX_AMOUNT, Amount


class ResourceStore(Entity):
    souls: Balance = field("Souls", "Below 0 is a debt.", default=10_000, ge=-MAX_AMOUNT, le=MAX_AMOUNT)
    resources: dict[Annotated[str, Ref("overlords.materials", "clear")], Amount] = field(
        "Resources", "Any amount makes a material present; a rare one is used up.", default_factory=dict
    )
    inventory: dict[ProductId, Amount] = field("Inventory", default_factory=dict)
    technologies: list[Annotated[str, Ref("overlords.technologies", "clear")]] = field(
        "Technologies", default_factory=list
    )


class SideStore(ResourceStore):
    """A side's store, under the side's id. It is saved at its first change, so a new side needs no setup."""

    table = "overlords.stores"
    noun = say("store")
    heading = say("Stores")
    is_editable = False

    side: Annotated[str, Ref("sides", "cascade")] = field("Side")


class CommonStore(ResourceStore, Singleton):
    """The store of the characters that have no side."""

    table = "overlords.common_store"
    noun = say("common store")
    heading = say("Common store")


class Payment(Entity):
    """A line of a store's ledger."""

    table = "overlords.ledger"
    noun = say("payment")
    heading = say("Ledger")
    is_editable = False

    side: Annotated[str, Ref("sides", "cascade")] | None = None
    phase: int
    souls: int
    """Below 0 for souls spent."""
    purpose: SavedMessage


def set_amount(amounts: dict[str, int], id: str, amount: int) -> None:
    """Set `amounts[id]`. An `amount` of 0 removes the key, so that it does not block deleting the product."""
    if amount:
        amounts[id] = amount
    else:
        amounts.pop(id, None)
