"""The `import` action, which applies all rows of a spreadsheet or none."""

import re
from typing import Self

from pydantic import PrivateAttr, ValidationError

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_choices
from gmdesk_rules.engine.builtins.editing import create_entity_type_choice, describe_changes, set_nested_values
from gmdesk_rules.engine.builtins.inputs import ExternalInputAction
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.name_index import fold_name
from gmdesk_rules.engine.state.fields import FieldSpec
from gmdesk_rules.engine.state.kinds import ChoiceField
from gmdesk_rules.engine.state.models import Entity, Named, field
from gmdesk_rules.engine.state.table import Table
from gmdesk_rules.engine.state.validation import explain_validation_error
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.storage.store import CampaignStore
from gmdesk_rules.engine.text import say
lazy from gmdesk_rules.engine.storage.spreadsheets.cells import read_cell
lazy from gmdesk_rules.engine.storage.spreadsheets.columns import ID_COLUMN, list_columns
lazy from gmdesk_rules.engine.storage.spreadsheets.files import read_grids
lazy from gmdesk_rules.engine.storage.spreadsheets.grids import Grid
lazy from gmdesk_rules.engine.storage.spreadsheets.records import (
    ParsedSheet,
    SheetRecord,
    create_cell_error,
    read_sheet,
)

_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
_ROMAN_NUMERAL = re.compile(r"\b[IVX]+\b")


class Import(ExternalInputAction):
    """Add and update things from a spreadsheet. Rows are matched by name; an empty cell changes nothing."""

    verb = "import"
    title = say("Import a spreadsheet")
    positional = ("what", "file")
    is_override = True

    what: str = field("Kind", "What its rows are.")
    file: str = field("File", "The path of a .csv, .xlsx or .ods file.")
    encoding: str = field("Encoding", "Such as cp1251 for Russian Excel, or cp1250 for Polish.", default="utf-8")
    sheet: str = field("Worksheet", "Its name, if several in the workbook could be imported.", default="")
    _grids: list[Grid] = PrivateAttr()

    @classmethod
    @field_choices("what")
    def list_importable_types(cls, world: World) -> ChoiceField:
        return create_entity_type_choice(world.schema, Named)

    def load_inputs(self, store: CampaignStore) -> Self:
        copy = self.model_copy()
        copy._grids = read_grids(self.file.strip(), self.encoding)
        return copy

    def apply(self, act: Act) -> None:
        table = act.world.get_table(self.what)
        sheet = read_sheet(self._grids, table, self.sheet)
        fields = {field.name: field for field in list_columns(table.entity_type)}
        # Rows are matched first, so that a renaming on one line cannot change what a later line means.
        matches = _match_rows(sheet, table)
        added = changed = 0
        for record, old in zip(sheet.records, matches, strict=True):
            new = _build_entity(record, sheet, fields, old, table.entity_type, act.world)
            if old is None:
                act.add_step(new.display_name, say("new"))
                added += 1
            elif differences := describe_changes(old, new, act.world):
                act.add_step(old.display_name, differences)
                changed += 1
            table.add(new)
        counts = {"added": added, "changed": changed, "same": len(matches) - added - changed}
        act.event(
            say(
                "{things}: {added} new, {changed} changed, {same} the same.", things=table.entity_type.heading, **counts
            )
        )
        for notice in sheet.notices:
            act.event(notice, severity=Severity.ALERT)


def _match_rows(sheet: ParsedSheet, table: Table[Entity]) -> list[Entity | None]:
    matches: list[Entity | None] = []
    first_rows: dict[tuple[str, ...], tuple[int, str]] = {}
    for line, cells in sheet.records:
        name, column = str(cells.get("name", "")), sheet.headers["name"]
        if not name:
            raise create_cell_error(line, column, say("a value is needed."))
        ids = [id for id in [str(cells.get(ID_COLUMN, ""))] if id in table] or _find_by_name(name, table)
        if len(ids) > 1:
            raise create_cell_error(line, column, say("several things are called “{name}”.", name=name))
        key = ("id", ids[0]) if ids else ("name", fold_name(name).replace(" ", ""))
        first_line, first_name = first_rows.setdefault(key, (line, name))
        if first_line != line:
            reason = say(
                "“{name}” is already on line {line}, as “{first}”.", name=name, line=first_line, first=first_name
            )
            raise create_cell_error(line, column, reason)
        matches.append(table[ids[0]] if ids else None)
    return matches


def _find_by_name(name: str, table: Table[Entity]) -> list[str]:
    """Return the ids called `name`. A similar sound counts only as a transliteration: Полукс is Pollux."""

    def is_same_name(other: str) -> bool:
        if fold_name(name).replace(" ", "") == fold_name(other).replace(" ", ""):
            return True
        is_transliterated = bool(_CYRILLIC.search(name)) != bool(_CYRILLIC.search(other))
        return is_transliterated and _ROMAN_NUMERAL.findall(name) == _ROMAN_NUMERAL.findall(other)

    return [id for id in table.name_index.find_exact_keys(name, by_key=False) if is_same_name(table.get_name(id))]


def _build_entity(
    record: SheetRecord,
    sheet: ParsedSheet,
    fields: dict[str, FieldSpec],
    old: Entity | None,
    entity_type: type[Entity],
    world: World,
) -> Entity:
    values = {}
    for name, cell in record.cells.items():
        if cell and name != ID_COLUMN:
            try:
                values[name] = read_cell(cell, fields[name], world)
            except InputError as error:
                raise create_cell_error(record.line, sheet.headers[name], error.reason) from error
    try:
        return entity_type.model_validate(
            set_nested_values(entity_type, old.dump_row() if old else {}, values) | {"id": old.id if old else ""}
        )
    except ValidationError as error:
        key, reason = explain_validation_error(error, entity_type)
        column = sheet.headers.get(key) or (fields[key].label if key in fields else key or sheet.headers["name"])
        raise create_cell_error(record.line, column, reason) from error
