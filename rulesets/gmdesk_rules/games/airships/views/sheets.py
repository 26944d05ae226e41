"""The Airships pane: each ship's sheet as damage record and editor, the small craft, and the designs."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.fields import list_leaf_fields
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.details import create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Gauge, Line, Span, TextStyle, get_side_style
from gmdesk_rules.engine.views.panes import (
    Column,
    Detail,
    EditableCell,
    Item,
    Listing,
    Shortcut,
    create_edit_cell,
)
from gmdesk_rules.engine.views.setup import build_plain_detail
from gmdesk_rules.games.airships.queries.vessels import AirshipVessel
from gmdesk_rules.games.airships.rules.damage import count_working_boxes
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.designs import AirshipDesign, GunType
from gmdesk_rules.games.airships.state.pieces import Airship, SmallCraft
from gmdesk_rules.games.airships.views.boxes import (
    LEGEND,
    build_damage_rows,
    build_pending_hits_warning,
    create_condition_span,
    create_row_label,
    format_boxes,
)
from gmdesk_rules.games.airships.views.shortcuts import (
    DEPLOY_SHORTCUT,
    SHIFT_SHORTCUT,
    SHIP_SHORTCUTS,
)
from gmdesk_rules.games.airships.views.table import build_public_lines

_LABEL_WIDTH = 20
_ARM_SHORTCUT = Shortcut("g", "arm", say("mount guns"))
_ALTITUDE_COLUMN = Column(say("Alt"), 3, right=True)
_SHIP_COLUMNS = (Column(say("Airship")), _ALTITUDE_COLUMN, Column(say("Boxes"), 6, spare=1), Column(say("Status"), 10))
_POSITION_FIELDS = ("x", "y", "course", "altitude")
_DESIGN_FIELDS = (
    *("speed", "drive", "astern", "sharpest_turn", "lift", "crystal", "lands_anywhere"),
    *("toughness", "skill", "jamming"),
)


def build_sheets_view(world: World) -> list[Listing[Any]]:
    ships = Listing(
        Airship,
        _SHIP_COLUMNS,
        partial(_build_ship_row, world),
        partial(_build_ship_detail, world),
        (*SHIP_SHORTCUTS, _ARM_SHORTCUT),
    )
    craft = Listing(
        SmallCraft,
        [Column(say("Small craft")), _ALTITUDE_COLUMN],
        lambda token: [Span(token.name, get_side_style(world, token.side)), token.altitude],
        partial(build_plain_detail, world),
        [SHIFT_SHORTCUT],
    )
    designs = Listing(
        AirshipDesign,
        [Column(say("Design")), Column(say("Speed"), 8, right=True), Column(say("Guns"), 6, right=True)],
        lambda design: [design.name, design.speed, design.gun_count],
        lambda design: Detail(design.name, list(_build_design_lines(world, design))),
        [_ARM_SHORTCUT, DEPLOY_SHORTCUT],
    )
    return [ships, craft, designs] if world[SmallCraft].ids else [ships, designs]


def build_side_sheets_view(world: World, side: Side) -> list[Listing[Any]]:
    def build_detail(ship: Airship) -> Detail:
        vessel = AirshipVessel(world, ship)
        return Detail(
            ship.name, [*_build_damage_record(vessel), "", *_build_field_items(world, vessel.design, _DESIGN_FIELDS)]
        )

    own_ids = [ship.id for ship in world[Airship].where(side=side.id)]
    return [Listing(Airship, _SHIP_COLUMNS, partial(_build_ship_row, world), build_detail, ids=own_ids)]


def _build_ship_row(world: World, ship: Airship) -> list[Line]:
    vessel = AirshipVessel(world, ship)
    box_count = sum(map(len, vessel.design.boxes.values()))
    gauge = Gauge(box_count - sum(map(vessel.count_marked_boxes, SheetSection)), box_count, 6)
    name = Span(ship.name, get_side_style(world, ship.side) if vessel.is_in_play else TextStyle.DIM)
    return [name, ship.altitude if vessel.is_in_play else "–", gauge, create_condition_span(vessel.condition)]


def _build_ship_detail(world: World, ship: Airship) -> Detail:
    vessel = AirshipVessel(world, ship)
    design = vessel.design
    lines = [
        *_build_damage_record(vessel),
        "",
        *_build_field_items(world, ship, (*_POSITION_FIELDS, "runaway", "fate", "notes")),
        "",
        create_heading(say("Design {name}, shared by all its ships", name=design.name)),
        *_build_design_lines(world, design),
    ]
    return Detail(ship.name, lines, related=[design])


def _build_damage_record(vessel: AirshipVessel) -> Iterator[Line | Item]:
    yield from build_public_lines(vessel.world, vessel.ship)
    yield ""
    yield from build_damage_rows(vessel, with_effects=True)
    yield create_dim_span(LEGEND)
    yield from build_pending_hits_warning(vessel)
    guns = vessel.working_guns
    for name, mount in sorted(vessel.design.mounts.items()):
        yield from _build_mount_lines(vessel.world, vessel.design, name, f"{guns[name]}/{mount.count}")


def _build_design_lines(world: World, design: AirshipDesign) -> Iterator[Line | Item]:
    for section in SheetSection:
        boxes = design.get_boxes(section)
        yield Item(
            [create_row_label(section), format_boxes(boxes)], create_edit_cell(design, f"boxes.{section}", boxes)
        )
    heavy_box_count = count_working_boxes(design.get_boxes(SheetSection.HEAVY))
    if heavy_box_count != design.gun_count:
        yield Span(
            say("! Heavy boxes: {boxes}; guns: {guns}", boxes=heavy_box_count, guns=design.gun_count), TextStyle.WARN
        )
    yield from _build_field_items(world, design, _DESIGN_FIELDS)
    for name, mount in sorted(design.mounts.items()):
        guns, arcs = _build_mount_lines(world, design, name, f"×{mount.count}")
        yield Item(guns, EditableCell("arm", {"design": design.id, "mount": name}, "count", mount.count))
        yield Item(arcs, create_edit_cell(design, f"mounts.{name}.arcs", [arc.value for arc in mount.arcs]))


def _build_mount_lines(world: World, design: AirshipDesign, name: str, count_text: str) -> tuple[Line, Line]:
    mount = design.mounts[name]
    gun = world[GunType][mount.gun]
    statistics = say("range {range}, pen. {penetration}", range=gun.range, penetration=gun.penetration)
    gun_line: Line = [Span(name, TextStyle.STRONG), f" {count_text} {gun.name} ", create_dim_span(statistics)]
    return gun_line, ["  ", create_dim_span(mount.arcs)]


def _build_field_items(world: World, entity: Entity, field_names: Collection[str]) -> Iterator[Item]:
    for leaf in list_leaf_fields(type(entity), entity.dump_row()):
        if leaf.name in field_names:
            text = "–" if leaf.default in (None, "") else leaf.type.format_value(leaf.default, world)
            yield Item(
                [Span(leaf.label, TextStyle.DIM, _LABEL_WIDTH), " ", text],
                create_edit_cell(entity, leaf.name, leaf.default),
            )
