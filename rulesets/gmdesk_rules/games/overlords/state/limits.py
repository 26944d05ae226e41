"""The limits that bound the time and the memory of one command. Forcing does not override them."""

from typing import Any

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.collection_fields import ListField
from gmdesk_rules.engine.state.kinds import FieldType
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say

MAX_FIGHTERS = 500
"""Per encounter."""

MAX_STRIKES_PER_TURN = 10_000
"""One strike is one weapon's part in one attack on one target."""

MAX_DICE_PER_COMMAND = 60_000
"""A run of turns or phases ends after the one in which it reaches this count."""

MAX_COMPARTMENTS = 200
"""Per ship."""

MAX_GEAR_PIECES = 100
"""Per character, or per member of a squad."""

MAX_TEAM_SIZE = 500
"""Applies to the assistants of a ritual or a research project, and to a crew."""

MAX_LABEL_LENGTH = 200
"""A label is repeated in every event and ledger line that it heads."""


class BoundedListField(ListField):
    """A list field that rejects more than `max_length` typed items before any lookup. It does not limit saved lists."""

    def __init__(self, item_type: FieldType, max_length: int) -> None:
        super().__init__(item_type)
        self._max_length = max_length

    def parse_text(self, text: str, world: World) -> list[Any]:
        if sum(bool(part.strip()) for part in text.split(",")) > self._max_length:
            raise InputError(say("The list may have at most {most} items.", most=self._max_length))
        return super().parse_text(text, world)
