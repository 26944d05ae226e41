"""Fleets and their ships."""

from fractions import Fraction
from typing import Annotated

from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.fields import OpaqueField
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Exact, Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.state.arsenal import Element, RadarMode
from gmdesk_rules.games.highfleet.state.jobs import FleetJob
from gmdesk_rules.games.highfleet.state.orders import FleetOrder
from gmdesk_rules.games.highfleet.state.positions import MapHex
from gmdesk_rules.games.highfleet.state.radio import Band
from gmdesk_rules.games.highfleet.state.values import (
    MAX_COUNT,
    MAX_TEXT_LENGTH,
    AircraftId,
    CipherId,
    Count,
    GameTime,
    GoodId,
    ShipClassId,
    WeaponId,
)

MAX_MORALE = 10


class FleetRole(Choice):
    SQUADRON = "squadron"
    STRIKE_GROUP = "strike group"
    CARRIER_GROUP = "carrier group"
    MISSILE_GROUP = "missile group"
    CONVOY = "convoy"


class Fleet(Named):
    table = "highfleet.fleets"
    noun = say("fleet")
    heading = say("Fleets")
    creation_verb = "fleet"

    side: SideId = field("Side")
    at: MapHex = field("Hex")
    role: FleetRole = field("Role", "A comms hub lists all but squadrons.", default=FleetRole.SQUADRON)
    fuel: Exact = field("Fuel, t", default=Fraction(0), ge=0, le=1000 * MAX_COUNT)
    morale: int = field("Morale", default=MAX_MORALE, ge=0, le=MAX_MORALE)
    mutinous: bool = field("In mutiny", "It takes no orders, and its side hears nothing of it.", default=False)
    cargo: dict[GoodId, Count] = field("Cargo", default_factory=dict)
    parts: Count = field("Spare parts", default=0)
    ciphers: dict[Band, CipherId] = field("Cipher", default_factory=dict)
    landed: bool = field("Landed", default=True)
    heading_hour: int | None = field("Heading", "The clock hour of its last flight.", default=None, ge=1, le=12)
    remainder: Exact = field("Remainder, km", "Flown towards the next hex.", default=Fraction(0), ge=0, le=MAX_COUNT)
    sent_in: Count = field("Last round with a radiogram sent", default=0)
    briefed_in: Count = field("Last round in touch with the flagship", default=0)
    radar: RadarMode = field("Radar", default=RadarMode.OFF)
    afterburner: bool = field("Afterburner", "On for every flight.", default=False)
    watchful: bool = field("Asks at its next contact", "Even if contacts do not stop the clock.", default=False)
    patrol: list[Annotated[str, Ref("highfleet.cities", "clear")]] = field(
        "Patrol", "The cities that it visits when it has no orders, the next one first.", default_factory=list
    )
    supplied: bool = field("Supplied by its side", "It burns no fuel of its own.", default=False)
    prisoners: Count = field("Prisoners", "Rescued enemies who refuse to serve.", default=0)
    pressed: Count = field("Pressed crew", "Those who are still unreliable.", default=0)
    unrest: int = field("Morale lost to pressed crew", default=0, ge=0, le=2)
    parent: Annotated[str, Ref("highfleet.fleets", "cascade")] | None = field(
        "Yet to split from", "Until then it is only a plan, and is not on the map.", default=None
    )
    met: Annotated[list[str], OpaqueField()] = field("Fleets met in its hex", default_factory=list)
    notes: str = field("Notes", "For the master alone.", default="", max_length=MAX_TEXT_LENGTH)
    orders: Annotated[list[FleetOrder], OpaqueField()] = field("Orders", default_factory=list)
    jobs: Annotated[list[FleetJob], OpaqueField()] = field("Dock jobs", default_factory=list)


class Ship(Named):
    """A ship, stored as its differences from a new ship of its class."""

    table = "highfleet.ships"
    noun = say("ship")
    heading = say("Ships")

    fleet: Annotated[str, Ref(Fleet.table, "cascade")] = field("Fleet")
    ship_class: ShipClassId = field("Class")
    crew_lost: Count = field("Crew lost", default=0)
    damage: dict[Element, Count] = field("Damage", default_factory=dict)
    armour_lost: dict[Element, Count] = field("Armour lost", default_factory=dict)
    fired: dict[WeaponId, Count] = field("Missiles fired", default_factory=dict)
    flown_off: dict[AircraftId, Count] = field("Aircraft away or lost", default_factory=dict)
    ready_by: dict[AircraftId, GameTime] = field(
        "Aircraft ready by", "Minutes since the campaign began.", default_factory=dict
    )
