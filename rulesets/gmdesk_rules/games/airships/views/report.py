"""A side's report: the turn, the sheets of its own ships, and the public data of the other pieces."""

from collections.abc import Iterator

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.engine.views.report import Chapter
from gmdesk_rules.games.airships.messages import format_count, format_position, format_status
from gmdesk_rules.games.airships.queries.vessels import AirshipVessel, list_vessels_in_play
from gmdesk_rules.games.airships.rules.geometry import measure_range
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.pieces import Airship, SmallCraft, TablePiece
from gmdesk_rules.games.airships.state.skirmish import Skirmish
from gmdesk_rules.games.airships.views.boxes import LEGEND, format_boxes, format_section_effect

_MAX_RANGES_LISTED = 6


def build_report(world: World, side: Side) -> Iterator[Chapter]:
    own_vessels = [AirshipVessel(world, ship) for ship in world[Airship].where(side=side.id)]
    # A side that plays only the campaign's other games gets no chapter from this one.
    if not own_vessels and not world[SmallCraft].where(side=side.id):
        return
    in_play = list_vessels_in_play(world)
    ships = [vessel.ship for vessel in in_play]
    yield Chapter(say("Airship skirmish"), list(_describe_turn(world)))
    yield from (Chapter(vessel.name, list(_describe_own_ship(vessel, ships))) for vessel in own_vessels)
    others = [
        _describe_piece(world, other.ship, [other.design.name, other.condition])
        for other in in_play
        if other.ship.side != side.id
    ]
    yield Chapter(say("Other ships"), [*others, *_describe_wrecks(world, side)])
    yield Chapter(say("Small craft"), [_describe_piece(world, craft, []) for craft in world[SmallCraft]])


def _describe_turn(world: World) -> Iterator[Message]:
    skirmish = world.get_singleton(Skirmish)
    yield format_status(world)
    if skirmish.order:
        yield say("Order of movement: {sides}", sides=[world[Side].get_name(side) for side in skirmish.order])
    yield say("The table is {width} by {depth}, from its top left corner", width=skirmish.width, depth=skirmish.depth)
    yield say("Boxes: {legend}", legend=LEGEND)


def _describe_own_ship(vessel: AirshipVessel, ships: list[Airship]) -> Iterator[Message]:
    design = vessel.design
    yield say("{design}: {condition}", design=design.name, condition=vessel.condition)
    if not vessel.is_in_play:
        return
    yield say("Place: {place}", place=format_position(vessel.ship))
    yield say(
        "Toughness {toughness}, gunners' skill {skill}, sharpest turn {degrees}°",
        toughness=design.toughness,
        skill=design.skill,
        degrees=design.sharpest_turn,
    )
    for section in SheetSection:
        if boxes := design.get_boxes(section):
            marked = format_boxes(boxes, vessel.count_marked_boxes(section))
            yield say(
                "{row}: {boxes} ({effect})", row=section, boxes=marked, effect=format_section_effect(vessel, section)
            )
    for name, count in vessel.working_guns.items():
        gun = vessel.get_gun_type(name)
        yield say(
            "Mount {mount}: {guns}, range {range}, penetration {penetration}; arcs: {arcs}",
            mount=name,
            guns=format_count(gun.name, count),
            range=gun.range,
            penetration=gun.penetration,
            arcs=design.mounts[name].arcs,
        )
    for enemy in vessel.list_enemies_by_range(ships)[:_MAX_RANGES_LISTED]:
        distance, arcs = measure_range(vessel.ship, enemy), list(vessel.group_guns_by_bearing_arc(enemy))
        yield say("Range to {name}: {range}; arcs: {arcs}", name=enemy.name, range=distance, arcs=arcs)


def _describe_wrecks(world: World, side: Side) -> Iterator[Message]:
    """Yield a line for each ship of another side that is out of play."""
    for ship in world[Airship]:
        if ship.side != side.id and not (vessel := AirshipVessel(world, ship)).is_in_play:
            attributes = [world[Side].get_name(ship.side), vessel.design.name]
            yield say("{name} ({about}): {place}", name=ship.name, about=attributes, place=vessel.condition)


def _describe_piece(world: World, piece: TablePiece, attributes: list[str]) -> Message:
    side = world[Side].get_name(piece.side)
    return say("{name} ({about}): {place}", name=piece.name, about=[side, *attributes], place=format_position(piece))
