"""Typed access to the state.

A `World` builds a model when its row is first accessed, and caches it. Rules mutate those models, and `list_changes`
then compares them with their rows. Discarding a world discards those mutations, which is how previews and rollbacks
work, and an action costs only as much as the entities that it accesses.
"""

from collections.abc import Callable, Sequence
from typing import Any, Final, Protocol

from gmdesk_rules.engine.state.changes import Change, Tables, apply_changes
from gmdesk_rules.engine.state.models import Entity, Singleton
from gmdesk_rules.engine.state.table import IdOrderCache, Table
from gmdesk_rules.engine.text import Message

SINGLETON_ID = "-"


class Game(Protocol):
    """The part of a ruleset that the layers below it need."""

    @property
    def id(self) -> str: ...
    @property
    def prefix(self) -> str: ...
    @property
    def package(self) -> str: ...
    @property
    def entities(self) -> Sequence[type[Entity]]: ...
    @property
    def moment(self) -> Callable[[World], Message]: ...


class Schema[G: Game = Game]:
    """The games of a campaign, and the entity type of each of its tables by name."""

    def __init__(self, core_types: Sequence[type[Entity]], rulesets: Sequence[G]) -> None:
        self.rulesets: Final = rulesets
        self.ruleset_ids = tuple(ruleset.id for ruleset in rulesets)
        entity_types = [*core_types, *(entity_type for ruleset in rulesets for entity_type in ruleset.entities)]
        self.entity_types = {entity_type.table: entity_type for entity_type in entity_types}

    def find_owner(self, declared: type) -> G | None:
        """Return the game that declares the action or entity type `declared`, or None for the engine's own."""
        module = f"{declared.__module__}."
        return next((ruleset for ruleset in self.rulesets if module.startswith(f"{ruleset.package}.")), None)


class World:
    """One state of a campaign. `world[Fleet]` is a table, and `world.get_singleton(Clock)` a singleton."""

    def __init__(self, tables: Tables, schema: Schema, id_orders: IdOrderCache | None = None) -> None:
        self.tables = tables
        self.schema = schema
        self._id_orders = {} if id_orders is None else id_orders
        self._opened_tables: dict[str, Table[Any]] = {}

    def __getitem__[E: Entity](self, entity_type: type[E]) -> Table[E]:
        if entity_type.table not in self._opened_tables:
            self._opened_tables[entity_type.table] = Table(
                entity_type, self.tables.get(entity_type.table, {}), self._id_orders
            )
        return self._opened_tables[entity_type.table]

    def create_fork(self, changes: Sequence[Change] = ()) -> World:
        """Return a new world of the saved rows with `changes` applied. Edits of this world's models are not in it."""
        return World(apply_changes(self.tables, changes) if changes else self.tables, self.schema, self._id_orders)

    def get_table(self, name: str) -> Table[Entity]:
        return self[self.schema.entity_types[name]]

    def get_singleton[S: Singleton](self, entity_type: type[S]) -> S:
        return self[entity_type][SINGLETON_ID]

    def get_entity(self, address: str) -> Entity:
        table, _, id = address.partition("/")
        return self.get_table(table)[id]

    def list_changes(self) -> list[Change]:
        """Return the changes made to the models since this world was created. Each changed row is validated."""
        return [change for table in self._opened_tables.values() for change in table.list_changes()]
