"""Fitting guns to a design."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.number_fields import AmountField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.airships.procedures.damage import resolve_gun_losses
from gmdesk_rules.games.airships.queries.vessels import AirshipVessel
from gmdesk_rules.games.airships.rules.damage import count_working_boxes
from gmdesk_rules.games.airships.state.boxes import MAX_ROW_LENGTH, WORKING_BOX, SheetSection
from gmdesk_rules.games.airships.state.designs import (
    MAX_GUNS_PER_MOUNT,
    AirshipDesign,
    DesignId,
    FiringArc,
    GunId,
    GunMount,
    GunType,
    MountName,
)
from gmdesk_rules.games.airships.state.pieces import Airship


class MountGuns(Action):
    """Add a mount of guns to a design, change one, or with 0 guns remove it. The heavy row keeps a box for each gun."""

    verb = "arm"
    title = say("Mount guns")
    rules = ("AS-06", "AS-11", "AS-14")
    positional = ("design", "mount", "count", "gun")
    is_override = True

    design: DesignId = field("Design")
    mount: MountName = field("Mount", "One word that names it: turret, chaser, port.")
    count: int = field("Guns", "0 removes the mount.", default=1, ge=0, le=MAX_GUNS_PER_MOUNT)
    gun: GunId | None = field("Gun", "Empty: as it is now.", default=None)
    arcs: list[FiringArc] = field("Arcs", "Leave out those that the superstructure blocks.", default_factory=list)

    @classmethod
    @field_suggestion("count")
    def suggest_gun_count(cls, world: World, design: str, mount: str) -> int | None:
        existing = _find_mount(world, design, mount)
        return existing.count if existing else None

    @classmethod
    @field_suggestion("gun")
    def suggest_gun_type(cls, world: World, design: str | None = None, mount: str = "") -> str | None:
        existing = _find_mount(world, design, mount)
        return existing.gun if existing else next(iter(world[GunType].ids), None)

    @classmethod
    @field_suggestion("arcs")
    def suggest_arcs(cls, world: World, design: str | None = None, mount: str = "") -> list[FiringArc]:
        existing = _find_mount(world, design, mount)
        return existing.arcs if existing else [FiringArc.BOW]

    @classmethod
    @field_choices("count")
    def allow_relative_gun_count(cls, world: World, design: str, mount: str) -> AmountField:
        existing = _find_mount(world, design, mount)
        return AmountField(existing.count if existing else 0)

    def apply(self, act: Act) -> None:
        design = act.world[AirshipDesign][self.design]
        existing = design.mounts.pop(self.mount, None)
        if self.count:
            design.mounts[self.mount] = mount = self._build_mount(existing)
            text = say(
                "{design}, mount {mount}: {gun} ×{count}; arcs: {arcs}.",
                design=design.name,
                mount=self.mount,
                gun=act.world[GunType].get_name(mount.gun),
                count=mount.count,
                arcs=mount.arcs,
            )
        elif existing:
            text = say("{design}: mount {mount} is removed.", design=design.name, mount=self.mount)
        else:
            raise InputError(say("{design} has no mount {mount}.", design=design.name, mount=self.mount))
        design.boxes[SheetSection.HEAVY] = _resize_heavy_row(design.get_boxes(SheetSection.HEAVY), design.gun_count)
        act.add_step(
            SheetSection.HEAVY, design.get_boxes(SheetSection.HEAVY), say("a working box for each gun"), "AS-11"
        )
        act.event(text, "AS-14")
        for ship in act.world[Airship].where(design=design.id):
            resolve_gun_losses(act, AirshipVessel(act.world, ship))

    def _build_mount(self, existing: GunMount | None) -> GunMount:
        gun, arcs = self.gun or (existing and existing.gun), self.arcs or (existing and existing.arcs)
        if not (gun and arcs):
            raise InputError(say("A new mount needs its gun and its arcs."))
        return GunMount(gun=gun, count=self.count, arcs=list(dict.fromkeys(arcs)))


def _resize_heavy_row(boxes: str, gun_count: int) -> str:
    """Return the heavy row `boxes`, extended or truncated at its end to `gun_count` working boxes."""
    while count_working_boxes(boxes) > gun_count:
        boxes = boxes[: boxes.rindex(WORKING_BOX)]
    boxes += WORKING_BOX * (gun_count - count_working_boxes(boxes))
    if len(boxes) > MAX_ROW_LENGTH:
        raise InputError(say("A row may have at most {most} boxes.", most=MAX_ROW_LENGTH))
    return boxes


def _find_mount(world: World, design_id: str | None, mount_name: str) -> GunMount | None:
    return world[AirshipDesign][design_id].mounts.get(mount_name) if design_id else None
