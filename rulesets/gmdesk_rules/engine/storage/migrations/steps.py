"""The versioned steps from each save format to the next, as functions of one row of plain data.

A step is keyed by the format that it produces. The engine's steps are here, and a game's are `ROW_MIGRATIONS` in its
`migrations` module. A step does not mutate its row, and returns a row of the newer format unchanged.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec

from gmdesk_rules.engine.loader import load_games
from gmdesk_rules.engine.ruleset import Ruleset
from gmdesk_rules.engine.state.changes import Tables
from gmdesk_rules.engine.state.core import CampaignSettings
from gmdesk_rules.engine.state.models import Row
from gmdesk_rules.engine.state.world import SINGLETON_ID
from gmdesk_rules.engine.storage.document import iterate_sections
from gmdesk_rules.engine.storage.files import FORMAT
from gmdesk_rules.engine.text import LANGUAGES, get_current_language, translate_catalogue_name, use_language

type RowMigration = Callable[[str, Row], Row]
"""Takes the name of a table and one of its rows, and returns the converted row."""


class Migration:
    """All steps from `source_format` to the current format, for a campaign with the games `ruleset_ids`."""

    def __init__(self, source_format: int, ruleset_ids: Sequence[str], language: str) -> None:
        """`language` becomes the campaign's language, if `source_format` did not store one."""
        engine_steps: dict[int, RowMigration] = {2: partial(_add_campaign_language, language)}
        owners = [engine_steps, *_load_game_steps(load_games(tuple(ruleset_ids)).rulesets)]
        versions = range(source_format + 1, FORMAT + 1)
        self._steps = [steps[version] for version in versions for steps in owners if version in steps]

    def convert_row(self, table: str, row: Row) -> Row:
        for step in self._steps:
            row = step(table, row)
        return row

    def convert_tables(self, tables: Tables) -> Tables:
        return {table: {id: self.convert_row(table, row) for id, row in rows.items()} for table, rows in tables.items()}


def migrate_document(document: Row, source_format: int) -> None:
    """Convert in place a `document` that a person may have edited. Validation reports malformed parts later."""
    malformed = suppress(KeyError, TypeError, AttributeError, ValueError)
    with malformed:
        ruleset_ids = document[CampaignSettings.table]["rulesets"]
        migration = Migration(source_format, ruleset_ids, get_current_language())
        for entity_type, rows in iterate_sections(document, load_games(tuple(ruleset_ids))):
            for row in rows.values():
                with malformed:
                    converted = dict(migration.convert_row(entity_type.table, row))
                    row.clear()
                    row.update(converted)


def infer_language(tables: Tables) -> str:
    """Return the language in which a format-1 campaign was created, as the names in its catalogues show it.

    A demo has English names in every language, so English names yield the console's current language.
    """
    match_counts = dict.fromkeys(LANGUAGES, 0)
    for ruleset in load_games(tuple(tables[CampaignSettings.table][SINGLETON_ID]["rulesets"])).rulesets:
        sections = iterate_sections({ruleset.id: ruleset.load_data("catalogue")}, load_games((ruleset.id,)))
        for entity_type, rows in sections:
            for id, row in rows.items():
                saved_name = tables.get(entity_type.table, {}).get(id, {}).get("name")
                for language in LANGUAGES if "name" in row and saved_name != row["name"] else ():
                    with use_language(language):
                        match_counts[language] += saved_name == translate_catalogue_name(
                            row["name"], ruleset.directory / "locale"
                        )
    return max(LANGUAGES, key=match_counts.__getitem__) if any(match_counts.values()) else get_current_language()


def _load_game_steps(rulesets: Sequence[Ruleset]) -> Iterator[dict[int, RowMigration]]:
    modules = (f"{ruleset.package}.migrations" for ruleset in rulesets)
    return (import_module(module).ROW_MIGRATIONS for module in modules if find_spec(module))


def _add_campaign_language(language: str, table: str, row: Row) -> Row:
    return {"language": language} | row if table == "campaign" else row
