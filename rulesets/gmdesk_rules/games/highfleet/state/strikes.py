"""Strikes in flight, and the scouting reports of aircraft.

Ships and targets are stored as plain ids and addresses, because they may be destroyed during the flight.
"""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.fields import OpaqueField
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Entity, Model, Named, SavedValue
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.state.orders import SeekerCone
from gmdesk_rules.games.highfleet.state.values import AircraftId, Count, GameTime, OwningSideId, WeaponId


class StrikeStage(Choice):
    OUTBOUND = "outbound"
    SEEKING = "seeking"
    CHASING = "chasing"
    ATTACKING = "attacking"
    RETURNING = "returning"
    PARKED = "parked"


class Flyer(Model):
    """One missile or one aircraft."""

    number: int
    durability: Count
    """The remaining durability. At 0 the flyer is shot down."""
    aircraft: AircraftId | None = None
    carrier: str = ""
    weapons: dict[WeaponId, Count] = Field(default_factory=dict)
    marks: list[str] = Field(default_factory=list)
    """The ids of its target ships."""
    foe: Count = 0
    """In a dogfight, the number of the flyer that it is declared to fire at."""


class PointDefence(Model):
    """One ship's declared gun and missile shots, with the numbers of their target flyers."""

    gun: WeaponId | None = None
    gun_at: int = 0
    missiles_at: list[int] = Field(default_factory=list)


class AttackStepKind(StrEnum):
    AIM = "aim"
    INITIATIVE = "initiative"
    DEFEND = "defend"
    IMPACT = "impact"
    BOMB = "bomb"
    CLASH = "clash"
    SHOOT = "shoot"
    RETURN_FIRE = "return fire"
    NEXT_PASS = "next pass"


class AttackStep(Model):
    """One step of an attack. `who` is a ship's id or a flyer's number."""

    move: Annotated[AttackStepKind, OpaqueField()]
    who: str = ""


class Strike(Named):
    """Missiles of one kind, or else aircraft, that fly together."""

    table = "highfleet.strikes"
    noun = say("strike")
    heading = say("Strikes")
    is_editable = False
    creation_verb = "launch"

    side: OwningSideId
    weapon: WeaponId | None = None
    flyers: list[Flyer]
    stage: StrikeStage = StrikeStage.OUTBOUND
    origin: Hex
    at: Hex
    target: Hex
    quarry: str = ""
    speed: int = Field(ge=1)
    reach: Count
    """In hexes: a missile's range, or the radius of aircraft."""
    endurance: Count
    flown: Count = 0
    due: GameTime | None = None
    """The time at which it enters its next hex."""
    course: int = Field(default=12, ge=1, le=12)
    cone: SeekerCone = SeekerCone.UP
    haven: Annotated[str, Ref("highfleet.cities", "clear")] | None = None
    named: list[str] = Field(default_factory=list)
    """The ids of the ships that its side has chosen as targets."""
    defences: dict[str, PointDefence] = Field(default_factory=dict)
    turns: list[AttackStep] = Field(default_factory=list)
    second: bool = False
    """In a dogfight, whether the other group shoots first."""
    hull_lost: dict[str, Count] = Field(default_factory=dict)
    """The hull damage by ship id, so that casualties are rolled once, at the end of the attack."""
    engaged: bool = False
    """Whether it has attacked a fleet, and not only scouted it."""
    hits: Count = 0
    sunk: Count = 0

    @property
    def surviving_flyers(self) -> list[Flyer]:
        return [flyer for flyer in self.flyers if flyer.durability]

    @property
    def has_attack_begun(self) -> bool:
        """Whether its attack is past the point at which both sides declare their targets."""
        return self.stage is StrikeStage.ATTACKING and not any(
            turn.move in (AttackStepKind.AIM, AttackStepKind.INITIATIVE) for turn in self.turns
        )

    @property
    def is_intercepting(self) -> bool:
        return self.quarry.partition("/")[0] == self.table

    def find_flyer(self, number: int | str) -> Flyer | None:
        return next((flyer for flyer in self.flyers if flyer.number == int(number)), None)


class ScoutingReport(Entity):
    """The result of one air reconnaissance of a fleet."""

    table = "highfleet.scoutings"
    noun = say("air reconnaissance")
    heading = say("Air reconnaissance")
    is_editable = False

    side: OwningSideId
    source: str
    """The fleet's address, which the side never learns."""
    at: Hex
    dated: GameTime
    ships: SavedValue
