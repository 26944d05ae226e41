"""An open battle, and the ships and projectiles on its board."""

from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, Field

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.hexes import FACES, Hex
from gmdesk_rules.engine.state.fields import OpaqueField
from gmdesk_rules.engine.state.kinds import HexField, Ref
from gmdesk_rules.engine.state.models import Entity, Exact, Model, Named, field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.tactical.settings import MAX_BOARD_SIZE
from gmdesk_rules.games.highfleet.state.values import MAX_COUNT, Count, OwningSideId


def _validate_face(hour: int) -> int:
    if hour not in FACES:
        raise ValueError(str(say("must be an even hour, from 2 to 12")))
    return hour


type ClockHour = Annotated[int, Field(ge=1, le=12)]
type HexFace = Annotated[int, AfterValidator(_validate_face)]
type _BattleId = Annotated[str, Ref("highfleet.battles", "cascade")]


class Camp(Choice):
    ATTACKERS = "attackers"
    DEFENDERS = "defenders"

    @property
    def other(self) -> Camp:
        return Camp.DEFENDERS if self is Camp.ATTACKERS else Camp.ATTACKERS


class BoardWreck(Model):
    name: str
    at: Hex


class Battle(Entity):
    table = "highfleet.battles"
    noun = say("board battle")
    heading = say("Battles")
    is_editable = False

    at: Hex
    """The battle's position on the world map."""
    columns: int = Field(ge=1, le=MAX_BOARD_SIZE)
    rows: int = Field(ge=1, le=MAX_BOARD_SIZE)
    round: int = 1
    acting: Camp = Camp.ATTACKERS
    fleets: dict[Annotated[str, Ref("highfleet.fleets", "clear")], Camp]
    watchers: dict[Annotated[str, Ref("sides", "clear")], Camp]
    """The camp of each side that sees the board. A mutinous fleet represents no side."""
    titles: Annotated[dict[Camp, list[str]], OpaqueField()]
    """The names of each camp's sides."""
    entered: dict[Camp, Count]
    """The initial number of ships of each camp."""
    launched: Count = 0
    wrecks: list[BoardWreck] = Field(default_factory=list)
    shown: bool = True
    """Whether the master's pane shows this battle, when several are open."""

    def get_camp_names(self, camp: Camp) -> list[str]:
        return self.titles.get(camp, [])

    def contains_position(self, position: Hex) -> bool:
        return 0 <= position.column < self.columns and 0 <= position.row < self.rows

    def is_edge(self, position: Hex) -> bool:
        return position.column in (0, self.columns - 1) or position.row in (0, self.rows - 1)


class TurnUsage(Model):
    """The movement, rotation and weapons that a ship has used in the current turn."""

    ordered: bool = False
    hexes: int = 0
    rotated: bool = False
    points: int = 0
    traversed: Annotated[tuple[int, int], OpaqueField()] = (0, 0)
    salvos: list[int] = Field(default_factory=list)
    """The bearing of each salvo fired."""
    missiles: int = 0
    flares: bool = False


class FuelFire(Model):
    """Burning fuel, in tonnes. It deals damage at the end of each turn of `camp`, in whose turn it started."""

    greatest: Exact = field("Greatest volume, t", default=Fraction(0), ge=0)
    burning: Exact = field("Burning, t", default=Fraction(0), ge=0)
    camp: Camp = field("Burns after the turn of", default=Camp.ATTACKERS)


class BoardPositionField(HexField):
    """A hex that must lie on the board of an open battle."""

    def parse_text(self, text: str, world: World) -> list[int]:
        position = Hex(*super().parse_text(text, world))
        if not any(battle.contains_position(position) for battle in world[Battle]):
            raise InputError(say("Hex {hex} is off the board.", hex=str(position)))
        return list(position)


class Combatant(Named):
    """A ship on the board, with its board name. Its damage is stored in the `Ship`."""

    table = "highfleet.combatants"
    noun = say("combatant")
    heading = say("Ships in battle")
    creation_verb = "battle"

    battle: _BattleId = field("Battle")
    ship: Annotated[str, Ref("highfleet.ships", "cascade")] = field("Ship")
    side: OwningSideId = field("Side")
    camp: Camp = field("Camp")
    at: Annotated[Hex, BoardPositionField()] = field("Hex", "Of its guns: the bow of two hexes, the middle of three.")
    facing: HexFace = field("Facing")
    aim: ClockHour = field("Guns at")
    aim2: ClockHour = field("Secondary guns at")
    fuel: int = field("Fuel aboard, t", default=0, ge=0, le=1000 * MAX_COUNT)
    extinguishers: Count = field("Extinguishers", default=0)
    blaze: FuelFire = field("Fire", default_factory=FuelFire)
    retreating: int = field("Turns of retreat", default=0, ge=0, le=3)
    towards: HexFace = field("Runs towards", "An hour on the world map.")
    escaped: bool = field("Escaped", default=False)
    effort: Annotated[TurnUsage, OpaqueField()] = field("Used this turn", default_factory=TurnUsage)

    @property
    def bearings(self) -> tuple[int, int]:
        return self.aim, self.aim2


class Projectile(Entity):
    """A salvo or missile. It moves at the start of its camp's turn, and passes through the ship that fired it."""

    is_editable = False

    battle: _BattleId
    side: OwningSideId
    camp: Camp
    shooter: str
    """The board name of the ship that fired it."""
    weapon: str
    damage: int
    speed: int


class Salvo(Projectile):
    table = "highfleet.salvos"
    noun = say("salvo")
    heading = say("Salvos")

    origin: Hex
    hour: ClockHour
    flown: int = 0
    element: Element = Element.HULL


class BattleMissile(Projectile):
    table = "highfleet.battle_missiles"
    noun = say("battle missile")
    heading = say("Battle missiles")

    name: str
    at: Hex
    hour: HexFace
    manoeuvre: int
    durability: int
    target: str = ""
    """The board name of its target. Empty once the lock is lost."""
