"""The master's theme, key remappings and host name, which apply to all campaigns."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import rtoml
from platformdirs import user_config_path
lazy from textual.keys import Keys  # the command line reads `host`, and must not import Textual

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.name_index import suggest_alternative
from gmdesk_rules.engine.storage.files import convert_disk_errors, replace_file
from gmdesk_rules.engine.text import Choice, Value, say

_THEME_LINE = re.compile(r"^[ \t]*theme[ \t]*=.*\n?", re.MULTILINE | re.IGNORECASE)
_HOST_PATTERN = re.compile(r"(?:\w[\w.-]*@)?(?:\w[\w.-]*|\[[0-9A-Fa-f:.]+\])")


class Theme(Choice):
    TERMINAL = "terminal"
    DARK = "dark"
    LIGHT = "light"


class Preferences(NamedTuple):
    """`keys` maps a pressed key to the key that it acts as. `host` is the host name in `scp` commands."""

    theme: Theme = Theme.TERMINAL
    keys: Mapping[str, str] = {}
    host: str = ""


def get_preferences_path() -> Path:
    return user_config_path("gmdesk") / "preferences.toml"


def read_preferences() -> Preferences:
    settings = _read_settings()
    theme, keys = str(settings.get("theme", Theme.TERMINAL)).strip().lower(), settings.get("keys", {})
    if not isinstance(keys, dict):
        raise _create_file_error(say("{key} must be a table: put its values under a line [{key}].", key="keys"))
    return Preferences(
        Theme(_require_known_word(theme, list(Theme))),
        {_parse_key_name(pressed): _parse_key_name(target) for pressed, target in keys.items()},
        _parse_host(settings),
    )


def read_host() -> str:
    """Return the `host` preference, or "" if it is not set. Unlike `read_preferences`, this does not import Textual."""
    return _parse_host(_read_settings())


def save_theme(theme: Theme) -> None:
    """Rewrite only the `theme` line of the preferences file, which preserves its comments."""
    path = get_preferences_path()
    with convert_disk_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, f'theme = "{theme}"\n{_THEME_LINE.sub("", _read_file_text())}'.encode())


def _read_settings() -> dict[str, Any]:
    try:
        settings = {name.lower(): value for name, value in rtoml.loads(_read_file_text()).items()}
    except (rtoml.TomlParsingError, UnicodeDecodeError) as error:
        raise _create_file_error(" ".join(str(error).split())) from error
    for name in settings:
        _require_known_word(name, list(Preferences._fields))
    return settings


def _parse_host(settings: Mapping[str, Any]) -> str:
    host = settings.get("host", "")
    if not isinstance(host, str) or (host and not _HOST_PATTERN.fullmatch(host)):
        raise _create_file_error(
            say("host must be a host name, an SSH alias or USER@HOST, not “{value}”.", value=str(host))
        )
    return host


def _read_file_text() -> str:
    with convert_disk_errors(path := get_preferences_path()):
        return path.read_text("utf-8-sig") if path.exists() else ""


def _parse_key_name(value: Any) -> str:
    name = str(value)
    return name if len(name) == 1 else _require_known_word(name.strip().lower(), [key.value for key in Keys])


def _require_known_word(word: str, known_words: list[str]) -> str:
    if word not in known_words:
        raise _create_file_error(
            say("“{word}” means nothing here.{hint}", word=word, hint=suggest_alternative(word, map(str, known_words)))
        )
    return word


def _create_file_error(cause: Value) -> InputError:
    return InputError(say("{where}: {reason}", where=str(get_preferences_path()), reason=cause))
