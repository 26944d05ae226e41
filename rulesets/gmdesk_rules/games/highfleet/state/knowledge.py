"""What each side has learned. A record is a copy made at the time, and is not updated when the original changes."""

from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Entity, Model
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.state.cities import CityType
from gmdesk_rules.games.highfleet.state.fleets import FleetRole
from gmdesk_rules.games.highfleet.state.values import GameTime, OwningSideId


class DemandForecast(Entity):
    """A side's latest forecast of the good that one city will demand."""

    table = "highfleet.forecasts"
    noun = say("forecast")
    heading = say("Forecasts")
    is_editable = False

    side: OwningSideId
    city: Annotated[str, Ref("highfleet.cities", "cascade")]
    good: Annotated[str, Ref("highfleet.goods", "cascade")]
    round: int


class Sighting(Model):
    role: FleetRole
    at: Hex


class HubList(Entity):
    """The positions of groups and convoys that a comms hub reported."""

    table = "highfleet.hub_lists"
    noun = say("comms-hub list")
    heading = say("Comms-hub lists")
    is_editable = False

    side: OwningSideId
    hub: str
    dated: int
    sightings: list[Sighting]


class EchoType(Choice):
    """The category of a detected object. A sensor reveals nothing else about its identity."""

    FLYING = "flying fleet"
    LANDED = "landed fleet"
    CITY = "city"
    MISSILES = "missiles"
    AIRCRAFT = "air group"


class DetectionMethod(Choice):
    EYE = "sight"
    INFRARED = "infrared"
    RADAR = "radar"


class SensorTrack(Entity):
    """An object that a side tracks. One that is lost and detected again gets a new, unrelated track."""

    is_editable = False

    side: OwningSideId
    number: int
    observer: str
    """The name of the fleet that detected it."""
    source: str
    """The address of the tracked entity, which is never shown to the side."""
    lost: GameTime | None = None


class Contact(SensorTrack):
    table = "highfleet.contacts"
    noun = say("sensor contact")
    heading = say("Contacts")

    at: Hex
    echo: EchoType
    means: DetectionMethod
    locked_by: Annotated[str, Ref("highfleet.fleets", "clear")] | None = None

    @property
    def display_name(self) -> str:
        return f"#{self.number}"


class Bearing(SensorTrack):
    """A radar detected by one fleet's ELINT."""

    table = "highfleet.bearings"
    noun = say("ELINT bearing")
    heading = say("ELINT bearings")

    listener: str
    """The address of the fleet that detects it."""
    origin: Hex
    hour: int = Field(ge=1, le=12)
    step: int = Field(ge=1, le=5)

    @property
    def display_name(self) -> str:
        return f"E{self.number}"


class KnownCity(Entity):
    """A city on a side's map. `title` and `type` are empty if only sensors have detected it."""

    table = "highfleet.landmarks"
    noun = say("known city")
    heading = say("Known cities")
    is_editable = False

    side: OwningSideId
    at: Hex
    title: str = ""
    type: CityType | None = None
    holder: str = ""
    """The name of its owner when it was recorded."""


class NamedCounter(Entity):
    """An integer identified by its id: the last number allocated in a series, or the end time of a radio silence."""

    table = "highfleet.tallies"
    noun = say("tally")
    heading = say("Tallies")
    is_editable = False

    last: int = 0
