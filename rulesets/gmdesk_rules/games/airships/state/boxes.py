"""The six rows of a sheet, and how a row of boxes is typed."""

import re
from typing import Annotated

from pydantic import StringConstraints

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.name_index import normalize_text, truncate_text
from gmdesk_rules.engine.state.kinds import FieldType
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Choice, say

ARMOUR_BOX, WORKING_BOX = "o", "#"
MAX_ROW_LENGTH = 40

_RUN_PATTERN = re.compile(r"([0-9]{0,3})([o#])")
# A Russian layout has № on the key of #.
_ALTERNATIVE_SYMBOLS = str.maketrans({"○": ARMOUR_BOX, "●": WORKING_BOX, "№": WORKING_BOX, " ": None})


class SheetSection(Choice):
    """A row of boxes. The members are in the order of the d6 faces that select them (AS-10)."""

    FRAME = "frame"
    ENGINE = "engine"
    LEVITATOR = "levitator"
    FLAK = "flak"
    HEAVY = "heavy"
    CREW = "crew"


class BoxRowField(FieldType):
    hint = say("boxes, such as oo### or 2o 3#")

    def parse_text(self, text: str, world: World) -> str:
        normalized = normalize_text(text.translate(_ALTERNATIVE_SYMBOLS))
        if _RUN_PATTERN.sub("", normalized):
            raise InputError(
                say(
                    "“{text}” is not a row of boxes. Write o for armour and # for a working box: oo### or 2o 3#.",
                    text=truncate_text(text),
                )
            )
        boxes = "".join(box * int(count or 1) for count, box in _RUN_PATTERN.findall(normalized))
        if len(boxes) > MAX_ROW_LENGTH:
            raise InputError(say("A row may have at most {most} boxes.", most=MAX_ROW_LENGTH))
        return boxes


type Boxes = Annotated[str, StringConstraints(pattern=r"^[o#]*$", max_length=MAX_ROW_LENGTH), BoxRowField()]
"""A row's boxes, in the order in which they are struck."""
