"""Actions that set the contents of a side's store."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_choices
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.core import Side, SideId
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.number_fields import AmountField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.games.overlords.actions.field_types import NonNegativeAmountField
from gmdesk_rules.games.overlords.procedures.requirements import require_owned
from gmdesk_rules.games.overlords.procedures.stores import ensure_store, grant_technology, record_payment
from gmdesk_rules.games.overlords.queries.candidates import list_open_designs
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.state.catalogue import (
    Material,
    MaterialId,
    Product,
    ProductId,
    Technology,
    TechnologyId,
)
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.stores import SideStore, set_amount
from gmdesk_rules.games.overlords.state.values import MAX_AMOUNT, Amount, Label


class StoreAction(Action):
    is_override = True
    rules = ("OV-27",)

    side: SideId = field("Side")

    def _log_change(self, act: Act, label: Value, old_value: Value, new_value: Value) -> None:
        if old_value == new_value:
            raise InputError(say("Nothing is changed yet."))
        text = say(
            "{side}: {what} {old} → {new}.",
            side=act.world[Side].get_name(self.side),
            what=label,
            old=old_value,
            new=new_value,
        )
        act.event(text, audience=[self.side])


class SetSouls(StoreAction):
    """Set the souls that a side has, or change them by +500 or -300. A debt is set as =-300. This also gives a store
    to a side that has none.
    """

    verb = "souls"
    title = say("Set a side's souls")
    positional = ("side", "souls")

    souls: int = field("Souls", "Below 0 is a debt.", ge=-MAX_AMOUNT, le=MAX_AMOUNT)
    reason: Label = field("Reason", "For the side's ledger.", default="")

    @classmethod
    @field_choices("souls")
    def build_souls_field(cls, world: World, side: str) -> AmountField:
        return AmountField(get_store(world, side).souls)

    def apply(self, act: Act) -> None:
        had_store = self.side in act.world[SideStore]
        store = ensure_store(act.world, self.side)
        only_opens_store = not had_store and store.souls == self.souls
        self._log_change(act, say("souls"), say("nothing") if only_opens_store else store.souls, self.souls)
        purpose = say("{text}", text=self.reason) if self.reason else say("set by the master")
        record_payment(act, self.side, self.souls - store.souls, purpose)
        store.souls = self.souls


class SetResource(StoreAction):
    """Give a side a resource, or with 0 take it away. Only a rare material is counted and used up."""

    verb = "supply"
    title = say("Supply a resource")
    positional = ("side", "material", "amount")

    material: MaterialId = field("Material")
    amount: Amount = field("Amount", default=1)

    @classmethod
    @field_choices("amount")
    def build_amount_field(cls, world: World, side: str, material: str) -> NonNegativeAmountField:
        return NonNegativeAmountField(get_store(world, side).resources.get(material, 0))

    def apply(self, act: Act) -> None:
        resources = ensure_store(act.world, self.side).resources
        self._log_change(act, act.world[Material].get_name(self.material), resources.get(self.material, 0), self.amount)
        set_amount(resources, self.material, self.amount)


class SetStock(StoreAction):
    """Set how many of a product a side has in its inventory."""

    verb = "stock"
    title = say("Stock a product")
    rules = ("OV-24",)
    positional = ("side", "product", "count")

    product: ProductId = field("Product")
    count: Amount = field("Count", default=1)

    @classmethod
    @field_choices("product")
    def list_products(cls, world: World, side: str) -> OwnedRef:
        return OwnedRef(Product.table, among=[*list_open_designs(world, side), *get_store(world, side).inventory])

    @classmethod
    @field_choices("count")
    def build_count_field(cls, world: World, side: str, product: str) -> NonNegativeAmountField:
        return NonNegativeAmountField(get_store(world, side).inventory.get(product, 0))

    def apply(self, act: Act) -> None:
        inventory = ensure_store(act.world, self.side).inventory
        if self.count > inventory.get(self.product, 0):
            require_owned(act, self.side, [act.world[Product][self.product]], "OV-24")
        self._log_change(act, act.world[Product].get_name(self.product), inventory.get(self.product, 0), self.count)
        set_amount(inventory, self.product, self.count)


class SetTechnology(StoreAction):
    """Give a side a technology without research, or with known=no take it away."""

    verb = "teach"
    title = say("Teach a technology")
    rules = ("OV-28",)
    positional = ("side", "technology")

    technology: TechnologyId = field("Technology")
    known: bool = field("Known", default=True)

    def apply(self, act: Act) -> None:
        store = ensure_store(act.world, self.side)
        old, new = (
            say("known") if is_known else say("unknown")
            for is_known in (self.technology in store.technologies, self.known)
        )
        self._log_change(act, act.world[Technology].get_name(self.technology), old, new)
        if self.known:
            grant_technology(store, self.technology)
        else:
            store.technologies = [id for id in store.technologies if id != self.technology]
