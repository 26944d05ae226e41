"""The state as one nested document: the shape of campaign.toml, of checkpoints and of `show --json`."""

from collections.abc import Iterator, Mapping
from typing import Any

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.loader import GameSet, create_world, load_games
from gmdesk_rules.engine.name_index import suggest_alternative
from gmdesk_rules.engine.ruleset import Ruleset
from gmdesk_rules.engine.state.changes import Tables
from gmdesk_rules.engine.state.core import CampaignSettings
from gmdesk_rules.engine.state.models import Entity, Row, Singleton
from gmdesk_rules.engine.state.references import check_references
from gmdesk_rules.engine.state.validation import validate_entity
from gmdesk_rules.engine.state.world import SINGLETON_ID
from gmdesk_rules.engine.text import say, translate_catalogue_name


def build_document(tables: Tables) -> Row:
    document: Row = {}
    world = create_world(tables)
    for name, entity_type in world.schema.entity_types.items():
        game, _, last = name.rpartition(".")
        table = world[entity_type]
        rows = {id: table.saved_rows[id] for id in table.ids}
        container = document.setdefault(game, {}) if game else document
        container[last] = rows[SINGLETON_ID] if issubclass(entity_type, Singleton) else rows
    return document


def extract_tables(document: Row) -> Tables:
    """Return the tables of a `document` that gmdesk wrote, without validation."""
    games = load_games(tuple(document[CampaignSettings.table]["rulesets"]))
    return {entity_type.table: rows for entity_type, rows in iterate_sections(document, games) if rows}


def validate_document(document: Row) -> Tables:
    """Return the tables of a `document` that a person may have written, with every value and reference validated."""
    settings = validate_entity(
        CampaignSettings,
        _require_table(document.get(CampaignSettings.table, {}), CampaignSettings.table),
        CampaignSettings.table,
    )
    if not settings.rulesets:
        raise InputError(say("campaign.rulesets must name at least one game."))
    games = load_games(tuple(settings.rulesets))
    _refuse_unknown_tables(document, games)
    tables = {
        entity_type.table: _normalize_rows(entity_type, rows)
        for entity_type, rows in iterate_sections(document, games)
        if rows
    }
    for table, rows in tables.items():
        for id in rows:
            check_references(tables, games, table, id)
    return tables


def build_starter_tables(ruleset: Ruleset) -> Tables:
    """Return the catalogues of `ruleset`, with names in the current language, and its default settings."""

    def translate_names(row: Row) -> Row:
        return row | {key: translate_catalogue_name(text, locale) for key, text in row.items() if isinstance(text, str)}

    locale = ruleset.directory / "locale"
    sections = iterate_sections({ruleset.id: ruleset.load_data("catalogue")}, load_games((ruleset.id,)))
    return {
        entity_type.table: _normalize_rows(entity_type, {id: translate_names(row) for id, row in rows.items()})
        for entity_type, rows in sections
        if rows and entity_type in ruleset.entities
    }


def iterate_sections(document: Row, games: GameSet) -> Iterator[tuple[type[Entity], Row]]:
    """Yield each entity type of `games` with its rows in `document`, by id."""
    for name, entity_type in games.entity_types.items():
        section = document
        for part in name.split("."):
            section = _require_table(section.get(part, {}), name)
        yield entity_type, {SINGLETON_ID: section} if issubclass(entity_type, Singleton) else section


def _normalize_rows(entity_type: type[Entity], rows: Mapping[str, Any]) -> dict[str, Row]:
    normal = {}
    for id, row in rows.items():
        key = entity_type.table if issubclass(entity_type, Singleton) else f"{entity_type.table}.{id}"
        if not id or (entity_type.is_editable and any(sign in id for sign in ",:")):
            raise InputError(say("{key}: an id must not be empty, or have a comma or a colon.", key=key))
        normal[id] = validate_entity(entity_type, _require_table(row, key), key).dump_row()
        for name, value in row.items():
            if isinstance(value, bool) and not isinstance(normal[id].get(name), bool):
                raise InputError(say("{key}, {name}: true or false does not belong here.", key=key, name=name))
    return normal


def _require_table(value: Any, key: str) -> Row:
    if not isinstance(value, dict):
        raise InputError(say("{key} must be a table: put its values under a line [{key}].", key=key))
    return value


def _refuse_unknown_tables(document: Row, games: GameSet) -> None:
    ids = [ruleset.id for ruleset in games.rulesets]
    for top, section in document.items():
        for name in [f"{top}.{inner}" for inner in _require_table(section, top)] if top in ids else [top]:
            if name not in games.entity_types:
                hint = suggest_alternative(name, [*games.entity_types, *ids])
                raise InputError(say("{key}: there is no such table.{hint}", key=name, hint=hint))
