"""Field types: how the value of each is parsed, formatted and completed.

A field type parses text into plain data, as TOML would hold it, and formats such data as text.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from gmdesk_rules.engine.dice import notation
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.hexes import format_route, parse_route
from gmdesk_rules.engine.name_index import NameIndex, NameMatch, truncate_text
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, get_current_language, say


class FieldType:
    """The base of all field types, which accepts any text. An instance in `Annotated` sets a field's type."""

    hint = say("text")

    def parse_text(self, text: str, world: World) -> Any:
        return text

    def format_value(self, value: Any, world: World) -> str:
        return str(value)

    def get_completions(self, text: str, world: World) -> Iterator[str]:
        """Yield the complete texts that start with `text`."""
        return iter(())

    def rate_name(self, text: str, world: World) -> NameMatch:
        """Return how closely `text` matches a whole name. A name of several words needs no quotes in a command."""
        return NameMatch.NONE

    def list_references(self, value: Any) -> Iterator[tuple[Ref, str]]:
        """Yield each reference inside `value`, with the address that it names."""
        return iter(())

    def get_target_tables(self) -> set[str]:
        """Return the tables to which a value can refer."""
        return set()

    def bind_current(self, current: Any) -> FieldType:
        """Return the field type that reads a replacement for the saved value `current`."""
        return self


class TextField(FieldType):
    """Verbatim text. Inside it, `a=b` is an option only if the action has a field `a`."""


class ProseField(TextField):
    """Running text. Unless it is quoted, the name of a flag inside it is part of the text."""


class FixedField(FieldType):
    """A field that a form omits, because the earlier ones determine its `value`. None keeps its default."""

    def __init__(self, value: Any = None) -> None:
        self.value = value


class DiceField(TextField):
    hint = say("dice, such as 3d6+2")

    def parse_text(self, text: str, world: World) -> str:
        notation.parse_expression(text)
        return text


class NameField(FieldType):
    """A field whose value is picked by name."""

    def get_name_index(self, world: World) -> NameIndex:
        raise NotImplementedError

    def parse_text(self, text: str, world: World) -> Any:
        return self.get_name_index(world).find_key(text.strip())

    def format_value(self, value: Any, world: World) -> str:
        return self.get_name_index(world).format_key(value)

    def get_completions(self, text: str, world: World) -> Iterator[str]:
        names = self.get_name_index(world)
        return map(names.format_key, names.list_completions(text))

    def rate_name(self, text: str, world: World) -> NameMatch:
        return self.get_name_index(world).rate_match(text)


class ChoiceField(NameField):
    """One of a closed set: keys with their labels."""

    hint = say("choice")

    def __init__(self, labels: Mapping[str, Value], noun: Value | None = None) -> None:
        self.labels = labels
        self._noun = noun or self.hint
        self._name_indexes: dict[str, NameIndex] = {}

    def get_name_index(self, world: World) -> NameIndex:
        if (language := get_current_language()) not in self._name_indexes:
            self._name_indexes[language] = NameIndex(
                self._noun, {str(key): label for key, label in self.labels.items()}
            )
        return self._name_indexes[language]


class FlagField(ChoiceField):
    hint = say("yes or no")

    def __init__(self) -> None:
        super().__init__({"yes": say("yes"), "no": say("no")}, say("answer"))

    def parse_text(self, text: str, world: World) -> bool:
        synonyms = {"true": "yes", "on": "yes", "1": "yes", "false": "no", "off": "no", "0": "no"}
        return bool(super().parse_text(synonyms.get(text.strip().lower(), text), world) == "yes")

    def format_value(self, value: Any, world: World) -> str:
        return super().format_value("yes" if value else "no", world)


class Ref(NameField):
    """The id of an entity in `table`.

    `on_delete` is the effect of deleting that entity: `refuse` raises an error that names the referrer, `cascade`
    deletes the referrer too, and `clear` removes the reference. The ids in `among` are the only ones offered, and are
    matched first.
    """

    hint = say("name")

    def __init__(
        self,
        table: str,
        on_delete: Literal["refuse", "cascade", "clear"] = "refuse",
        among: Sequence[str] | None = None,
    ) -> None:
        self.table = table
        self.on_delete = on_delete
        self.among = among

    def get_name_index(self, world: World) -> NameIndex:
        return world.get_table(self.table).name_index

    def parse_text(self, text: str, world: World) -> Any:
        table = world.get_table(self.table)
        if not table.ids and table.entity_type.is_editable and table.entity_type.creation_verb == "add":
            raise InputError(say("There is no {noun} yet. `add {noun}` makes one.", noun=table.entity_type.noun))
        preferred_keys = (
            self._get_preferred_index(world).find_matching_keys(text.strip()) if self.among is not None else []
        )
        return (
            preferred_keys[0]
            if len(preferred_keys) == 1 and not self._is_name_outside_preferred(text, world)
            else super().parse_text(text, world)
        )

    def get_completions(self, text: str, world: World) -> Iterator[str]:
        return (self.format_value(key, world) for key in self._get_preferred_index(world).list_completions(text))

    def list_references(self, value: Any) -> Iterator[tuple[Ref, str]]:
        yield self, f"{self.table}/{value}"

    def get_target_tables(self) -> set[str]:
        return {self.table}

    def _get_preferred_index(self, world: World) -> NameIndex:
        full_index = self.get_name_index(world)
        if self.among is None:
            return full_index
        return NameIndex(full_index.noun, {key: full_index.names[key] for key in self.among})

    def _is_name_outside_preferred(self, text: str, world: World) -> bool:
        """Return whether `text` is the whole name of an entity outside `among`, and of none inside."""
        named = self.get_name_index(world).find_exact_keys(text.strip())
        return bool(named) and not set(named) & set(self.among or ())


class AnyRef(Ref):
    """The address of an entity of any type."""

    def __init__(self) -> None:
        super().__init__("*", "cascade")

    def get_name_index(self, world: World) -> NameIndex:
        return NameIndex(self.hint, {})

    def format_value(self, value: Any, world: World) -> str:
        return str(value)

    def parse_text(self, text: str, world: World) -> str:
        return text

    def list_references(self, value: Any) -> Iterator[tuple[Ref, str]]:
        yield self, value


class HexField(FieldType):
    hint = say("hex, as column,row")

    def parse_text(self, text: str, world: World) -> list[int]:
        match = re.fullmatch(r"\s*([0-9]{1,4})\s*[,;.\s]\s*([0-9]{1,4})\s*", text)
        if not match:
            raise InputError(say("“{text}” is not a hex. Write its column and row: 12,7.", text=truncate_text(text)))
        return [int(match[1]), int(match[2])]

    def format_value(self, value: Any, world: World) -> str:
        return f"{value[0]},{value[1]}"


class RouteField(FieldType):
    hint = say("route, such as 3 at 2, 2 at 12")

    def parse_text(self, text: str, world: World) -> list[list[int]]:
        return [list(leg) for leg in parse_route(text.strip())]

    def format_value(self, value: Any, world: World) -> str:
        return format_route(value)
