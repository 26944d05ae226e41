"""Hulls, lines of fire and the courses of missiles (HF-27, HF-29, HF-30)."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from gmdesk_rules.engine.hexes import FACES, Hex, get_opposite_hour

HOURS_PER_FACE = 2
"""The hours from one face of a hex to the next."""
SEEKER_RANGE_HEXES = 2


def rotate_hour(hour: int, offset: int) -> int:
    return (hour + offset) % 12 or 12


def compute_hour_difference(start: int, end: int) -> int:
    """Return the smaller angle, in clock hours, between the bearings `start` and `end`."""
    return min((start - end) % 12, (end - start) % 12)


def rotate_hour_towards(hour: int, target_hour: int, max_rotation: int) -> int:
    if compute_hour_difference(hour, target_hour) <= max_rotation:
        return target_hour
    return rotate_hour(hour, max_rotation if (target_hour - hour) % 12 <= 6 else -max_rotation)


@cache
def get_neighbours(position: Hex) -> dict[int, Hex]:
    return {hour: position.get_neighbour(hour) for hour in FACES}


@cache
def compute_hull_hexes(position: Hex, facing: int, size: int) -> tuple[Hex, ...]:
    """Return the hexes of a ship, bow first. `position` is the bow at `size` 2 and the middle at `size` 3."""
    line = position.get_neighbour(facing), position, position.get_neighbour(get_opposite_hour(facing))
    return line if size == len(line) else line[1 : 1 + size]


@cache
def compute_salvo_hexes(origin: Hex, hour: int, flown: int) -> tuple[Hex, ...]:
    """Return a salvo's hexes after `flown` hexes. At an odd `hour`, every second step is on the edge of two hexes."""
    sides = (rotate_hour(hour, -1), rotate_hour(hour, 1)) if hour % 2 else (hour, hour)
    position = origin
    for count in range(flown - flown % 2):
        position = position.get_neighbour(sides[count % 2])
    return tuple(dict.fromkeys(position.get_neighbour(side) for side in sides)) if flown % 2 else (position,)


class Sightline(NamedTuple):
    hour: int
    distance: int
    is_halved: bool


def list_sightlines(origin: Hex, target: Hex) -> Sequence[Sightline]:
    """Return the bearings on which a salvo from `origin` crosses `target`."""
    return _compute_sightlines(target.column - origin.column, target.half_row - origin.half_row)


@cache
def _compute_sightlines(column_offset: int, half_row_offset: int) -> list[Sightline]:
    origin, target = Hex(0, 0), Hex(column_offset, half_row_offset // 2)
    distance = origin.measure_distance(target)
    lanes = {hour: compute_salvo_hexes(origin, hour, distance) for hour in range(1, 13)} if distance else {}
    return [Sightline(hour, distance, len(crossed) > 1) for hour, crossed in lanes.items() if target in crossed]


def find_aligned_faces(position: Hex, target: Sequence[Hex]) -> set[int]:
    """Return the headings on which a straight flight from `position` reaches `target`."""
    return {line.hour for part in target for line in list_sightlines(position, part) if line.hour in FACES}


def measure_min_distance(position: Hex, target: Sequence[Hex]) -> int:
    return min(map(position.measure_distance, target))


def choose_face_towards(position: Hex, target: Sequence[Hex]) -> int:
    aligned_faces = find_aligned_faces(position, target)
    return min(
        FACES,
        key=lambda hour: (hour not in aligned_faces, measure_min_distance(get_neighbours(position)[hour], target)),
    )


def trace_missile_course(
    position: Hex, hour: int, target: Sequence[Hex], speed: int, manoeuvre: int
) -> Iterator[tuple[Hex, int]]:
    """Yield each hex of a missile's move, with its heading on leaving it. With an empty `target` it flies straight."""

    def update_heading() -> None:
        nonlocal hour, manoeuvre
        if target:
            heading = _choose_heading(position, hour, target, manoeuvre)
            hour, manoeuvre = heading, manoeuvre - compute_hour_difference(hour, heading)

    update_heading()
    for _ in range(speed):
        position = get_neighbours(position)[hour]
        update_heading()
        yield position, hour


def is_lock_lost(position: Hex, hour: int, target: Sequence[Hex]) -> bool:
    """Return whether a missile that ends its move at `position` with heading `hour` loses its lock on `target`."""
    return measure_min_distance(position, target) <= SEEKER_RANGE_HEXES and hour not in find_aligned_faces(
        position, target
    )


def _choose_heading(position: Hex, hour: int, target: Sequence[Hex], manoeuvre: int) -> int:
    """Return a heading aligned with `target` if possible, or else the one that closes most with the least rotation."""
    aligned_faces = find_aligned_faces(position, target)
    allowed = (face for face in FACES if compute_hour_difference(hour, face) <= manoeuvre)
    return min(
        allowed,
        key=lambda face: (
            face not in aligned_faces,
            measure_min_distance(get_neighbours(position)[face], target),
            compute_hour_difference(hour, face),
        ),
    )
