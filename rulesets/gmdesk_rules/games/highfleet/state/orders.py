"""The orders in a fleet's queue.

Orders and jobs refer to ships, goods and ciphers by unchecked ids, so that a save still loads after one is deleted.
"""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from gmdesk_rules.engine.hexes import FACES, MAX_ROUTE_LENGTH, Hex, Leg
from gmdesk_rules.engine.state.models import Model
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.state.arsenal import Element, RadarMode
from gmdesk_rules.games.highfleet.state.radio import DEFAULT_DELAY_MINUTES, Band, Delay, Frequency, RadiogramText
from gmdesk_rules.games.highfleet.state.values import Count, GameTime
from gmdesk_rules.games.highfleet.state.wrecks import SalvageWork


def _validate_route(route: list[Leg]) -> list[Leg]:
    if not route or not all(0 < leg.hexes <= MAX_ROUTE_LENGTH and leg.hour in FACES for leg in route):
        raise ValueError(str(say("a route needs legs of at least one hex, each at an even hour")))
    return route


class _BaseOrder(Model):
    forced: bool = False
    """True if the master has overridden this order's violations, so that the clock does not stop for them."""
    start: GameTime | None = None
    """The earliest start time."""
    on_contact: bool = False
    """True if the order waits for the fleet's next contact, and then precedes all other orders."""


class FlyOrder(_BaseOrder):
    """`route` holds the legs that have not been flown yet."""

    kind: Literal["fly"] = "fly"
    route: Annotated[list[Leg], AfterValidator(_validate_route)]
    afterburner: bool = False
    to_alarm: bool = False


class RefuelOrder(_BaseOrder):
    """If `tonnes` is None, the tanks are filled."""

    kind: Literal["refuel"] = "refuel"
    tonnes: int | None = Field(default=None, ge=0)


class RepairOrder(_BaseOrder):
    """An empty `ships` or `elements` selects all. `points` is the maximum for each ship."""

    kind: Literal["repair"] = "repair"
    ships: list[str] = Field(default_factory=list)
    elements: list[Element] = Field(default_factory=list)
    points: Count | None = None
    parts: Count = 0


class SetCipherOrder(_BaseOrder):
    kind: Literal["tune"] = "tune"
    band: Band
    cipher: str | None = None


class TransmitOrder(_BaseOrder):
    kind: Literal["send"] = "send"
    frequency: Frequency
    text: RadiogramText
    delay: Delay = DEFAULT_DELAY_MINUTES


class WaitOrder(_BaseOrder):
    """When the wait begins, `minutes` is converted to a `start` time."""

    kind: Literal["wait"] = "wait"
    minutes: Count = 0


class LandOrder(_BaseOrder):
    kind: Literal["land"] = "land"


class SetRadarOrder(_BaseOrder):
    kind: Literal["radar"] = "radar"
    mode: RadarMode


class SetAfterburnerOrder(_BaseOrder):
    """Switches the afterburner for all later flights."""

    kind: Literal["afterburner"] = "afterburner"
    on: bool


class WatchOrder(_BaseOrder):
    """Requests a stop at the fleet's next contact."""

    kind: Literal["watch"] = "watch"


class DetachOrder(_BaseOrder):
    """`fleet` is created without ships when the order is entered, so that it can be given its own orders."""

    kind: Literal["split"] = "split"
    fleet: str
    ships: list[str]
    fuel: int | None = Field(default=None, ge=0)
    cargo: dict[str, Count] = Field(default_factory=dict)
    parts: Count = 0


class AssaultOrder(_BaseOrder):
    kind: Literal["assault"] = "assault"


class SalvageOrder(_BaseOrder):
    """If `site` is None, the oldest wreck site in the hex that still has this `work` is used."""

    kind: Literal["salvage"] = "salvage"
    work: SalvageWork
    site: str | None = None


class SeekerCone(Choice):
    """The direction in which a radar seeker searches."""

    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"


class _BaseLaunchOrder(_BaseOrder):
    """If `lock` is a contact number, the target is that contact's position at the time of the launch."""

    target: Hex
    lock: int | None = None
    ships: list[str] = Field(default_factory=list)


class LaunchMissilesOrder(_BaseLaunchOrder):
    kind: Literal["launch"] = "launch"
    weapon: str
    count: int = Field(ge=1)
    course: int | None = Field(default=None, ge=1, le=12)
    cone: SeekerCone | None = None


class LaunchAircraftOrder(_BaseLaunchOrder):
    """If `arms` is None, each aircraft carries all its weapons."""

    kind: Literal["sortie"] = "sortie"
    aircraft: dict[str, Count]
    arms: list[str] | None = None


class BuyGoodsOrder(_BaseOrder):
    kind: Literal["buy"] = "buy"
    good: str
    units: Count


class SellGoodsOrder(_BaseOrder):
    """If `units` is None, all units aboard when the order is executed are sold."""

    kind: Literal["sell"] = "sell"
    good: str
    units: Count | None = None


class HireCrewOrder(_BaseOrder):
    """`heads` is an upper bound. If it is None, every berth that is free when the order is executed is filled."""

    kind: Literal["hire"] = "hire"
    heads: Count | None = None


class BuyPartsOrder(_BaseOrder):
    kind: Literal["buy-parts"] = "buy-parts"
    parts: Count


class BuyShipOrder(_BaseOrder):
    kind: Literal["buy-ship"] = "buy-ship"
    ship_class: str


class RearmOrder(_BaseOrder):
    """An empty `weapons` means all missiles and all aircraft."""

    kind: Literal["rearm"] = "rearm"
    weapons: list[str] = Field(default_factory=list)


class HubListOrder(_BaseOrder):
    kind: Literal["enquire"] = "enquire"


# These unions are not `type` aliases, because `isinstance` does not accept those.
CityOrder = BuyGoodsOrder | SellGoodsOrder | HireCrewOrder | BuyPartsOrder | BuyShipOrder | RearmOrder | HubListOrder
"""The orders that need a city and take no time."""

LaunchOrder = LaunchMissilesOrder | LaunchAircraftOrder
EquipmentOrder = SetRadarOrder | SetAfterburnerOrder | WatchOrder | SetCipherOrder | TransmitOrder
"""The orders that only change a setting or use the radio."""

type FleetOrder = Annotated[
    FlyOrder
    | WaitOrder
    | LandOrder
    | RefuelOrder
    | RepairOrder
    | EquipmentOrder
    | DetachOrder
    | AssaultOrder
    | SalvageOrder
    | LaunchOrder
    | CityOrder,
    Field(discriminator="kind"),
]
