"""The state as plain data, and changes to it.

Tables and rows are never changed in place. Applying a change copies only the table that it touches, so any
earlier state stays whole and can be kept, compared or written out from another thread.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gmdesk_rules.engine.state.models import Row

type Tables = Mapping[str, Mapping[str, Row]]
"""Rows by table and id."""


class Change(NamedTuple):
    """The fields of one row before and after. A new row has no `old`, and a deleted one no `new`."""

    table: str
    id: str
    old: Row | None
    new: Row | None


def diff_rows(table: str, id: str, old: Row | None, new: Row | None) -> Change | None:
    """Return the change from the row `old` to `new`, with only the fields that differ, or None."""
    if old == new:
        return None
    if old is None or new is None:
        return Change(table, id, old, new)
    return Change(
        table,
        id,
        {name: value for name, value in old.items() if new.get(name) != value},
        {name: value for name, value in new.items() if old.get(name) != value},
    )


def diff_tables(before: Tables, after: Tables) -> Iterator[Change]:
    for table in {**before, **after}:
        old, new = before.get(table, {}), after.get(table, {})
        for id in {**old, **new}:
            if change := diff_rows(table, id, old.get(id), new.get(id)):
                yield change


def apply_changes(tables: Tables, changes: Iterable[Change]) -> Tables:
    copied: dict[str, dict[str, Row]] = {}
    for table, id, old, new in changes:
        if table not in copied:
            copied[table] = dict(tables.get(table, {}))
        rows = copied[table]
        if new is None:
            rows.pop(id, None)
        elif old is None:
            rows[id] = new
        else:
            merged = rows[id] | new
            rows[id] = {name: value for name, value in merged.items() if name in new or name not in old}
    return {table: rows for table, rows in {**tables, **copied}.items() if rows}


def reverse_changes(changes: Sequence[Change]) -> list[Change]:
    """Return the changes that reverse `changes`."""
    return [Change(table, id, new, old) for table, id, old, new in reversed(changes)]
