"""A spatial index, to find the sensor nodes near a hex without scanning the whole map."""

from collections.abc import Iterable
from itertools import product

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.games.highfleet.rules.sensors import SensorNode

_CELL_SIZE = 6


class SpatialIndex:
    """Sensor nodes grouped by square cells of `_CELL_SIZE` columns and rows."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], dict[str, SensorNode]] = {}

    def add_node(self, node: SensorNode) -> None:
        self._cells.setdefault(_compute_cell(node.position), {})[node.address] = node

    def remove_node(self, node: SensorNode) -> None:
        del self._cells[_compute_cell(node.position)][node.address]

    def list_nodes_near(self, position: Hex, radius: int) -> list[SensorNode]:
        """Return all nodes within `radius` of `position`. The result may include more distant nodes."""
        left, top = _compute_cell(Hex(position.column - radius, position.row - radius))
        right, bottom = _compute_cell(Hex(position.column + radius, position.row + radius))
        cells = self._cells
        candidate_cells: Iterable[tuple[int, int]] = product(range(left, right + 1), range(top, bottom + 1))
        if (right - left + 1) * (bottom - top + 1) > len(cells):
            candidate_cells = cells
        return [node for cell in candidate_cells if cell in cells for node in cells[cell].values()]


def _compute_cell(position: Hex) -> tuple[int, int]:
    return position.column // _CELL_SIZE, position.row // _CELL_SIZE
