"""Actions that create cities and set their markets."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.kinds import FieldType
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH, field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.amount_fields import OptionalAmountField
from gmdesk_rules.games.highfleet.actions.fields import require_hex_on_map
from gmdesk_rules.games.highfleet.procedures.markets import roll_market
from gmdesk_rules.games.highfleet.queries.locations import find_city
from gmdesk_rules.games.highfleet.state.cities import City, CityType, Good
from gmdesk_rules.games.highfleet.state.values import CityId, Count, GoodId, Price


class CreateCity(Rolling):
    """Put a city on the map, with a market rolled to suit its type."""

    verb = "city"
    title = say("New city")
    rules = ("HF-09", "HF-12", "HF-13")
    positional = ("name", "at", "type")

    name: str = field("Name", min_length=1, max_length=MAX_NAME_LENGTH)
    at: Hex = field("Hex")
    type: CityType = field("Type", default=CityType.TRADE_HUB)
    owner: SideId | None = field("Owner", default=None)
    garrison: Count = field("Garrison", "Its firepower.", default=0)

    def apply(self, act: Act) -> None:
        world = act.world
        require_hex_on_map(world, self.at)
        if other := find_city(world, self.at):
            raise InputError(say("{city} already stands in hex {hex}.", city=other.name, hex=str(self.at)))
        act.require(
            not world[City].where(name=self.name), "", say("There is already a city called {name}.", name=self.name)
        )
        city = world[City].add(
            City(name=self.name, at=self.at, type=self.type, owner=self.owner, garrison=self.garrison)
        )
        act.event(
            say("{city} ({type}) is founded at {hex}.", city=city.name, type=city.type, hex=str(city.at)), "HF-09"
        )
        act.run_action(RestockMarket(city=city.id))


class RestockMarket(Rolling):
    """Roll a city's market anew: its goods, prices, rate for crew and ships for sale."""

    verb = "restock"
    title = say("Roll a market")
    rules = ("HF-09", "HF-12", "HF-13")
    positional = ("city",)

    city: CityId = field("City")

    def apply(self, act: Act) -> None:
        city = act.world[City][self.city]
        roll_market(act, city)
        goods = [act.world[Good].get_name(good) for good in city.sells] or say("nothing")
        act.event(say("{city} sells {goods}.", city=city.name, goods=goods), "HF-12")


class SetPrice(Action):
    """Set what a city asks or pays for a good. A price of 0 ends that side of the trade."""

    verb = "price"
    title = say("Set a price")
    rules = ("HF-12",)
    positional = ("city", "good")
    is_override = True

    city: CityId = field("City")
    good: GoodId = field("Good")
    sells: Price | None = field("Sells at", "Empty: as it is.", default=None)
    buys: Price | None = field("Buys at", "Empty: as it is.", default=None)

    @classmethod
    @field_suggestion("sells")
    def find_selling_price(cls, world: World, city: str, good: str) -> int | None:
        return world[City][city].sells.get(good)

    @classmethod
    @field_suggestion("buys")
    def find_buying_price(cls, world: World, city: str, good: str) -> int | None:
        return world[City][city].buys.get(good)

    @classmethod
    @field_choices("sells")
    def build_selling_price_field(cls, world: World, city: str = "", good: str = "") -> FieldType:
        return OptionalAmountField(cls.find_selling_price(world, city, good) if city and good else None)

    @classmethod
    @field_choices("buys")
    def build_buying_price_field(cls, world: World, city: str = "", good: str = "") -> FieldType:
        return OptionalAmountField(cls.find_buying_price(world, city, good) if city and good else None)

    def apply(self, act: Act) -> None:
        city, good = act.world[City][self.city], act.world[Good][self.good]
        if self.sells is None and self.buys is None:
            raise InputError(say("Give a price: sells=… or buys=…."))
        for prices, price in ((city.sells, self.sells), (city.buys, self.buys)):
            if price:
                prices[good.id] = price
            elif price == 0:
                prices.pop(good.id, None)
        sells, buys = city.sells.get(good.id, "–"), city.buys.get(good.id, "–")
        text = say(
            "{good} in {city}: sells at {sells}, buys at {buys}.",
            good=good.name,
            city=city.name,
            sells=sells,
            buys=buys,
        )
        act.event(text, "HF-12")


ACTIONS = (CreateCity, RestockMarket, SetPrice)
