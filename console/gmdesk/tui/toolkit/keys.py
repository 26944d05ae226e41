"""Key presses, and the binding record that defines a key's handler, footer entry and help."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gmdesk_rules.engine.text import Message

_RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬ.,"
_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnmQWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM/?"
_RUSSIAN_TO_LATIN = dict(zip(_RUSSIAN, _LATIN, strict=True))
_MIN_BURST_LENGTH, _MIN_BURST_DISTINCT_COUNT = 4, 3


class KeyPress(NamedTuple):
    """`name` is the key's name in the Latin layout. `text` is the character that it types, if any."""

    name: str
    text: str = ""


class KeyBinding(NamedTuple):
    """`keys` are space-separated key names. `rank` is the position in the footer; 0 omits the binding from it."""

    keys: str
    label: Message
    handler: Callable[[], object]
    rank: int = 0

    @property
    def primary_key(self) -> str:
        return self.keys.partition(" ")[0]


def abbreviate_key_name(name: str) -> str:
    return {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}.get(name, name.replace("ctrl+", "^"))


def create_key_press(name: str, character: str | None) -> KeyPress:
    """Convert a Textual key event. Russian letters get their Latin key names, so bindings work in both layouts."""
    if character and character.isprintable() and not name.startswith(("ctrl+", "alt+")):
        return KeyPress("space" if character == " " else _RUSSIAN_TO_LATIN.get(character, character), character)
    modifier, plus, last = name.rpartition("+")
    return KeyPress(modifier + plus + _RUSSIAN_TO_LATIN.get(last, last))


def is_burst(text: str) -> bool:
    """Return whether `text`, received in one read, is too long for a keystroke and too varied for key repeat."""
    return len(text) >= _MIN_BURST_LENGTH and len(set(text)) >= _MIN_BURST_DISTINCT_COUNT


def find_binding(bindings: Iterable[KeyBinding], key: KeyPress) -> KeyBinding | None:
    return next((binding for binding in bindings if key.name in binding.keys.split()), None)
