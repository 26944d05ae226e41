"""The default name, side and position of a new piece."""

import re
from collections import Counter
from fractions import Fraction

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.airships.rules.movement import Pose
from gmdesk_rules.games.airships.state.pieces import Airship, TablePiece
from gmdesk_rules.games.airships.state.skirmish import Skirmish

_MAX_STEM_LENGTH = MAX_NAME_LENGTH // 2 - 10


_DEPLOYMENT_ROWS = (3, 2, 4, 1, 5)
"""The y coordinates of a side's successive ships along its edge, in sixths of the table's depth."""


def generate_piece_name(world: World, entity_type: type[TablePiece], side: str, stem: str) -> str:
    """Return a default name numbered among the pieces of `side` alone.

    The public post must tell all pieces apart, so a `stem` that another side uses takes this side's name as a prefix.
    """
    stem = stem[:_MAX_STEM_LENGTH]
    pattern = re.compile(rf"{re.escape(stem)}( [0-9]+)?")
    if any(row["side"] != side and pattern.fullmatch(row["name"]) for row in world[entity_type].saved_rows.values()):
        stem = f"{world[Side].get_name(side)[:_MAX_STEM_LENGTH]} {stem}"
    return world[entity_type].generate_unique_name(stem)


def find_side_to_deploy(world: World) -> str | None:
    """Return the id of the side with the fewest ships. Once two sides have ships, only sides with ships count."""
    ship_counts = Counter(row["side"] for row in world[Airship].saved_rows.values())
    sides = [id for id in world[Side].ids if id in ship_counts or len(ship_counts) < 2]
    return min(sides, key=ship_counts.__getitem__, default=None)


def compute_deployment_pose(world: World, side: str) -> Pose:
    """Return the default pose of the next ship of `side`.

    Sides alternate between the left and the right edge. When a column is full, the next one is nearer to the middle.
    """
    skirmish, ships = world.get_singleton(Skirmish), world[Airship]
    own_ships = ships.where(side=side)
    other_sides = {row["side"] for row in ships.saved_rows.values()} - {side}
    is_on_left = own_ships[0].x < skirmish.width // 2 if own_ships else len(other_sides) % 2 == 0
    column_index, row_index = divmod(len(own_ships) + len(other_sides) // 2, len(_DEPLOYMENT_ROWS))
    inset = min(skirmish.width * (2 + column_index) // 12, skirmish.width // 2)
    return Pose(
        x=Fraction(inset if is_on_left else skirmish.width - inset),
        y=Fraction(skirmish.depth * _DEPLOYMENT_ROWS[row_index] // 6),
        course=90 if is_on_left else 270,
    )
