"""Writing the entities of one type as CSV."""

import csv
import io
import re

from gmdesk_rules.engine.name_index import fold_name
from gmdesk_rules.engine.state.fields import FieldSpec, list_leaf_fields
from gmdesk_rules.engine.state.kinds import HexField
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.state.number_fields import NumberField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.storage.spreadsheets.columns import ID_COLUMN, list_columns
from gmdesk_rules.engine.text import format_value, get_current_language

# A spreadsheet runs a cell that starts so as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def export_csv(world: World, entity_type: type[Entity]) -> str:
    """Return the entities as CSV.

    Russian and Polish get semicolons and decimal commas, as their spreadsheets expect.
    """
    fields, entities = list_columns(entity_type), list(world[entity_type])
    labels = [format_value(field.label) for field in fields]
    header = [label if labels.count(label) == 1 else field.name for label, field in zip(labels, fields, strict=True)]
    uses_decimal_comma = get_current_language() != "en"
    rows = [header]
    for entity in entities:
        values = {leaf.name: leaf.default for leaf in list_leaf_fields(entity_type, entity.dump_row())}
        rows.append(
            [
                _format_cell(field, values.get(field.name), world, uses_decimal_comma=uses_decimal_comma)
                for field in fields
            ]
        )
    if len({fold_name(entity.display_name) for entity in entities}) < len(entities):
        rows = [[*row, id] for row, id in zip(rows, [ID_COLUMN, *world[entity_type].ids], strict=True)]
    text = io.StringIO()
    csv.writer(text, delimiter=";" if uses_decimal_comma else ",").writerows(rows)
    return text.getvalue()


def _format_cell(field: FieldSpec, value: object, world: World, *, uses_decimal_comma: bool) -> str:
    text = "" if value is None else field.type.format_value(value, world)
    if isinstance(field.type, NumberField):
        # A trailing zero keeps 1.125 from reading as a thousand and more; a fraction would turn into a date.
        text = re.sub(r"\.([0-9]{3})$", r".\g<1>0", text).replace(".", "," if uses_decimal_comma else ".")
        return f"'{text}" if "/" in text else text
    if isinstance(field.type, HexField):
        return text.replace(",", ", ")  # a spreadsheet with decimal commas would save 12,10 as 12,1
    return f"'{text}" if _FORMULA.match(text) else text
