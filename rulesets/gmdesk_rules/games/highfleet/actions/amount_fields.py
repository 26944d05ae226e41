"""Field types in which a signed number changes a value that may be unset or bounded."""

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.name_index import truncate_text
from gmdesk_rules.engine.state.number_fields import AmountField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say


def is_signed(text: str) -> bool:
    return text.lstrip().startswith(("+", "-", "−"))


class OptionalAmountField(AmountField):
    """An amount that refuses a signed number while `current` is None."""

    def __init__(self, current: int | None) -> None:
        super().__init__(current or 0)
        self._is_set = current is not None

    def parse_text(self, text: str, world: World) -> int | float | str:
        if is_signed(text) and not self._is_set:
            raise InputError(
                say(
                    "“{text}” is a change, but no amount is set. Give a number without a sign.",
                    text=truncate_text(text),
                )
            )
        return super().parse_text(text, world)


class RefuelAmountField(OptionalAmountField):
    """Tonnes of fuel. A signed number must not yield 0, which means full tanks."""

    def parse_text(self, text: str, world: World) -> int | float | str:
        tonnes = super().parse_text(text, world)
        if is_signed(text) and not tonnes:
            raise InputError(say("“{text}” leaves 0 t. `cancel` removes the order.", text=truncate_text(text)))
        return tonnes


class QueueIndexField(AmountField):
    """A 1-based index in a queue. A signed number never yields 0, which would cancel the order."""

    def parse_text(self, text: str, world: World) -> int:
        index = int(super().parse_text(text, world))
        return max(1, index) if is_signed(text) else index
