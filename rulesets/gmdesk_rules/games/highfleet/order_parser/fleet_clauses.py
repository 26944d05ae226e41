"""The parser of one clause that is addressed to a fleet."""

from collections.abc import Iterator
from itertools import pairwise

from gmdesk_rules.games.highfleet.order_parser import steps
from gmdesk_rules.games.highfleet.order_parser.clause_parser import ClauseParser
from gmdesk_rules.games.highfleet.order_parser.steps import OrderStep
from gmdesk_rules.games.highfleet.order_parser.tokens import UNKNOWN_WORD_KINDS


class FleetClauseParser(ClauseParser):
    def parse_steps(self) -> Iterator[tuple[int, OrderStep]]:
        if self.has_kind("quotation"):
            yield from self._parse_radiogram()
            return
        for parse in (
            self._parse_contact_stop,
            self._parse_launch,
            self._parse_split,
            self._parse_radar,
            self._parse_wait,
            self._parse_assault,
            self._parse_city_services,
        ):
            yield from parse()
        yield from self._parse_flight()

    def _parse_radiogram(self) -> Iterator[tuple[int, OrderStep]]:
        # An unknown word at the start may name another sender.
        has_unknown_subject = self.remaining[0].kind in UNKNOWN_WORD_KINDS
        mhz = self.take_integer("frequency") or (self.take_integer("number") if self.has_kind("send") else None)
        if mhz and not has_unknown_subject and (self.has_kind("cipher_name") or not self.has_kind("cipher")):
            # The recipient and the purpose may be any words.
            self.take_tokens("send", "unknown", "ship", "via")
            yield (
                0,
                steps.SendStep(
                    mhz, self.take_value("quotation"), self.take_value("cipher_name"), self.take_integer("time")
                ),
            )

    def _parse_contact_stop(self) -> Iterator[tuple[int, OrderStep]]:
        if self.has_kind("ask") and (token := self.take_token("contact")):
            self.take_tokens("wait")
            yield token.start, steps.WatchStep()

    def _parse_launch(self) -> Iterator[tuple[int, OrderStep]]:
        if self.has_kind("burner"):
            self.take_tokens("launch")  # "Fire the afterburner" is not a launch.
        if (
            self.has_kind("missile")
            and self.has_kind("leg")
            and self.has_kind("launch", "point", "hex")
            and not self.has_kind("fly")
        ):
            start = self.remaining[0].start
            self.take_tokens("launch", "hex")
            yield (
                start,
                steps.LaunchStep(self.take_integer("number") or 1, self.take_value("missile"), self.take_legs()),
            )

    def _parse_split(self) -> Iterator[tuple[int, OrderStep]]:
        if self.has_kind("ship") and (verb := self.take_token("split")):
            ships = [str(token.value) for token in self.take_tokens("ship")]
            # In "split one Burevestnik", the 1 is redundant.
            self.remaining = [token for token in self.remaining if not (token.kind == "number" and token.number == 1)]
            yield (
                verb.start,
                steps.SplitStep(list(dict.fromkeys(ships)), self.take_integer("tonnes"), self.take_integer("nth") or 0),
            )

    def _parse_radar(self) -> Iterator[tuple[int, OrderStep]]:
        modes = {token.kind for token in self.remaining} & {"off", "air", "ground"}
        if len(modes) == 1 and (radar := self.take_token("radar")):
            yield radar.start, steps.RadarStep(modes.pop())

    def _parse_wait(self) -> Iterator[tuple[int, OrderStep]]:
        if not self.has_kind("wait"):
            return
        offset = next(token.start for token in self.remaining if token.kind == "wait")
        if self.has_kind("until") and (time := self.take_integer("time")) is not None:
            yield offset, steps.WaitStep(until=time)
        elif minutes := self.take_integer("duration"):
            yield offset, steps.WaitStep(minutes)
        else:
            return
        if not self.has_kind("assault", "land", "refuel", "repair", "fly"):
            self.take_value("city")

    def _parse_assault(self) -> Iterator[tuple[int, OrderStep]]:
        takes_city = (
            self.has_kind("take")
            and self.has_kind("city")
            and not self.has_kind("tonnes", "fuel", "number", "fly", "leg")
        )
        if self.has_kind("off"):
            return
        if verb := self.take_token("assault") or (self.take_token("take") if takes_city else None):
            yield verb.start, steps.AssaultStep(self.take_value("city"))

    def _parse_city_services(self) -> Iterator[tuple[int, OrderStep]]:
        buys_fuel = self.has_kind("take") and self.has_kind("tonnes", "full") and self.has_kind("tonnes", "fuel")
        buys_fuel &= self.has_kind("fuel") or not self.has_kind("unknown")  # Tonnes of anything else are cargo.
        fills_tanks = self.has_kind("fuel") and self.has_kind("full")
        refuel = self.take_token("refuel") or (self.take_token("take", "fuel") if buys_fuel or fills_tanks else None)
        land, repair = self.take_token("land"), self.take_token("repair")
        city = self.take_value("city") if (land or refuel or repair) and not self.has_kind("fly") else ""
        if land:
            yield land.start, steps.LandStep(city)
        if refuel:
            self.take_tokens("refuel")
            yield (
                refuel.start,
                steps.RefuelStep(
                    None if self.has_kind("full", "until") else self.take_integer("tonnes", "number"), city
                ),
            )
        if repair:
            yield repair.start, steps.RepairStep([str(token.value) for token in self.take_tokens("ship")], city)

    def _parse_flight(self) -> Iterator[tuple[int, OrderStep]]:
        # A city without "to" before it may be a waypoint or the origin, and stays unused.
        has_destination = any(
            first.kind in ("at", "until") and second.kind == "city" for first, second in pairwise(self.remaining)
        )
        if first := next((token for token in self.remaining if token.kind == "leg"), None):
            if has_destination:
                self.take_value("city")  # The city only names the end of the legs.
            yield first.start, steps.FlyStep(self.take_legs())
        elif has_destination and (verb := self.take_token("fly", "burner")):
            yield verb.start, steps.FlyStep(city=self.take_value("city"))
