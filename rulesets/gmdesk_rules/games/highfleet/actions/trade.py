"""Actions that buy, sell, hire and request information in a city, immediately or after the queued orders."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.state.kinds import FieldType, Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.city_action import CityAction, project_city_context
from gmdesk_rules.games.highfleet.actions.order_submission import ON_CONTACT_FIELD, START_FIELD
from gmdesk_rules.games.highfleet.queries.sides import get_available_gold
from gmdesk_rules.games.highfleet.queries.trade import compute_cargo_volume
from gmdesk_rules.games.highfleet.queries.transactions import count_ships_for_sale
from gmdesk_rules.games.highfleet.rules.trade import compute_max_units
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass
from gmdesk_rules.games.highfleet.state.cities import Good
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import (
    BuyGoodsOrder,
    BuyPartsOrder,
    BuyShipOrder,
    HireCrewOrder,
    HubListOrder,
    SellGoodsOrder,
)
from gmdesk_rules.games.highfleet.state.values import MAX_COUNT, GoodId, ShipClassId


class BuyGoods(CityAction):
    """Buy goods at the city's price, as far as gold and holds allow."""

    verb = "buy"
    title = say("Buy goods")
    rules = ("HF-12",)
    positional = ("fleet", "good", "units")

    good: GoodId = field("Good")
    units: int = field("Units", default=1, ge=1, le=MAX_COUNT)
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    @field_suggestion("good")
    def suggest_good(cls, world: World, fleet: str, now: bool = False) -> str | None:
        city = project_city_context(world, fleet, now=now).city
        return next(iter(city.sells), None) if city else None

    @classmethod
    @field_suggestion("units")
    def suggest_max_units(cls, world: World, fleet: str, good: str, now: bool = False) -> int | None:
        context = project_city_context(world, fleet, now=now)
        if not context.city or good not in context.city.sells:
            return None
        gold = get_available_gold(world, world[Fleet][fleet].side)
        expected_gold = None if gold is None else gold - context.committed_gold
        free_volume = context.squadron.hold_capacity - compute_cargo_volume(world, context.squadron.fleet)
        return (
            compute_max_units(expected_gold, context.city.sells[good], free_volume, world[Good][good].volume, MAX_COUNT)
            or None
        )

    @classmethod
    @field_choices("good")
    def list_goods_for_sale(cls, world: World, fleet: str, now: bool = False) -> FieldType | None:
        city = project_city_context(world, fleet, now=now).city
        return Ref(Good.table, among=list(city.sells)) if city else None

    def apply(self, act: Act) -> None:
        self.submit_order(act, BuyGoodsOrder(good=self.good, units=self.units), self.start, self.contact)


class SellGoods(CityAction):
    """Sell goods at the price that the city pays."""

    verb = "sell"
    title = say("Sell goods")
    rules = ("HF-12",)
    positional = ("fleet", "good", "units")

    good: GoodId = field("Good")
    units: int | None = field("Units", "Empty: all aboard.", default=None, ge=1, le=MAX_COUNT)
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    @field_suggestion("good")
    def suggest_good(cls, world: World, fleet: str, now: bool = False) -> str | None:
        return next(iter(project_city_context(world, fleet, now=now).squadron.fleet.cargo), None)

    @classmethod
    @field_suggestion("units")
    def suggest_units_aboard(cls, world: World, fleet: str, good: str, now: bool = False) -> int | None:
        seller = world[Fleet][fleet]
        return (seller.cargo.get(good) or None) if now or not seller.orders else None

    @classmethod
    @field_choices("good")
    def list_expected_cargo(cls, world: World, fleet: str, now: bool = False) -> FieldType:
        return Ref(Good.table, among=list(project_city_context(world, fleet, now=now).squadron.fleet.cargo))

    def apply(self, act: Act) -> None:
        self.submit_order(act, SellGoodsOrder(good=self.good, units=self.units), self.start, self.contact)


class HireCrew(CityAction):
    """Hire crew at the city's rate, up to the ships' complement. The dearest ships are manned first."""

    verb = "hire"
    title = say("Hire crew")
    rules = ("HF-13",)
    positional = ("fleet", "heads")

    heads: int | None = field("Heads", "Empty: all that the ships lack.", default=None, ge=1, le=MAX_COUNT)
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    def apply(self, act: Act) -> None:
        self.submit_order(act, HireCrewOrder(heads=self.heads), self.start, self.contact)


class BuyParts(CityAction):
    """Buy spare parts at a shipyard or a ship park."""

    verb = "buy-parts"
    title = say("Buy spare parts")
    rules = ("HF-09", "HF-11")
    positional = ("fleet", "parts")

    parts: int = field("Spare parts", default=1, ge=1, le=MAX_COUNT)
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    def apply(self, act: Act) -> None:
        self.submit_order(act, BuyPartsOrder(parts=self.parts), self.start, self.contact)


class BuyShip(CityAction):
    """Take on a mercenary ship at a ship park. It comes crewed, with empty tanks."""

    verb = "buy-ship"
    title = say("Buy a ship")
    rules = ("HF-09",)
    positional = ("fleet", "ship_class")

    ship_class: ShipClassId = field("Class")
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    @field_suggestion("ship_class")
    def suggest_ship_class(cls, world: World, fleet: str, now: bool = False) -> str | None:
        return next(iter(count_ships_for_sale(project_city_context(world, fleet, now=now))), None)

    @classmethod
    @field_choices("ship_class")
    def list_classes_for_sale(cls, world: World, fleet: str, now: bool = False) -> FieldType | None:
        class_ids = list(count_ships_for_sale(project_city_context(world, fleet, now=now)))
        return Ref(ShipClass.table, among=class_ids) if class_ids else None

    def apply(self, act: Act) -> None:
        self.submit_order(act, BuyShipOrder(ship_class=self.ship_class), self.start, self.contact)


class RequestHubList(CityAction):
    """Ask a comms hub where the other sides' strike, carrier and missile groups and convoys are."""

    verb = "enquire"
    title = say("Ask a comms hub")
    rules = ("HF-09",)
    positional = ("fleet",)

    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    def apply(self, act: Act) -> None:
        self.submit_order(act, HubListOrder(), self.start, self.contact)


ACTIONS = (BuyGoods, SellGoods, HireCrew, BuyParts, BuyShip, RequestHubList)
