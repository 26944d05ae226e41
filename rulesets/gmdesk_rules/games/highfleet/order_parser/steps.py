"""The parsed forms of the orders that a player can post. Entities are given by id."""

from dataclasses import dataclass, field

from gmdesk_rules.engine.hexes import Leg


@dataclass
class FlyStep:
    """A flight along `legs`, or to `city`."""

    legs: list[Leg] = field(default_factory=list)
    city: str = ""
    afterburner: bool = False


@dataclass
class WaitStep:
    minutes: int = 0
    until: int | None = None


@dataclass
class LandStep:
    city: str = ""


@dataclass
class RefuelStep:
    tonnes: int | None = None
    city: str = ""


@dataclass
class RepairStep:
    ships: list[str] = field(default_factory=list)
    city: str = ""


@dataclass
class RadarStep:
    mode: str


@dataclass
class AssaultStep:
    city: str = ""


@dataclass
class WatchStep:
    pass


@dataclass
class SendStep:
    mhz: int
    text: str
    cipher: str = ""
    at: int | None = None


@dataclass
class SplitStep:
    """A detachment. `after` is the number of route hexes before it; 0 means after the preceding orders."""

    ships: list[str]
    tonnes: int | None = None
    after: int = 0


@dataclass
class LaunchStep:
    """A missile launch at the hex where `legs` end."""

    count: int
    missile: str
    legs: list[Leg]


@dataclass
class HelmStep:
    """A part of a ship's turn on the tactical board."""

    legs: list[Leg]
    secondary: bool = False
    """Whether `aim` and `salvos` are for the secondary guns."""
    aim: int | None = None
    salvos: int = 0
    rotate: int | None = None
    missiles: list[str] = field(default_factory=list)
    target: str = ""
    extinguish: int = 0
    flags: list[str] = field(default_factory=list)


type OrderStep = (
    HelmStep
    | LaunchStep
    | FlyStep
    | WaitStep
    | LandStep
    | RefuelStep
    | RepairStep
    | RadarStep
    | AssaultStep
    | WatchStep
    | SendStep
    | SplitStep
)
