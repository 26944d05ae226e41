"""The entities of one type, built from their rows on demand."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import count
from typing import Any

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.name_index import NameIndex, create_slug
from gmdesk_rules.engine.state.changes import Change, diff_rows
from gmdesk_rules.engine.state.models import Entity, Named, Row
from gmdesk_rules.engine.state.validation import validate_entity

type IdOrderCache = dict[str, tuple[Mapping[str, Row], list[str]]]
"""By table name, the rows that were last listed and their sorted ids. Rows are never mutated, so identity suffices."""


class Table[E: Entity]:
    """The entities of one type. They are always listed in the order of their ids, so undo cannot reorder them."""

    def __init__(self, entity_type: type[E], saved_rows: Mapping[str, Row], id_orders: IdOrderCache) -> None:
        self._id_orders = id_orders
        self.entity_type = entity_type
        self.saved_rows = saved_rows
        self._loaded: dict[str, E] = {}
        self._removed: set[str] = set()

    def __getitem__(self, id: str) -> E:
        if id not in self._loaded:
            if id in self._removed:
                raise KeyError(id)
            self._loaded[id] = self.entity_type.model_validate({**self.saved_rows[id], "id": id})
        return self._loaded[id]

    def __contains__(self, id: object) -> bool:
        return id in self._loaded or (id in self.saved_rows and id not in self._removed)

    def __iter__(self) -> Iterator[E]:
        return iter([self[id] for id in self.ids])

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def ids(self) -> list[str]:
        """Numeric ids first, in numeric order, and then the others in alphabetical order."""
        if self._removed or not self._loaded.keys() <= self.saved_rows.keys():
            return _sort_ids((self.saved_rows.keys() - self._removed) | self._loaded.keys())
        rows, ids = self._id_orders.get(self.entity_type.table, (None, []))
        if rows is not self.saved_rows:
            ids = _sort_ids(set(self.saved_rows))
            self._id_orders[self.entity_type.table] = self.saved_rows, ids
        return ids

    @cached_property
    def name_index(self) -> NameIndex:
        return NameIndex(self.entity_type.noun, {id: self.get_name(id) for id in self.ids})

    def get_name(self, id: str) -> str:
        return self._loaded[id].display_name if id in self._loaded else str(self.saved_rows[id].get("name", id))

    def get(self, id: str | None) -> E | None:
        return self[id] if id is not None and id in self else None

    def where(self, **expected_values: str | int | Hex | None) -> list[E]:
        """Return the entities whose fields have `expected_values`, without building the others."""
        ids, loaded, saved_rows = self.ids, self._loaded, self.saved_rows
        for name, value in expected_values.items():
            saved_value = list(value) if isinstance(value, Hex) else value
            ids = [
                id
                for id in ids
                if (getattr(loaded[id], name) == value if id in loaded else saved_rows[id].get(name) == saved_value)
            ]
        return [self[id] for id in ids]

    def group_by(self, name: str) -> dict[Any, list[E]]:
        """Return all entities by the value of the field `name`. This is one pass, where repeated `where` makes many."""
        groups: dict[Any, list[E]] = {}
        for entity in self:
            groups.setdefault(getattr(entity, name), []).append(entity)
        return groups

    def add(self, entity: E) -> E:
        """Add `entity`. Unless it has an id, it gets one derived from its name, or the next number."""
        entity.id = entity.id or self._generate_id(create_slug(entity.name) if isinstance(entity, Named) else "")
        self._loaded[entity.id] = entity
        self._invalidate_indexes()
        return entity

    def remove(self, id: str) -> None:
        """Delete the entity `id`. Each `Ref`'s `on_delete` is applied when the action ends."""
        self._loaded.pop(id, None)
        self._removed.add(id)
        self._invalidate_indexes()

    def generate_unique_name(self, name: str) -> str:
        """Return `name`, or the first of `name 2`, `name 3`… that no entity has."""
        taken = set(self.name_index.names.values())
        return next(free for n in count(1) if (free := name if n == 1 else f"{name} {n}") not in taken)

    def list_changes(self) -> Iterator[Change]:
        for id in sorted((self._removed & self.saved_rows.keys()) - self._loaded.keys()):
            yield Change(self.entity_type.table, id, self.saved_rows[id], None)
        for id, entity in self._loaded.items():
            row = entity.dump_row()
            if change := diff_rows(self.entity_type.table, id, self.saved_rows.get(id), row):
                validate_entity(self.entity_type, row, entity.display_name)
                yield change

    def _generate_id(self, stem: str) -> str:
        from_name = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        candidates = from_name if stem else map(str, self._numbers)
        return next(id for id in candidates if id not in self.saved_rows and id not in self._loaded)

    @cached_property
    def _numbers(self) -> Iterator[int]:
        return count(1 + max(map(int, filter(str.isdecimal, self.saved_rows)), default=0))

    def _invalidate_indexes(self) -> None:
        vars(self).pop("ids", None)
        vars(self).pop("name_index", None)


def _sort_ids(ids: set[str]) -> list[str]:
    numbered = sorted(filter(str.isdecimal, ids), key=lambda id: (len(id), id))
    return numbered + sorted(ids.difference(numbered))
