"""The catalogues of ship classes, weapons, aircraft and sensors."""

from fractions import Fraction
from typing import Annotated

from pydantic import field_validator

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Exact, Model, Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.state.values import MAX_COUNT, AircraftId, Count, Price, WeaponId

_MAX_SPEED = 10_000


class Element(Choice):
    HULL = "hull"
    GUNS = "guns"
    ENGINES = "engines"
    RADAR = "radar"
    ELINT = "ELINT"
    INFRARED = "infrared"
    FIRE_CONTROL = "fire control"
    GENERATORS = "generators"
    TANKS = "tanks"
    BRIDGE = "bridge"


class SensorKind(Choice):
    RADAR = "radar"
    ELINT = "ELINT"
    INFRARED = "infrared"
    FIRE_CONTROL = "fire control"


class RadarMode(Choice):
    OFF = "off"
    AIR = "air"
    GROUND = "ground"


class WeaponKind(Choice):
    MAIN_GUN = "main gun"
    SECONDARY_GUN = "secondary gun"
    BATTLE_MISSILE = "battle missile"
    TACTICAL_MISSILE = "tactical missile"
    CRUISE_MISSILE = "cruise missile"
    ANTI_RADAR_MISSILE = "anti-radar missile"
    BALLISTIC_MISSILE = "ballistic missile"
    AIR_MISSILE = "air-to-air missile"
    ROCKET = "rocket"
    BOMB = "bomb"


class ShipRole(Choice):
    WARSHIP = "warship"
    FREIGHTER = "freighter"
    CARRIER = "carrier"
    MISSILE_SHIP = "missile ship"


class Accuracy(Model):
    """The accuracy against missiles or aircraft. A shot rolls one `die`, and fails on its lowest `misses` faces."""

    die: int = field("Die", default=1, ge=1, le=100)
    misses: int = field("Faces that miss", default=0, ge=0, le=100)
    percent: int = field("Damage, %", "0: it is of no use against them.", default=0, ge=0, le=100)


class Weapon(Named):
    table = "highfleet.weapons"
    noun = say("weapon")
    heading = say("Weapons")
    is_in_setup = True

    kind: WeaponKind = field("Kind", default=WeaponKind.MAIN_GUN)
    damage: Count = field("Damage", "Of one gun in a salvo, or of one missile.", default=20)
    points: Count = field("Artillery points", "What a salvo costs in battle.", default=0)
    turn: int = field(
        "Turn rating", "Clock hours a turn: a gun's traverse, a missile's manoeuvre.", default=0, ge=0, le=6
    )
    battle_speed: Count = field("Battle speed", "Hexes a turn.", default=0)
    speed: int = field("Speed, km/h", "On the world map.", default=0, ge=0, le=_MAX_SPEED)
    range: Count = field("Range, km", "On the world map.", default=0)
    nuclear: bool = field("Nuclear", default=False)
    guided: bool = field("Guided", "It needs working fire control, and can be aimed at missiles.", default=False)
    durability: Count = field("Durability", "The damage that shoots a missile down.", default=0)
    against_missiles: Accuracy = field("At missiles", default_factory=Accuracy)
    against_aircraft: Accuracy = field("At aircraft", default_factory=Accuracy)
    price: Price = field("Price", default=0)


class Aircraft(Named):
    table = "highfleet.aircraft"
    noun = say("aircraft")
    heading = say("Aircraft")
    is_in_setup = True

    speed: int = field("Speed, km/h", default=600, ge=1, le=_MAX_SPEED)
    radius: Count = field("Radius, km", default=1200)
    durability: Count = field("Durability", default=20)
    weapons: dict[WeaponId, Count] = field("Weapons", default_factory=dict)
    price: Price = field("Price", default=0)


class Sensor(Named):
    table = "highfleet.sensors"
    noun = say("sensor")
    heading = say("Sensors")
    is_in_setup = True

    kind: SensorKind = field("Kind", default=SensorKind.RADAR)
    range: Count = field("Range, km", default=400)


def _create_default_durability() -> dict[Element, int]:
    return {
        Element.HULL: 200,
        Element.GUNS: 40,
        Element.ENGINES: 80,
        Element.GENERATORS: 30,
        Element.TANKS: 30,
        Element.BRIDGE: 20,
    }


class ShipClass(Named):
    table = "highfleet.ship_classes"
    noun = say("ship class")
    heading = say("Ship classes")
    is_in_setup = True

    role: ShipRole = field("Role", default=ShipRole.WARSHIP)
    size: int = field("Size", "Hexes that it covers in battle.", default=1, ge=1, le=3)
    price: Price = field("Price", default=10_000)
    speed: int = field("Speed, km/h", default=200, ge=0, le=_MAX_SPEED)
    battle_speed: Count = field("Battle speed", "Hexes a turn.", default=3)
    tanks: Count = field("Tanks, t", default=300)
    fuel_use: Exact = field("Fuel use", "Tonnes for 1,000 km.", default=Fraction(100), ge=0, le=MAX_COUNT)
    hold: Count = field("Hold", "Its volume.", default=20)
    crew: Count = field("Crew", default=50)
    repair_hours: int = field("Repair time, h", "To restore all its durability.", default=10, ge=0, le=10_000)
    durability: dict[Element, Count] = field("Durability", default_factory=_create_default_durability)
    armour: dict[Element, Count] = field("Armour", default_factory=lambda: {Element.HULL: 100})
    guns: dict[WeaponId, Count] = field("Guns", default_factory=dict)
    missiles: dict[WeaponId, Count] = field("Missiles", default_factory=dict)
    aircraft: dict[AircraftId, Count] = field("Aircraft", default_factory=dict)
    sensors: list[Annotated[str, Ref(Sensor.table)]] = field("Sensors", default_factory=list)

    @field_validator("fuel_use")
    @classmethod
    def _validate_fuel_use(cls, fuel_use: Fraction) -> Fraction:
        """Allow at most two decimal places. Fuel is an exact fraction, whose denominator could outgrow a save."""
        if (fuel_use * 100).denominator != 1:
            raise ValueError(str(say("write at most two decimal places")))
        return fuel_use
