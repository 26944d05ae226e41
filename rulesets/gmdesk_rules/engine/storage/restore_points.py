"""Restore points: named positions in the history. They are stored outside the state, so undo does not affect them."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import rtoml
import tomli_w

from gmdesk_rules.engine.errors import InputError, RuleViolationError, SaveError
from gmdesk_rules.engine.name_index import NameIndex
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH
from gmdesk_rules.engine.storage.files import append_checksum, convert_disk_errors, has_valid_checksum, replace_file
from gmdesk_rules.engine.text import escape_controls, say


class RestorePoints:
    """The file that maps each name to the number of the last effective action at the time."""

    def __init__(self, campaign_directory: Path) -> None:
        self.path = campaign_directory / "points.toml"

    def read_points(self) -> dict[str, int]:
        """Return the entry number of each point by name, oldest first."""
        with convert_disk_errors(self.path):
            data = self.path.read_bytes() if self.path.exists() else append_checksum("")
        if not has_valid_checksum(data):
            raise SaveError(say("{path} is damaged. Delete it: only the restore points are lost.", path=str(self.path)))
        return rtoml.loads(data.decode("utf-8-sig"))

    def find_point(self, text: str) -> tuple[str, int]:
        points = self.read_points()
        name = NameIndex(say("restore point"), {name: name for name in points}).find_key(text)
        return name, points[name]

    def add_point(self, name: str, entry_number: int, *, forced: bool) -> None:
        """Add the point `name`, or with `forced` move it. The caller holds the campaign's lock."""
        name, points = escape_controls(name), self.read_points()
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            raise InputError(say("A restore point needs a name of at most {most} characters.", most=MAX_NAME_LENGTH))
        if points.pop(name, entry_number) != entry_number and not forced:
            raise RuleViolationError(
                say("There is already a {noun} called {name}.", noun=say("restore point"), name=name), forceable=True
            )
        self._write_points(points | {name: entry_number})

    def list_names_after(self, entry_number: int) -> list[str]:
        """Return the points that lie after `entry_number`. A damaged file has none, and `all` reports it."""
        with suppress(SaveError):
            return [name for name, number in self.read_points().items() if number > entry_number]
        return []

    def remove_points(self, names: Collection[str]) -> None:
        """Remove the points `names`. The caller holds the campaign's lock."""
        self._write_points({name: number for name, number in self.read_points().items() if name not in names})

    def _write_points(self, points: dict[str, int]) -> None:
        replace_file(self.path, append_checksum(tomli_w.dumps(points)))
