"""Looking up names by prefix, ignoring case, diacritics and alphabet."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cached_property, lru_cache
lazy from difflib import get_close_matches

from gmdesk_rules.engine.errors import AmbiguousNameError, InputError
from gmdesk_rules.engine.text import Message, Value, format_in_every_language, format_value, say

_LOOK_ALIKES = str.maketrans("авекмнорстухł", "abekmhopctyxl")
_TRANSLITERATION = str.maketrans(
    dict(zip("абвгдеёзийклмнопрстуфхыэ", "abvgdeeziiklmnoprstufhie", strict=True))
    | {"ж": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "iu", "я": "ia", "ъ": "", "ь": ""}
)
_AS_I = str.maketrans("yj", "ii")
_SEPARATORS = re.compile(r"[\s_-]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_ROMAN_NUMERAL = re.compile(r"(?<![^\W_])[ivx]{2,}(?![^\W_])")
_MAX_LISTED_NAMES = 12


def normalize_text(text: str) -> str:
    """Return `text` without case and diacritics, and with Cyrillic look-alikes as Latin letters."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(_LOOK_ALIKES)


@lru_cache(maxsize=20_000)
def fold_name(name: str) -> str:
    """Return the form in which names are compared: normalized, with hyphens and underscores as spaces."""
    return _SEPARATORS.sub(" ", normalize_text(name)).strip()


@lru_cache(maxsize=20_000)
def compute_phonetic_key(name: str) -> str:
    """Return an approximate pronunciation, so that Штиль matches Shtil and Полукс Pollux, but II does not match I."""
    # Upper case exempts a Roman numeral from the replacements.
    latin = _ROMAN_NUMERAL.sub(
        lambda numeral: numeral[0].upper(), normalize_text(name.casefold().translate(_TRANSLITERATION))
    )
    latin = latin.replace("x", "ks").replace("kh", "h").replace("w", "v")
    return re.sub(r"([a-z])\1+", r"\1", _SEPARATORS.sub("", latin).translate(_AS_I))


def create_slug(name: str) -> str:
    """Return a readable id for `name`, or an empty string if it has no letter or digit."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))[:40]


def suggest_alternative(text: str, candidates: Iterable[str]) -> Message:
    """Return a sentence, with a leading space, that offers the closest of `candidates` to `text`, or lists a few."""
    by_fold = {fold_name(name): name for name in candidates}
    if close := get_close_matches(fold_name(text), by_fold, n=1):
        return say(" Did you mean “{name}”?", name=by_fold[close[0]])
    if 0 < len(by_fold) <= _MAX_LISTED_NAMES:
        return say(" There are: {names}.", names=list(by_fold.values()))
    return Message("")


def truncate_text(text: str, max_length: int = 60) -> str:
    """Return `text` cut to `max_length` characters, for quoting in a message."""
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


class NameMatch(IntEnum):
    """How closely a text matches a whole name."""

    NONE = 0
    APPROXIMATE = 1
    """With other spacing, by sound, or in another language."""
    EXACT = 2
    """Word for word, ignoring case and diacritics."""


class NameIndex:
    """Keys with their names. `@key` always picks that key, even where two things share a name."""

    def __init__(self, noun: Value, labels: Mapping[str, Value]) -> None:
        self.noun = noun
        self.names = {key: format_value(label) for key, label in labels.items()}
        self._labels = labels

    def find_matching_keys(self, text: str) -> list[str]:
        """Return the keys that `text` could mean, by the strictest type of match that finds any."""
        if not (folded := fold_name(text)):
            return self._find_by_whole_name(text)
        keys = (
            self._find_by_whole_name(text)
            or self._phonetic_index.get(compute_phonetic_key(text))
            or self._find_by_prefix(folded)
            or self._find_by_word(folded)
        )
        return (
            keys or self._find_by_phonetic_prefix(compute_phonetic_key(text)) or self._find_by_translated_word(folded)
        )

    def find_exact_keys(self, text: str, *, by_key: bool = True) -> list[str]:
        """Return the keys whose whole name is `text`, in any language."""
        return self._find_by_whole_name(text, by_key=by_key) or self._phonetic_index.get(compute_phonetic_key(text), [])

    def rate_match(self, text: str) -> NameMatch:
        keys = self.find_exact_keys(text)
        if any(fold_name(self.names[key]) == fold_name(text) or text == f"@{key}" for key in keys):
            return NameMatch.EXACT
        return NameMatch.APPROXIMATE if keys else NameMatch.NONE

    def list_completions(self, text: str) -> list[str]:
        """Return the keys to offer as completions of `text`."""
        folded = fold_name(text)
        return list(dict.fromkeys(self._find_by_prefix(folded) + self._find_by_word(folded)))

    def find_key(self, text: str) -> str:
        """Return the only key that `text` matches. Raise `InputError` if there is none, or several."""
        keys = self.find_matching_keys(text)
        if len(keys) == 1:
            return keys[0]
        if not keys:
            hint = suggest_alternative(text, self.names.values())
            raise InputError(
                say("No {noun} is called “{text}”.{hint}", noun=self.noun, text=truncate_text(text), hint=hint)
            )
        listed = [self._describe_key(key) for key in keys[:_MAX_LISTED_NAMES]] + ["…"] * (len(keys) > _MAX_LISTED_NAMES)
        raise AmbiguousNameError(say("“{text}” could mean: {candidates}.", text=truncate_text(text), candidates=listed))

    def format_key(self, key: str) -> str:
        """Return a text that matches `key` alone, also inside a list."""
        name = self.names.get(key, "")
        safe = name == name.strip() and not re.search("[,:\n]", name)
        return name if name and safe and self._find_by_whole_name(name) == [key] else f"@{key}"

    def _find_by_whole_name(self, text: str, *, by_key: bool = True) -> list[str]:
        if by_key and text.startswith("@") and text[1:] in self.names:
            return [text[1:]]
        if exact := self._exact_index.get(fold_name(text).replace(" ", "")):
            same_words = [key for key in exact if fold_name(self.names[key]) == fold_name(text)]
            return [key for key in exact if self.names[key] == text] or same_words or exact
        return [text] if by_key and text in self.names else []

    def _find_by_phonetic_prefix(self, start: str) -> list[str]:
        return list(
            dict.fromkeys(key for name, keys in self._phonetic_index.items() if name.startswith(start) for key in keys)
        )

    def _find_by_translated_word(self, folded: str) -> list[str]:
        translated = ((key, label) for key, label in self._labels.items() if type(label) is not str)
        return [
            key
            for key, label in translated
            if any(f" {folded}" in fold_name(one) for one in format_in_every_language(label))
        ]

    def _describe_key(self, key: str) -> str:
        name, spelling = self.names[key], self.format_key(key)
        return name if spelling == name else f"{name} ({spelling})"

    def _find_by_prefix(self, folded: str) -> list[str]:
        start = folded.replace(" ", "")
        return [key for name, keys in self._exact_index.items() if name.startswith(start) for key in keys]

    def _find_by_word(self, folded: str) -> list[str]:
        return [key for key, name in self.names.items() if f" {folded}" in fold_name(name)]

    @cached_property
    def _phonetic_index(self) -> dict[str, list[str]]:
        """Keys by how their names sound, and by their labels in the other languages."""
        index: dict[str, list[str]] = {}
        for key, label in self._labels.items():
            for name in {
                compute_phonetic_key(name)
                for name in ([label] if type(label) is str else format_in_every_language(label))
            }:
                index.setdefault(name, []).append(key)
        return index

    @cached_property
    def _exact_index(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for key, name in self.names.items():
            index.setdefault(fold_name(name).replace(" ", ""), []).append(key)
        return index
