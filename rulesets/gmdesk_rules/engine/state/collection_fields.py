"""The field types of lists and mappings."""

from collections.abc import Iterator, Mapping
from typing import Any

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.name_index import NameMatch, truncate_text
from gmdesk_rules.engine.state.kinds import FieldType, Ref
from gmdesk_rules.engine.state.number_fields import AmountField, is_signed_number
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say


class ListField(FieldType):
    """A list, typed with commas."""

    def __init__(self, item_type: FieldType) -> None:
        self.item_type = item_type
        self.hint = say("{kind}, or several with commas", kind=item_type.hint)

    def parse_text(self, text: str, world: World) -> list[Any]:
        return [self.item_type.parse_text(part, world) for part in _split_items(text)]

    def format_value(self, value: Any, world: World) -> str:
        return ", ".join(self.item_type.format_value(item, world) for item in value)

    def get_completions(self, text: str, world: World) -> Iterator[str]:
        return _complete_last_item(self.item_type, text, world)

    def rate_name(self, text: str, world: World) -> NameMatch:
        *earlier_parts, last_part = _split_items(text) or [""]
        is_split = any(" " in part and not self.item_type.rate_name(part, world) for part in earlier_parts)
        return NameMatch.NONE if is_split else self.item_type.rate_name(last_part, world)

    def list_references(self, value: Any) -> Iterator[tuple[Ref, str]]:
        for item in value:
            yield from self.item_type.list_references(item)

    def get_target_tables(self) -> set[str]:
        return self.item_type.get_target_tables()


class MappingField(FieldType):
    """Keys with their values, typed as `grain: 3, salt: 4`."""

    def __init__(self, key_type: FieldType, item_type: FieldType, current: Mapping[str, Any] | None = None) -> None:
        """With `current`, a signed amount changes its row of `current`, and the rows that are not typed are kept."""
        self._current = current
        self.key_type = key_type
        self.item_type = item_type
        self.hint = say("rows of “{key}: {item}”, with commas", key=key_type.hint, item=item_type.hint)

    def parse_text(self, text: str, world: World) -> dict[str, Any]:
        rows, has_change = {}, False
        for part in _split_items(text):
            name, colon, value = part.partition(":")
            if not colon:
                raise InputError(say("“{text}” lacks its value. Write it as name: value.", text=truncate_text(part)))
            key = self.key_type.parse_text(name.strip(), world)
            if key in rows:
                raise InputError(say("“{text}” is listed twice.", text=truncate_text(name)))
            item = self._bind_item_type(key)
            rows[key] = item.parse_text(value.strip(), world)
            has_change |= isinstance(item, AmountField) and is_signed_number(value)
        return {**self._current, **rows} if has_change and self._current else rows

    def bind_current(self, current: Any) -> FieldType:
        return MappingField(self.key_type, self.item_type, current or {})

    def format_value(self, value: Any, world: World) -> str:
        rows = (
            f"{self.key_type.format_value(key, world)}: {self._bind_item_type(key).format_value(item, world)}"
            for key, item in value.items()
        )
        return ", ".join(rows)

    def get_completions(self, text: str, world: World) -> Iterator[str]:
        if ":" in text.rpartition(",")[2]:
            return iter(())
        return (f"{offer}: " for offer in _complete_last_item(self.key_type, text, world))

    def list_references(self, value: Any) -> Iterator[tuple[Ref, str]]:
        for key, item in value.items():
            yield from self.key_type.list_references(key)
            yield from self.item_type.list_references(item)

    def get_target_tables(self) -> set[str]:
        return self.key_type.get_target_tables() | self.item_type.get_target_tables()

    def _bind_item_type(self, key: str) -> FieldType:
        return self.item_type if self._current is None else self.item_type.bind_current(self._current.get(key))


def _split_items(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _complete_last_item(item_type: FieldType, text: str, world: World) -> Iterator[str]:
    done, comma, last = text.rpartition(",")
    head = f"{done}, " if comma else ""
    taken = set(_split_items(done))
    return (head + offer for offer in item_type.get_completions(last.strip(), world) if offer not in taken)
