"""Cities, and the goods in their markets."""

from typing import Annotated

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.state.positions import MapHex
from gmdesk_rules.games.highfleet.state.values import MAX_COUNT, MAX_TEXT_LENGTH, Count, Price

type _MarketGoodId = Annotated[str, Ref("highfleet.goods", "clear")]


class CityType(Choice):
    FLEET_BASE = "fleet base"
    TRADE_HUB = "trade hub"
    COMMS_HUB = "comms hub"
    SHIPYARD = "shipyard"
    FUEL_DEPOT = "fuel depot"
    SHIP_PARK = "ship park"


class Good(Named):
    table = "highfleet.goods"
    noun = say("good")
    heading = say("Goods")
    is_in_setup = True

    price: int = field("Usual price", "A new market's prices are rolled around it.", default=100, ge=1, le=MAX_COUNT)
    volume: Count = field("Volume", "The room that one unit takes in a hold.", default=1)
    valuable: bool = field("Valuable", "Sold at fleet bases alone.", default=False)


class City(Named):
    table = "highfleet.cities"
    noun = say("city")
    heading = say("Cities")
    creation_verb = "city"

    at: MapHex = field("Hex")
    type: CityType = field("Type", default=CityType.TRADE_HUB)
    owner: Annotated[str, Ref("sides", "clear")] | None = field("Owner", default=None)
    garrison: Count = field("Garrison", "Its firepower.", default=0)
    radar: Count = field("Radar range, km", "0: off, and the garrison watches 2 hexes.", default=0)
    taken_from: Annotated[str, Ref("sides", "clear")] | None = field(
        "Captured from", "The faction that its informers report to.", default=None
    )
    crew_price: Price = field("Price of crew", "Gold a head.", default=10)
    part_price: Price = field("Price of a spare part", "At a shipyard or a ship park.", default=250)
    sells: dict[_MarketGoodId, Price] = field("Sells at", default_factory=dict)
    buys: dict[_MarketGoodId, Price] = field("Buys at", default_factory=dict)
    demand: _MarketGoodId | None = field("In demand", "Its prices fall back when the round ends.", default=None)
    next_demand: _MarketGoodId | None = field(
        "In demand next round", "Its prices rise when the round ends.", default=None
    )
    mercenaries: dict[Annotated[str, Ref("highfleet.ship_classes", "clear")], Count] = field(
        "Ships for sale", default_factory=dict
    )
    notes: str = field("Notes", "For the master alone.", default="", max_length=MAX_TEXT_LENGTH)
