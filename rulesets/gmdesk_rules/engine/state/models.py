"""The bases of all typed state, and how a field is declared."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, PlainValidator

from gmdesk_rules.engine.text import Message, deserialize_value, say, serialize_value

type Row = dict[str, Any]
"""One entity as TOML holds it."""

MAX_NAME_LENGTH = 200
_GROUPED = re.compile(r"[-+]?[0-9]{1,3}(?:[\s_][0-9]{3})+(?:[.,][0-9]+)?")
# A second separator shows that the first one groups thousands: 1,250,000 or 1.250,5.
_PUNCTUATED = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?=[.,])(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?:\.[0-9]{1,15}|/[1-9][0-9]{0,14})?|[-+]?\.[0-9]{1,15}")


def field(label: str, help: str = "", **constraints: Any) -> Any:
    """Declare a visible field. `label` and `help` are message ids, and `constraints` go to pydantic's `Field`."""
    return Field(title=label, description=help, **constraints)


def parse_number(text: str) -> Fraction | None:
    """Parse a number as people type it: 63 920, 412,5, 0.5 or 1/3. Return None if it is invalid or ambiguous."""
    text = text.strip().replace("−", "-")
    if _GROUPED.fullmatch(text):
        text = re.sub(r"[\s_]", "", text)
    elif grouped := _PUNCTUATED.fullmatch(text):
        text = text.replace(grouped[1], "")
    elif re.fullmatch(r"[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3}|\.[0-9]{2}0)", text):
        return None  # 1,500 and 1.500 are each one and a half in one country and fifteen hundred in another
    text = text.replace(",", ".")
    return Fraction(text) if _NUMBER.fullmatch(text) else None


def _validate_exact(value: object) -> Fraction:
    if isinstance(value, Fraction) or type(value) is int:
        return Fraction(value)
    number = parse_number(str(value))
    if number is None:
        raise ValueError(str(say("write a number such as 12 or 0.5")))
    return number


def serialize_exact(number: Fraction) -> int | float | str:
    """Return `number` as an integer or a float if that is exact, and otherwise as the text of a fraction."""
    if number.denominator == 1:
        return number.numerator
    return float(number) if parse_number(str(float(number))) == number else str(number)


def _validate_message(value: object) -> Message:
    message = deserialize_value(value)
    if not isinstance(message, Message):
        raise ValueError(str(say("this text is made by gmdesk and cannot be typed in")))
    return message


Exact = Annotated[Fraction, BeforeValidator(_validate_exact), PlainSerializer(serialize_exact)]
"""A number that need not be whole, and is never rounded."""

SavedMessage = Annotated[Message, PlainValidator(_validate_message), PlainSerializer(serialize_value)]
SavedValue = Annotated[Any, PlainValidator(deserialize_value), PlainSerializer(serialize_value)]


class Model(BaseModel):
    """A typed record. TOML has no null, so a field that may be None must default to None."""

    model_config = ConfigDict(extra="forbid", defer_build=True, arbitrary_types_allowed=True)

    def dump_row(self) -> Row:
        return self.model_dump(mode="json", exclude_none=True, warnings=False)


class Entity(Model):
    """An object with a stable id in the table of its type."""

    table: ClassVar[str]
    """The name under which the type is saved: `game.things`."""
    noun: ClassVar[Message]
    """The singular noun, in lower case. It also names the type in `add`, `edit` and `delete`."""
    heading: ClassVar[Message]
    """The title of a list of these entities."""
    is_in_setup: ClassVar[bool] = False
    """Whether the Setup pane lists the type: true for catalogues and settings."""
    is_editable: ClassVar[bool] = True
    """False for bookkeeping that the master never handles."""
    creation_verb: ClassVar[str] = "add"
    """The verb that creates an entity of this type."""

    id: str = Field(default="", exclude=True)

    # Assigned values are validated when the action ends, so pydantic's slower `__setattr__` is not needed.
    __setattr__ = object.__setattr__

    @classmethod
    def get_initial_values(cls, others: Iterable[Self]) -> Row:
        """Return the defaults of a new entity that depend on the existing ones, `others`."""
        return {}

    @property
    def address(self) -> str:
        """The table and id, which identify this entity among those of all types."""
        return f"{self.table}/{self.id}"

    @property
    def display_name(self) -> str:
        """The name shown to the master."""
        return self.id


class Named(Entity):
    """An entity that the master finds by name. Its id is derived from its first name, and survives renaming."""

    owner_field: ClassVar[str] = "side"
    """The field that names its owner, if it has one. A copy is numbered among that owner's things alone."""

    name: str = field("Name", min_length=1, max_length=MAX_NAME_LENGTH)

    @property
    def display_name(self) -> str:
        return self.name

    def describe_duplicate_name(self) -> Message:
        return say("There is already a {noun} called {name}.", noun=self.noun, name=self.name)


class Singleton(Entity):
    """An entity type of which a campaign has exactly one, such as a clock. Every field needs a default."""

    @property
    def display_name(self) -> str:
        return str(self.heading)
