"""Default names, numbered among the entities of one side."""

from collections.abc import Container
from itertools import chain, count
from typing import Any

from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH
from gmdesk_rules.engine.state.table import Table
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.state.catalogue import Product

_NUMBER_SUFFIX_LENGTH = 10


def generate_unique_name(table: Table[Any], name: str, *sides: str | None) -> str:
    """Return `name`, numbered if a row of one of `sides` has it. Counting other sides' rows would disclose them."""
    return find_free_name(name, {row["name"] for row in table.saved_rows.values() if row.get("side") in sides})


def find_free_name(name: str, used_names: Container[str]) -> str:
    """Return the first of `name`, `name 2`, `name 3`… that is not in `used_names`."""
    stem = name[: MAX_NAME_LENGTH - _NUMBER_SUFFIX_LENGTH]
    numbered = (f"{stem} {number}" for number in count(2))
    return next(candidate for candidate in chain([name], numbered) if candidate not in used_names)


def choose_design_name(world: World, name: str | None, side: str | None) -> str:
    return name or generate_unique_name(world[Product], str(say("Prototype")), side, None)
