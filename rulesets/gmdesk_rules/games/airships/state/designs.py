"""The catalogue: guns, and the designs that airships are built to."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Exact, Model, Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.airships.state.boxes import WORKING_BOX, Boxes, SheetSection

MAX_ALTITUDE = 7
MAX_GUNS_PER_MOUNT = 40


class FiringArc(Choice):
    BOW = "bow"
    STARBOARD = "starboard"
    STERN = "stern"
    PORT = "port"
    TOP = "top"
    BOTTOM = "bottom"


class DriveType(Choice):
    ENGINE = "engine"
    SAIL = "sail"


class GunType(Named):
    table = "airships.guns"
    noun = say("gun")
    heading = say("Airships: guns")
    is_in_setup = True

    range: Exact = field("Range", "In units of the table.", default=20, gt=0, le=1000, validate_default=True)
    penetration: int = field("Penetration", "Compared with the target's toughness (AS-08).", default=4, ge=0, le=20)


def _validate_mount_name(name: str) -> str:
    """Require one word, because `name` is typed as a stop's answer and as part of a field's name."""
    if not re.fullmatch(r"[^\W_][\w-]{0,15}", name):
        raise ValueError(str(say("a mount's name is one word of up to 16 letters")))
    return name


type GunId = Annotated[str, Ref(GunType.table)]
type MountName = Annotated[str, AfterValidator(_validate_mount_name)]


class GunMount(Model):
    """Guns of one type that share their arcs."""

    gun: GunId = field("Gun")
    count: int = field("Guns", default=1, ge=1, le=MAX_GUNS_PER_MOUNT)
    arcs: list[FiringArc] = field("Arcs", "Leave out those that the superstructure blocks.", min_length=1)


def _create_default_boxes() -> dict[SheetSection, str]:
    return dict.fromkeys(SheetSection, "") | {
        SheetSection.FRAME: "o###",
        SheetSection.ENGINE: "o##",
        SheetSection.LEVITATOR: "o##",
    }


class AirshipDesign(Named):
    """A blank ship sheet. Its airships share it, and store only their own damage."""

    table = "airships.designs"
    noun = say("design")
    heading = say("Airships: designs")

    speed: int = field("Speed", "Units of movement in a phase.", default=8, ge=0, le=100)
    drive: DriveType = field("Drive", "A sailing ship never goes astern.", default=DriveType.ENGINE)
    astern: int = field("Astern, %", "The share of its speed that it makes astern.", default=50, ge=0, le=100)
    sharpest_turn: int = field("Sharpest turn", "Degrees in one rotation.", default=90, ge=0, le=90)
    lift: int = field("Lift", "Levels climbed in a phase.", default=1, ge=0, le=MAX_ALTITUDE)
    crystal: bool = field("Crystal levitator", "It can run away when hit (AS-12).", default=False)
    lands_anywhere: bool = field("Lands anywhere", "It needs no berth to land unharmed (AS-13).", default=False)
    toughness: int = field("Toughness", default=3, ge=0, le=20)
    skill: int = field("Gunners' skill", default=3, ge=0, le=10)
    jamming: int = field("Jamming", "Taken off the skill of those who fire at it.", default=0, ge=0, le=10)
    boxes: dict[SheetSection, Boxes] = field(
        "Boxes",
        "In the order in which they are struck: o is armour, # a working box.",
        default_factory=_create_default_boxes,
    )
    mounts: dict[MountName, GunMount] = field("Mounts", default_factory=dict)

    @model_validator(mode="after")
    def _validate_frame(self) -> Self:
        if WORKING_BOX not in self.get_boxes(SheetSection.FRAME):
            raise ValueError(str(say("the frame needs at least one working box")))
        return self

    def get_boxes(self, section: SheetSection) -> str:
        return self.boxes.get(section, "")

    @property
    def gun_count(self) -> int:
        return sum(mount.count for mount in self.mounts.values())


type DesignId = Annotated[str, Ref(AirshipDesign.table)]
