"""Read one cell as the value of a field."""

import re
from fractions import Fraction
from typing import Any

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.collection_fields import ListField
from gmdesk_rules.engine.state.fields import FieldSpec
from gmdesk_rules.engine.state.kinds import HexField
from gmdesk_rules.engine.state.number_fields import NumberField, refuse_ambiguous_number
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.storage.spreadsheets.grids import Cell, TypedCell
from gmdesk_rules.engine.storage.spreadsheets.units import is_unit_of
from gmdesk_rules.engine.text import say

_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]{1,15})?E[-+][0-9]{2}", re.IGNORECASE)
_NUMBER_WITH_UNIT = re.compile(r"(.{0,40}[0-9]) ?([^0-9]{1,12})")
_SPACING = re.compile(r"[^\S ]+")
_INVISIBLE = re.compile(r"[\x00\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# The apostrophe that an export puts before a formula or a fraction.
_ESCAPED = re.compile(r"'(?:'*[=+\-@]|-?[0-9]+/[0-9]+$)")
_ERROR_VALUE = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NUM!|REF!|VALUE!|ДЕЛ/0!|Н/Д|ИМЯ\?|ССЫЛКА!|ЗНАЧ!|N/D!?|ADR!|ARG!)")


def unescape_cell(cell: Cell) -> Cell:
    return cell[1:] if isinstance(cell, str) and _ESCAPED.match(cell) else cell


def normalize_name(cell: Cell) -> Cell:
    """Return the name in `cell` on one line and without invisible characters, as a wrapped cell displays it."""
    return _SPACING.sub(" ", _INVISIBLE.sub("", cell)).strip() if isinstance(cell, str) else cell


def read_cell(cell: Cell, field: FieldSpec, world: World) -> Any:
    """Return the value of `cell` for `field`. Raise BadInput if it has none, or could have two."""
    text, cell_type = str(cell), cell.type if isinstance(cell, TypedCell) else "text"
    if cell_type == "error" or _ERROR_VALUE.fullmatch(text):
        raise InputError(say("the cell holds the formula error {text}.", text=text))
    if cell_type == "date" and (field.name == "name" or isinstance(field.type, NumberField | HexField)):
        raise InputError(say("the cell holds the date or time {text}. Format it as text and retype it.", text=text))
    if cell_type == "number" and "." in text and isinstance(field.type, HexField | ListField):
        # With decimal commas, the hexes 12,1 and 12,10 are the same number.
        raise InputError(say("the cell holds the decimal number {text}. Format it as text and retype it.", text=text))
    if isinstance(field.type, NumberField):
        if (measure := _NUMBER_WITH_UNIT.fullmatch(text)) and is_unit_of(measure[2], field):
            text = measure[1]
        if _EXPONENT.fullmatch(text):
            return field.type.parse_text(str(Fraction(text.replace(",", "."))), world)
        if cell_type == "text":
            refuse_ambiguous_number(text)
    return field.type.parse_text(text, world)
