"""Match the cells of a header row to the fields of an entity type."""

from collections.abc import Sequence

from gmdesk_rules.engine.name_index import fold_name
from gmdesk_rules.engine.state.fields import FieldSpec, list_leaf_fields
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.storage.spreadsheets.units import split_unit
from gmdesk_rules.engine.text import format_in_every_language, say

_OTHER_NAME_LABELS = (say("Called"),)


class ColumnNames:
    """A column may be headed by a field's name, or by its label in any language, with or without its unit."""

    def __init__(self, fields: Sequence[FieldSpec]) -> None:
        spellings = [(label, field.name) for field in fields for label in format_in_every_language(field.label)]
        spellings += [(label, "name") for other in _OTHER_NAME_LABELS for label in format_in_every_language(other)]
        without_unit = [(label.partition(",")[0], name) for label, name in spellings]
        inner = [(label.rpartition(":")[2], name) for label, name in without_unit]
        last_word = [(label.rpartition(" ")[2], name) for label, name in without_unit]
        self._exact = _index_unique(spellings) | {
            fold_name(name): name for name in (ID_COLUMN, *(field.name for field in fields))
        }
        self._partial = _index_unique(last_word) | _index_unique(inner) | _index_unique(without_unit)

    def find_field(self, header: str) -> str:
        """Return the name of the field that `header` stands for, or "" if there is none."""
        label = fold_name(split_unit(header)[0].rstrip(":*"))
        return self._exact.get(fold_name(header)) or self._exact.get(label) or self._partial.get(label, "")

    def is_exact(self, header: str) -> bool:
        return fold_name(header) in self._exact


def _index_unique(spellings: Sequence[tuple[str, str]]) -> dict[str, str]:
    """Return field names by folded label, without the labels that fit several fields."""
    meanings: dict[str, set[str]] = {}
    for label, name in spellings:
        meanings.setdefault(fold_name(label), set()).add(name)
    return {label: names.pop() for label, names in meanings.items() if len(names) == 1}


ID_COLUMN = "id"


def list_columns(entity_type: type[Entity]) -> list[FieldSpec]:
    return list(list_leaf_fields(entity_type, {}))
