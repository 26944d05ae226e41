"""Translatable text as data: a message id with its values, formatted only when it is shown."""

import gettext
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from enum import StrEnum
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, Self

from gmdesk_rules import games

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MAX_STORED_INTEGER = 10**18
_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")

_ENGINE_LOCALE_DIRECTORY = Path(__file__).parent / "locale"

LANGUAGES = ("en", "ru", "pl")


def detect_locale_language() -> str:
    """Return the language of the locale, checking its variables in gettext's order."""
    locale_names = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    return next((name[:2] for name in locale_names.split(":") if name[:2] in LANGUAGES), "en")


_language: ContextVar[str | None] = ContextVar("language", default=None)


class Message:
    """A gettext message and its values. `str()` gives it in the reader's language."""

    __slots__ = ("message_id", "plural_id", "values")

    def __init__(self, message_id: str, values: Mapping[str, Value] | None = None, plural_id: str = "") -> None:
        self.message_id = message_id
        self.plural_id = plural_id
        self.values = {name: normalize_value(value) for name, value in values.items()} if values else {}

    def __str__(self) -> str:
        catalogue = _load_catalogue(_language.get() or detect_locale_language())
        if self.plural_id:
            template = catalogue.ngettext(self.message_id, self.plural_id, abs(int(self.values["n"])))
        else:
            template = self.message_id and catalogue.gettext(self.message_id)
        if not self.values:
            return template
        return _PLACEHOLDER.sub(lambda match: format_value(self.values.get(match[1], match[0])), template)

    def __repr__(self) -> str:
        return f"Phrase({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.message_id, self.values) == (other.message_id, other.values)

    def __hash__(self) -> int:
        return hash((self.message_id, frozenset(self.values.values())))


type Value = str | int | Fraction | Message | Sequence["Value"]


class Choice(StrEnum):
    """A closed set of words. Each value is its own message id, so write it as it should read."""

    @property
    def label(self) -> Message:
        return Message(self.value)

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        """Accept `value` in any letter case, as people type it into a file."""
        return next((word for word in cls if word.casefold() == str(value).strip().casefold()), None)


def say(message_id: str, /, **values: Value) -> Message:
    """Return a translatable message with `{name}` placeholders. Users' text goes in `values`, never in the id."""
    return Message(message_id, values)


def say_plural(singular_id: str, plural_id: str, n: int, /, **values: Value) -> Message:
    """Return a translatable message whose form depends on `n`."""
    return Message(singular_id, {"n": n, **values}, plural_id)


def format_value(value: Value) -> str:
    """Return `value` as text in the current language. A sequence is joined with commas."""
    if type(value) is str:
        return value
    if isinstance(value, Choice):
        return str(value.label)
    if isinstance(value, (Message, int, str)):
        return str(value)
    if isinstance(value, Fraction):
        return format_decimal(value)
    return ", ".join(map(format_value, value))


def get_current_language() -> str:
    """Return the language that `use_language` has set, or else that of the locale."""
    return _language.get() or detect_locale_language()


def format_in_every_language(value: Value) -> Iterator[str]:
    for language in LANGUAGES:
        with use_language(language):
            text = format_value(value)
        yield text


def list_command_translations(verb: str, directory: Path = _ENGINE_LOCALE_DIRECTORY) -> Iterator[str]:
    """Yield the Russian and Polish words for `verb` from the catalogues in `directory`."""
    for language in LANGUAGES[1:] if directory.is_dir() else ():
        yield from _load_translations(directory, language).pgettext("command", verb).split(", ")


def translate_catalogue_name(name: str, directory: Path) -> str:
    """Return `name`, of a starter catalogue, in the current language, from the catalogues in `directory`."""
    language = get_current_language()
    return (
        _load_translations(directory, language).pgettext("name", name)
        if language != "en" and directory.is_dir()
        else name
    )


@contextmanager
def use_language(language: str | None) -> Iterator[None]:
    """Format messages in `language` within the block. None keeps the current language."""
    token = _language.set(language or _language.get())
    try:
        yield
    finally:
        _language.reset(token)


def format_decimal(number: Fraction, decimal_places: int = 2) -> str:
    """Return `number` rounded to `decimal_places`, without trailing zeros."""
    scaled = round(number * 10**decimal_places)
    whole, part = divmod(abs(scaled), 10**decimal_places)
    sign = "-" if scaled < 0 else ""
    return f"{sign}{whole}.{part:0{decimal_places}}".rstrip("0").rstrip(".")


def format_signed(number: int) -> str:
    return f"{number:+}"


def format_percent(chance: Fraction) -> str:
    """Return `chance` as a percentage that is 0% or 100% only if the outcome is certain."""
    text = format_decimal(chance * 100, 1)
    if 0 < chance < 1:
        text = {"0": "<0.1", "100": ">99.9"}.get(text, text)
    return f"{text}%"


def format_exact_chance(chance: Fraction) -> str:
    """Return `chance` as a percentage, followed by the fraction if that is short."""
    readable = 1 < chance.denominator < 10**7
    return f"{format_percent(chance)} ({chance})" if readable else format_percent(chance)


def escape_controls(text: str) -> str:
    """Return one line of `text` with each control character replaced by a visible one.

    All output passes through here.
    """
    return text if text.isprintable() else _CONTROLS.sub(lambda match: _get_control_picture(match[0]), text)


def serialize_value(value: Value) -> Any:
    """Return `value` as plain data for TOML."""
    value = normalize_value(value)
    if isinstance(value, Message):
        head = {"_": value.message_id, "_n": value.plural_id} if value.plural_id else {"_": value.message_id}
        return head | {name: serialize_value(inner) for name, inner in value.values.items()}
    return [serialize_value(inner) for inner in value] if isinstance(value, tuple) else value


def deserialize_value(data: Any) -> Any:
    """Return the value that `serialize_value` converted to `data`."""
    if isinstance(data, dict):
        values = {name: deserialize_value(inner) for name, inner in data.items() if not name.startswith("_")}
        return Message(str(data.get("_", "")), values, str(data.get("_n", "")))
    return tuple(map(deserialize_value, data)) if isinstance(data, list) else data


def normalize_value(value: Value) -> Any:
    if isinstance(value, Choice):
        return value.label
    if isinstance(value, str | Message):
        return value
    if isinstance(value, int):
        return value if abs(value) < _MAX_STORED_INTEGER else str(value)
    if isinstance(value, Fraction):
        return format_decimal(value)
    return tuple(map(normalize_value, value))


def _get_control_picture(control: str) -> str:
    if control == "\t":
        return " "
    return chr(0x2400 + ord(control)) if control < " " else "\N{REPLACEMENT CHARACTER}"


@cache
def _load_catalogue(language: str) -> gettext.NullTranslations:
    """Return the translations of the engine and of every installed game. A message has the same one in all."""
    catalogue = gettext.NullTranslations()
    if language == "en":
        return catalogue
    game_directories = sorted(
        path.parent for root in games.__path__ for path in Path(root).glob(f"*/locale/{language}.mo")
    )
    for directory in (_ENGINE_LOCALE_DIRECTORY, *game_directories):
        # Each link is a copy, because adding a fallback changes it.
        catalogue.add_fallback(copy(_load_translations(directory, language)))
    return catalogue


@cache
def _load_translations(directory: Path, language: str) -> gettext.NullTranslations:
    with (directory / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)
