"""The field types of numbers, and of amounts that a signed number changes."""

import re
from fractions import Fraction
from typing import Annotated, Any

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.name_index import truncate_text
from gmdesk_rules.engine.state.kinds import FieldType
from gmdesk_rules.engine.state.models import parse_number, serialize_exact
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say


class NumberField(FieldType):
    """`is_amount` is true for a quantity that is held, and false for a modifier or a coordinate."""

    def __init__(self, *, is_integer: bool, is_amount: bool = False) -> None:
        self.is_integer = is_integer
        self.is_amount = is_amount
        self.hint = say("whole number") if is_integer else say("number")

    def parse_text(self, text: str, world: World) -> int | float | str:
        number = parse_number(text)
        if number is None:
            refuse_ambiguous_number(text)
        if self.is_integer and (number is None or number.denominator != 1):
            raise InputError(say("“{text}” is not a whole number of up to 15 digits.", text=truncate_text(text)))
        if number is None:
            raise InputError(say("“{text}” is not a number such as 1500 or 1.5.", text=truncate_text(text)))
        return serialize_exact(number)

    def bind_current(self, current: Any) -> FieldType:
        return AmountField(current or 0, is_integer=self.is_integer) if self.is_amount else self


Balance = Annotated[int, NumberField(is_integer=True, is_amount=True)]
"""A whole amount that can be negative, such as a treasury in debt."""


class AmountField(NumberField):
    """A new value for the quantity `current`: `+5` and `-5` change it, `5` and `=-5` replace it."""

    def __init__(self, current: int | float | str | Fraction, *, is_integer: bool = True) -> None:
        super().__init__(is_integer=is_integer, is_amount=True)
        self.hint = say("a number, or a change: +5, -5")
        self._current = Fraction(str(current))

    def parse_text(self, text: str, world: World) -> int | float | str:
        number = super().parse_text(text.strip().removeprefix("="), world)
        return serialize_exact(self._current + Fraction(str(number))) if is_signed_number(text) else number

    def format_value(self, value: Any, world: World) -> str:
        return f"={value}" if is_signed_number(str(value)) else str(value)


def refuse_ambiguous_number(text: str) -> None:
    """Raise `BadInput` if the only separator in `text` could mark either thousands or decimals."""
    if number := re.fullmatch(r"([-+−]?[1-9][0-9]{0,2})([.,])([0-9]{3})", text):
        raise InputError(
            say(
                "“{text}” is ambiguous: “{separator}” may separate thousands or decimals."
                " Write {integer} or {decimal}.",
                text=text,
                separator=number[2],
                integer=number[1] + number[3],
                decimal=f"{text}0" if number[3][-1] != "0" else text.rstrip("0").rstrip(".,"),
            )
        )


def is_signed_number(text: str) -> bool:
    return text.lstrip().startswith(("+", "-", "−"))
