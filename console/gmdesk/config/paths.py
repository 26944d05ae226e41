"""The data directory, and resolving a campaign's name to its directory."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

import rtoml
lazy from platformdirs import user_data_path

from gmdesk_rules.engine.actions.act import ProgressCallback
from gmdesk_rules.engine.campaign.core import Campaign
from gmdesk_rules.engine.campaign.lifecycle import create_campaign, is_campaign, open_campaign
from gmdesk_rules.engine.errors import AmbiguousNameError, InputError
from gmdesk_rules.engine.loader import get_default_games, list_installed_games
from gmdesk_rules.engine.name_index import create_slug, truncate_text
from gmdesk_rules.engine.storage.state_file import MAX_FILE_BYTES, STATE_FILE_NAME
from gmdesk_rules.engine.text import say

DEMO_NAME = "demo"
_TITLE_LINE = re.compile(rb"^\[campaign\].*?^(name\s*=[^\r\n]*)", re.MULTILINE | re.DOTALL)


def get_data_directory() -> Path:
    return user_data_path("gmdesk")


def resolve_campaign_directory(name: str) -> Path:
    """Return the directory that `name` refers to, which need not exist.

    The order is: a campaign at that path, that directory in the data directory, a demo, and then the campaign whose
    title or directory name is `name` in any letter case. Raise `AmbiguousNameError` if there are several of those.
    """
    path = Path(name).expanduser()
    if is_campaign(path):
        return path
    literal_path = path if _is_path(name) else get_data_directory() / name
    if literal_path.exists():
        return literal_path
    if name.casefold() in get_demo_games():
        return get_data_directory() / name.casefold()
    matches = _find_campaigns(name)
    if len(matches) > 1:
        candidates = [directory.name for directory in matches]
        raise AmbiguousNameError(
            say("“{text}” could mean: {candidates}.", text=truncate_text(name), candidates=candidates)
        )
    return matches[0] if matches else literal_path


def resolve_new_campaign(name: str) -> tuple[Path, str]:
    """Return the directory and the title of the campaign that `gmdesk new` makes for `name`, a path or a title."""
    path = Path(name).expanduser()
    if _is_path(name) or is_campaign(path):
        return path, path.resolve().name
    _require_unused_title(name)
    return get_data_directory() / name, name


def choose_campaign_directory(title: str) -> Path:
    """Return an unused directory in the data directory. Raise `InputError` if `title` already names a campaign."""
    _require_unused_title(title)
    stem = create_slug(title) or "campaign"
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(directory for name in names if not is_campaign(directory := get_data_directory() / name))


def list_campaign_directories() -> list[Path]:
    """Return the campaigns in the data directory, most recently modified first."""
    directories = [directory for directory in get_data_directory().glob("[!.]*") if is_campaign(directory)]
    return sorted(directories, key=lambda directory: -directory.stat().st_mtime)


def get_demo_games() -> dict[str, Sequence[str]]:
    """Return the ruleset ids of each demo, by the demo's name."""
    return {DEMO_NAME: get_default_games()} | {f"{DEMO_NAME}-{id}": [id] for id in list_installed_games()}


def open_campaign_by_name(name: str, on_progress: ProgressCallback = lambda done, total: None) -> Campaign:
    """Open the campaign `name`, creating a demo on first use. `on_progress` reports a migration's progress."""
    directory = resolve_campaign_directory(name)
    if not directory.exists() and (games := get_demo_games().get(name.casefold())):
        return create_campaign(directory, DEMO_NAME.title(), games, demo=True)
    return open_campaign(directory, on_progress)


def _require_unused_title(title: str) -> None:
    if not title.strip():
        raise InputError(say("The campaign's name is empty."))
    if matches := _find_campaigns(title):
        raise InputError(say("{path} already exists. Pick another name.", path=str(matches[0])))


def _is_path(name: str) -> bool:
    return Path(name).expanduser().name != name or name == ".."


def _find_campaigns(name: str) -> list[Path]:
    expected = _normalize_name(name)
    return sorted(
        directory
        for directory in list_campaign_directories()
        if expected in (_normalize_name(directory.name), _normalize_name(_read_title(directory)))
    )


def _normalize_name(name: str) -> str:
    """Ignore letter case, Unicode composition, and the difference between spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", name).casefold()).strip()


def _read_title(directory: Path) -> str:
    """Parse only the title's line, for speed. A damaged campaign is still found by its directory name."""
    with suppress(OSError, ValueError), (directory / STATE_FILE_NAME).open("rb") as file:
        if title_line := _TITLE_LINE.search(file.read(MAX_FILE_BYTES)):
            return str(rtoml.loads(title_line[1].decode())["name"])
    return directory.name
