"""The references and bounded numbers that the game's fields share."""

from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.state.kinds import Ref

MAX_COUNT = 1_000_000
MAX_GOLD = 10**13
MAX_TEXT_LENGTH = 10_000

type Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
type Price = Annotated[int, Field(ge=0, le=1000 * MAX_COUNT)]
type GameTime = Annotated[int, Field(ge=0, le=10**12)]
"""Minutes since the campaign began."""

type AircraftId = Annotated[str, Ref("highfleet.aircraft")]
type CipherId = Annotated[str, Ref("highfleet.ciphers")]
type CityId = Annotated[str, Ref("highfleet.cities")]
type CommanderId = Annotated[str, Ref("highfleet.commanders")]
type FleetId = Annotated[str, Ref("highfleet.fleets")]
type GoodId = Annotated[str, Ref("highfleet.goods")]
type ShipClassId = Annotated[str, Ref("highfleet.ship_classes")]
type ShipId = Annotated[str, Ref("highfleet.ships")]
type WeaponId = Annotated[str, Ref("highfleet.weapons")]

type OwningSideId = Annotated[str, Ref("sides", "cascade")]
"""The id of a side whose deletion also deletes the referring entity."""
