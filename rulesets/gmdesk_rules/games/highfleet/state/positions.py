"""The limit on the world's size, and the field type of a position on the world map.

The position is checked when it is typed, not when it is loaded, so that a campaign saved with one off the map opens.
"""

from typing import Annotated

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.kinds import HexField
from gmdesk_rules.engine.state.world import SINGLETON_ID, World
from gmdesk_rules.engine.text import Message, say

MAX_MAP_SIZE = 1000
"""The maximum number of columns, and of rows."""


def is_within_size_limit(position: Hex) -> bool:
    return 0 <= position.column < MAX_MAP_SIZE and 0 <= position.row < MAX_MAP_SIZE


def describe_off_map(position: Hex, column_count: int, row_count: int) -> Message:
    return say(
        "Hex {hex} is off the map, which ends at {corner}. `edit map` makes it larger, up to {size} by {size} hexes.",
        hex=str(position),
        corner=str(Hex(column_count - 1, row_count - 1)),
        size=MAX_MAP_SIZE,
    )


class MapPositionField(HexField):
    def parse_text(self, text: str, world: World) -> list[int]:
        column, row = super().parse_text(text, world)
        map_settings = world.get_table("highfleet.map")[SINGLETON_ID].dump_row()
        if column >= map_settings["columns"] or row >= map_settings["rows"]:
            raise InputError(describe_off_map(Hex(column, row), map_settings["columns"], map_settings["rows"]))
        return [column, row]


type MapHex = Annotated[Hex, MapPositionField()]
