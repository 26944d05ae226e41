"""The parser of one clause that is addressed to a ship on the tactical board."""

from collections.abc import Iterator

from gmdesk_rules.games.highfleet.order_parser import steps
from gmdesk_rules.games.highfleet.order_parser.clause_parser import ClauseParser
from gmdesk_rules.games.highfleet.order_parser.steps import OrderStep

_MAX_MISSILE_COUNT = 100


class ShipClauseParser(ClauseParser):
    def parse_steps(self) -> Iterator[tuple[int, OrderStep]]:
        order = steps.HelmStep(self.take_legs(), secondary=bool(self.take_tokens("secondary")))
        if self.has_kind("missile") and not self.has_kind("guns", "salvo"):
            self.take_tokens("launch")
            order.missiles = [self.take_value("missile")] * min(self.take_integer("number") or 1, _MAX_MISSILE_COUNT)
            order.target = self.take_value("combatant")
        if self.has_kind("salvo"):
            order.salvos = self._take_count_before("salvo")
            self.take_tokens("launch")
        if self.take_tokens("guns") or order.secondary:
            order.aim = self._take_clock_hour()
        elif self.take_tokens("hull"):
            order.rotate = self._take_clock_hour()
        if self.take_tokens("douse"):
            order.extinguish = self.take_integer("number") or 1
        order.flags = [flag for flag in ("ram", "flares", "retreat") if self.take_tokens(flag)]
        if "flares" in order.flags:
            self.take_tokens("launch")
        if order != steps.HelmStep([], secondary=order.secondary):
            yield 0, order

    def _take_count_before(self, kind: str) -> int:
        index = next(index for index, token in enumerate(self.remaining) if token.kind == kind)
        has_count = (
            index > 0
            and self.remaining[index - 1].kind == "number"
            and self.remaining[index - 1].number.denominator == 1
        )
        is_bearing = (
            index > 1 and self.remaining[index - 2].kind == "at"
        )  # "guns at 3 salvo" gives an hour, and no count
        self.remaining.pop(index)
        return int(self.remaining.pop(index - 1).number) if has_count and not is_bearing else 1

    def _take_clock_hour(self) -> int | None:
        """Consume and return a clock hour. The Russian form is tokenized as a duration."""
        duration = next((token for token in self.remaining if token.kind == "duration" and not token.number % 60), None)
        if duration:
            self.remaining.remove(duration)
        return int(duration.number // 60) if duration else self.take_integer("number", "ordinal")
