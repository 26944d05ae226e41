"""The base class of the clause parsers, which consume tokens. A significant unconsumed token invalidates the clause."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmdesk_rules.engine.hexes import Leg
from gmdesk_rules.games.highfleet.order_parser.steps import OrderStep
from gmdesk_rules.games.highfleet.order_parser.tokens import UNKNOWN_WORD_KINDS, OrderToken

_VALUE_KINDS = {"number", "ordinal", "time", "code", "quotation", "leg", "nth", "tonnes", "frequency", "duration"}
_NAME_KINDS = {"city", "ship", "cipher_name", "missile", "combatant"}
_KEYWORD_KINDS = {"hex", "radar", "split", "send", "assault", "repair", "refuel", "contact", "launch", "guns", "salvo"}
_SIGNIFICANT_KINDS = _VALUE_KINDS | _NAME_KINDS | _KEYWORD_KINDS | UNKNOWN_WORD_KINDS | {"back", "via"}


class ClauseResult(NamedTuple):
    steps: list[OrderStep]
    is_complete: bool
    """Whether every significant token was consumed."""


class ClauseParser:
    def __init__(self, tokens: Sequence[OrderToken]) -> None:
        self.remaining = list(tokens)

    def parse_steps(self) -> Iterator[tuple[int, OrderStep]]:
        """Yield each step with its character offset in the sentence."""
        raise NotImplementedError

    def parse_clause(self) -> ClauseResult:
        steps = [step for _, step in sorted(self.parse_steps(), key=lambda offset_and_step: offset_and_step[0])]
        return ClauseResult(steps, not self.has_kind(*_SIGNIFICANT_KINDS))

    def has_kind(self, *kinds: str) -> bool:
        return any(token.kind in kinds for token in self.remaining)

    def take_token(self, *kinds: str) -> OrderToken | None:
        token = next((token for token in self.remaining if token.kind in kinds), None)
        if token:
            self.remaining.remove(token)
        return token

    def take_tokens(self, *kinds: str) -> list[OrderToken]:
        taken = [token for token in self.remaining if token.kind in kinds]
        self.remaining = [token for token in self.remaining if token.kind not in kinds]
        return taken

    def take_integer(self, *kinds: str) -> int | None:
        token = next((token for token in self.remaining if token.kind in kinds), None)
        if not token or token.number.denominator != 1:
            return None
        self.remaining.remove(token)
        return int(token.number)

    def take_value(self, kind: str) -> str:
        return str(token.value) if (token := self.take_token(kind)) else ""

    def take_legs(self) -> list[Leg]:
        return [Leg(*map(int, str(leg.value).split())) for leg in self.take_tokens("leg")]
