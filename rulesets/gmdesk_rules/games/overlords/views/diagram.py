"""A ship's diagram in box-drawing characters: three compartments per row, joined where they are linked."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from gmdesk_rules.engine.text import Value
from gmdesk_rules.engine.views.details import create_dim_span
from gmdesk_rules.engine.views.lines import Line, Part, Span, TextStyle
from gmdesk_rules.games.overlords.queries.designs import Blueprint
from gmdesk_rules.games.overlords.rules import ships
from gmdesk_rules.games.overlords.state.ships import Compartment

_COLUMN_COUNT = 3
_NEIGHBOUR_OFFSETS = ((0, -1), (0, 1), (1, 0), (-1, 0))

type GridPosition = tuple[int, int]
"""A row index and a column index."""


class CompartmentBox(NamedTuple):
    """The appearance of a compartment. `border` is a set of box-drawing characters, such as `DOUBLE_BORDER`."""

    caption: Value
    style: TextStyle = TextStyle.PLAIN
    border: str = "┌┐└┘─│┴┬┤├"


DOUBLE_BORDER = "╔╗╚╝═║╧╤╢╟"
DASHED_BORDER = "┌┐└┘╌╎┴┬┤├"


def compute_layout(links: Mapping[str, Sequence[str]]) -> dict[GridPosition, str]:
    """Assign grid positions from the most linked compartment outward, each next to as many of its links as possible."""
    grid: dict[GridPosition, str] = {}
    for section in ships.list_connected_sections(links):
        for id in section:
            grid[_choose_position(id, links, grid)] = id
    return grid


def _list_adjacent_positions(position: GridPosition) -> list[GridPosition]:
    return [
        (position[0] + down, position[1] + right)
        for down, right in _NEIGHBOUR_OFFSETS
        if 0 <= position[1] + right < _COLUMN_COUNT
    ]


def _choose_position(id: str, links: Mapping[str, Sequence[str]], grid: Mapping[GridPosition, str]) -> GridPosition:
    def score_position(position: GridPosition) -> tuple[int, int]:
        linked_count = sum(grid.get(neighbour) in links[id] for neighbour in _list_adjacent_positions(position))
        return linked_count, min(
            len(links[id]) - linked_count,
            sum(neighbour not in grid for neighbour in _list_adjacent_positions(position)),
        )

    adjacent_positions = [
        neighbour
        for position, other in grid.items()
        if other in links[id]
        for neighbour in _list_adjacent_positions(position)
        if neighbour not in grid
    ]
    free_positions = ((row, column) for row in count() for column in (1, 0, 2) if (row, column) not in grid)
    return max(adjacent_positions, key=score_position) if adjacent_positions else next(free_positions)


def draw_diagram(
    blueprint: Blueprint, build_box: Callable[[Compartment], CompartmentBox], width: int
) -> Iterator[Line]:
    """Yield the lines of the diagram, then the links between boxes that are not adjacent.

    `width` is a box's inner width.
    """
    grid, links = compute_layout(blueprint.adjacency), blueprint.adjacency
    compartments_by_id = {compartment.id: compartment for compartment in blueprint.compartments}
    undrawn_links = {(id, other) for id in links for other in links[id] if id < other}
    for row in sorted({row for row, _ in grid}):
        lines: list[list[Part]] = [[], [], [], []]
        for column in range(_COLUMN_COUNT):
            id = grid.get((row, column))
            if id is None:
                pieces: Sequence[list[Part]] = [[" " * (width + 3 - (column == 0))]] * len(lines)
            else:
                neighbour_ids = [grid.get((row + down, column + right)) for down, right in _NEIGHBOUR_OFFSETS]
                undrawn_links -= {(id, other) for other in neighbour_ids}
                pieces = _draw_box(
                    compartments_by_id[id],
                    build_box(compartments_by_id[id]),
                    [other in links[id] for other in neighbour_ids],
                    width,
                    column > 0,
                )
            for line, piece in zip(lines, pieces, strict=True):
                line += piece
        yield from lines
    for id, other in sorted(undrawn_links):
        yield create_dim_span(f"{compartments_by_id[id].name} ↔ {compartments_by_id[other].name}")


def _draw_box(
    compartment: Compartment, box: CompartmentBox, doors: Sequence[bool], width: int, has_gap: bool
) -> list[list[Part]]:
    left, right, below, above = doors
    top_left, top_right, bottom_left, bottom_right, horizontal, vertical, door_up, door_down, door_left, door_right = (
        list(box.border)
    )
    space, connector = " " * has_gap, "─" * has_gap

    def draw_edge(first: str, middle: str, last: str) -> list[Part]:
        return [space, Span(first + middle.center(width, horizontal) + last, box.style)]

    name = [
        Span(door_left if left else vertical, box.style),
        Span(compartment.name, TextStyle.STRONG, width),
        Span(door_right if right else vertical, box.style),
    ]
    return [
        draw_edge(top_left, door_up if above else horizontal, top_right),
        [connector if left else space, *name],
        [space, Span(vertical, box.style), Span(box.caption, TextStyle.DIM, width), Span(vertical, box.style)],
        draw_edge(bottom_left, door_down if below else horizontal, bottom_right),
    ]
