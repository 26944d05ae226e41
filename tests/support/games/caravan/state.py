from fractions import Fraction
from typing import Annotated

from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Exact, Named, Singleton, field
from gmdesk_rules.engine.text import Choice, say

CaravanId = Annotated[str, Ref("caravan.caravans")]


class Season(Choice):
    DRY = "dry season"
    WET = "wet season"


class Calendar(Singleton):
    table = "caravan.calendar"
    noun = say("calendar")
    heading = say("Calendar")
    is_in_setup = True

    day: int = field("Day", default=1, ge=1)
    season: Season = field("Season", default=Season.DRY)


class Ware(Named):
    table = "caravan.wares"
    noun = say("trade ware")
    heading = say("Wares")
    is_in_setup = True

    weight: Exact = field("Weight", default=Fraction(1), gt=0)
    prices: dict[Season, int] = field("Price", default_factory=dict)


class Caravan(Named):
    table = "caravan.caravans"
    noun = say("caravan")
    heading = say("Caravans")

    side: SideId = field("Side")
    water: int = field("Water", default=10)
    load: dict[Annotated[str, Ref("caravan.wares", "clear")], int] = field("Load", default_factory=dict)
    follows: Annotated[str, Ref("caravan.caravans", "clear")] | None = field("Follows", default=None)


class Camel(Named):
    table = "caravan.camels"
    noun = say("camel")
    heading = say("Camels")

    caravan: Annotated[str, Ref("caravan.caravans", "cascade")] = field("Caravan")
