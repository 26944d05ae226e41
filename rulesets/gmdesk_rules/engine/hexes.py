"""Flat-top hexes, with directions as clock hours: faces are even hours, corners odd ones."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.name_index import truncate_text
from gmdesk_rules.engine.text import Message, format_value, say

FACES = (12, 2, 4, 6, 8, 10)
MAX_ROUTE_LENGTH = 10_000

# Steps in doubled coordinates, where a row is two half-rows and a column is shifted by one.
_STEPS = {12: (0, -2), 2: (1, -1), 4: (1, 1), 6: (0, 2), 8: (-1, 1), 10: (-1, -1)}
_LEG = re.compile(
    r"[\s,;]*(?:(?:then|and|и|потом|i|potem)\s+)?([0-9]{1,9})\s*(?:at|на|na|@)\s*([0-9]{1,9})[\s,;]*", re.I
)


class Hex(NamedTuple):
    """A hex by column and row, counted from the top left. Odd columns sit half a hex lower."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{self.column},{self.row}"

    @property
    def half_row(self) -> int:
        return 2 * self.row + self.column % 2

    def get_neighbour(self, hour: int) -> Hex:
        """Return the neighbour across the face at the even `hour`."""
        across, down = _STEPS[hour]
        return Hex(self.column + across, (self.half_row + down) // 2)

    def measure_distance(self, other: Hex) -> int:
        """Return the number of steps to `other`."""
        (column, row), (other_column, other_row) = self, other
        across, down = abs(column - other_column), abs(2 * (row - other_row) + column % 2 - other_column % 2)
        return across if down <= across else (across + down) // 2

    def compute_bearing(self, other: Hex) -> int | None:
        """Return the nearest clock hour from this hex to `other`, or None if they are the same hex."""
        (column, row), (other_column, other_row) = self, other
        return _compute_clock_hour(other_column - column, 2 * (row - other_row) + column % 2 - other_column % 2)

    def trace_ray(self, hour: int, hexes: int) -> Iterator[Hex]:
        """Yield `hexes` hexes on the bearing `hour`. Towards a corner the line runs along edges, so they zigzag."""
        current_hex = self
        for count in range(hexes):
            current_hex = current_hex.get_neighbour((hour + (1 if count % 2 else -1) * (hour % 2)) % 12 or 12)
            yield current_hex

    def iterate_within(self, radius: int) -> Iterator[Hex]:
        """Yield every hex within `radius` steps, this one included."""
        for across in range(-radius, radius + 1):
            reach = 2 * radius - abs(across)
            for down in range(-reach, reach + 1, 2):
                yield Hex(self.column + across, (self.half_row + down) // 2)


@lru_cache(maxsize=4096)
def _compute_clock_hour(columns_east: int, half_rows_north: int) -> int | None:
    if not (columns_east or half_rows_north):
        return None
    return round(math.atan2(columns_east * math.sqrt(3), half_rows_north) / math.tau * 12) % 12 or 12


class Leg(NamedTuple):
    """A straight part of a route: `hexes` steps towards `hour`."""

    hexes: int
    hour: int


def get_opposite_hour(hour: int) -> int:
    return (hour + 6) % 12 or 12


def walk_route(start: Hex, route: Iterable[Leg]) -> Iterator[Hex]:
    """Yield the hexes that `route` enters, in order."""
    for leg in route:
        for _ in range(leg.hexes):
            start = start.get_neighbour(leg.hour)
            yield start


def find_route(start: Hex, end: Hex) -> list[Leg]:
    """Return a shortest route that stays inside the columns and rows spanned by `start` and `end`."""
    hours: list[int] = []
    rows = range(min(start.row, end.row), max(start.row, end.row) + 1)
    while start != end:
        nearer = [
            hour for hour in FACES if start.get_neighbour(hour).measure_distance(end) < start.measure_distance(end)
        ]
        inside = [hour for hour in nearer if start.get_neighbour(hour).row in rows] or nearer
        hours.append(hours[-1] if hours and hours[-1] in inside else inside[0])
        start = start.get_neighbour(hours[-1])
    return merge_legs(Leg(1, hour) for hour in hours)


def merge_legs(route: Iterable[Leg]) -> list[Leg]:
    """Return `route` with each run of legs at the same hour merged into one."""
    return [Leg(sum(leg.hexes for leg in run), hour) for hour, run in groupby(route, lambda leg: leg.hour)]


def describe_route(route: Iterable[Leg]) -> list[Message]:
    return [say("{hexes} at {hour}", hexes=hexes, hour=hour) for hexes, hour in route]


def format_route(route: Iterable[Leg]) -> str:
    return format_value(describe_route(route))


def parse_route(text: str) -> list[Leg]:
    """Parse counts and hours, such as `3 at 2, 2 at 12`."""
    route, position = [], 0
    while position < len(text):
        match = _LEG.match(text, position)
        if not match:
            rest = truncate_text(text[position:])
            raise InputError(
                say("Cannot read “{text}” as a route. Write counts and hours: 3 at 2, 2 at 12.", text=rest)
            )
        route.append(_create_leg(int(match[1]), int(match[2])))
        position = match.end()
    if sum(leg.hexes for leg in route) > MAX_ROUTE_LENGTH:
        raise InputError(say("A route may have at most {most} hexes.", most=MAX_ROUTE_LENGTH))
    return route


def _create_leg(hexes: int, hour: int) -> Leg:
    if not 1 <= hour <= 12:
        raise InputError(say("{hour} is not an hour of the clock.", hour=hour))
    if hour not in FACES:
        raise InputError(
            say(
                "{hour} o'clock is a corner of the hex. Go at {before} or {after}.",
                hour=hour,
                before=hour - 1 or 12,
                after=hour + 1,
            )
        )
    if not hexes:
        raise InputError(say("A leg of a route needs at least one hex."))
    return Leg(hexes, hour)
