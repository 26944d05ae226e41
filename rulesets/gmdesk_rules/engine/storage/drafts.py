"""Drafts of unfinished wizards, saved so that neither Escape nor a dropped connection loses typed text."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import rtoml
import tomli_w
from pydantic import Field

from gmdesk_rules.engine.errors import SaveError
from gmdesk_rules.engine.state.models import Model
from gmdesk_rules.engine.storage.files import convert_disk_errors, replace_file
from gmdesk_rules.engine.text import say


class Draft(Model):
    """A wizard as it was opened, and what was typed into it since."""

    word: str
    prefilled: dict[str, str] = Field(default_factory=dict)
    typed: dict[str, str] = Field(default_factory=dict)
    interrupted: bool = True
    """False once the master has closed the wizard himself."""


class DraftStore:
    """The drafts of a campaign. Each has its own file, so two consoles conflict only in the same wizard."""

    def __init__(self, campaign_directory: Path) -> None:
        self._directory = campaign_directory / "drafts"

    def find_draft(self, word: str) -> Draft | None:
        path = self._get_path(word)
        return self._read_draft(path) if path.exists() else None

    def list_interrupted(self) -> list[Draft]:
        return [draft for draft in map(self._read_draft, self._list_paths()) if draft.interrupted]

    def list_readable(self) -> Iterator[Draft]:
        for path in self._list_paths():
            with suppress(SaveError):
                yield self._read_draft(path)

    def save_draft(self, draft: Draft) -> None:
        with convert_disk_errors(self._directory):
            replace_file(self._get_path(draft.word), tomli_w.dumps(draft.dump_row()).encode(errors="replace"))

    def delete_draft(self, word: str) -> None:
        with convert_disk_errors(self._directory):
            self._get_path(word).unlink(missing_ok=True)

    def _list_paths(self) -> list[Path]:
        return sorted(self._directory.glob("[!.]*.toml"))

    def _get_path(self, word: str) -> Path:
        return self._directory / f"{word}.toml"

    def _read_draft(self, path: Path) -> Draft:
        with convert_disk_errors(path):
            try:
                return Draft.model_validate(rtoml.loads(path.read_text("utf-8-sig")))
            except ValueError as error:
                raise SaveError(say("The draft {path} is damaged. Delete it.", path=str(path))) from error
