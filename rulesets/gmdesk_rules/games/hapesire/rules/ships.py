"""A ship's statuses, and their effect on its Strength and repair cost (HP-07, HP-08)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from math import floor
from operator import attrgetter
from typing import NamedTuple

from gmdesk_rules.engine.text import Choice
from gmdesk_rules.games.hapesire.state.battles import BattleDuty
from gmdesk_rules.games.hapesire.state.catalogue import SizeClass, StarshipDesign
from gmdesk_rules.games.hapesire.state.strength import DiceSum, sum_strength_dice


class StarshipStatus(Choice):
    SOUND = "Sound"
    BREACHED = "Breached"
    DAMAGED = "Damaged"


STATUSES = tuple(StarshipStatus)
"""A tuple is faster to iterate than the enum, which matters in forecasts."""
HULL_STEPS = {StarshipStatus.SOUND: 3, StarshipStatus.BREACHED: 2, StarshipStatus.DAMAGED: 1}
STRENGTH_PERCENT = {StarshipStatus.SOUND: 100, StarshipStatus.BREACHED: 70, StarshipStatus.DAMAGED: 30}
REPAIR_PERCENT = {StarshipStatus.SOUND: 0, StarshipStatus.BREACHED: 25, StarshipStatus.DAMAGED: 50}
SQUADRON_CRAFT = {SizeClass.LIGHT_FIGHTERS: 20, SizeClass.HEAVY_FIGHTERS: 10}
_STATUS_BY_HULL_STEPS = {steps: status for status, steps in HULL_STEPS.items()}


class StarshipBattery(NamedTuple):
    """A group of ships whose dice are rolled together, because the same modifiers apply to all of them."""

    status: StarshipStatus
    piercing: bool
    boarding: bool


_FIRING_ORDER = [StarshipBattery(*attributes) for attributes in product(StarshipStatus, (False, True), (False, True))]


@dataclass(frozen=True, eq=False)
class StarshipState:
    """The state of a ship or squadron. `hull` is the number of steps until it is destroyed, including layers.

    `get_instance` interns the instances, so fleets count them by identity and each derived property is computed once.
    """

    design: StarshipDesign
    shields: int
    hull: int
    duty: BattleDuty

    @staticmethod
    @cache
    def get_instance(design: StarshipDesign, shields: int, hull: int, duty: BattleDuty) -> StarshipState:
        return StarshipState(design, shields, hull, duty)

    @staticmethod
    @cache
    def get_idle_instance(design: StarshipDesign, status: StarshipStatus = StarshipStatus.SOUND) -> StarshipState:
        """Return the state between battles of a ship of `design` with `status`."""
        layers = design.layers if status is StarshipStatus.SOUND else 0
        return StarshipState.get_instance(
            design, 0, HULL_STEPS[status] + layers, BattleDuty.FIGHTING
        ).with_recharged_shields()

    @cached_property
    def status(self) -> StarshipStatus:
        return _STATUS_BY_HULL_STEPS.get(self.hull, StarshipStatus.SOUND)

    @cached_property
    def steps(self) -> int:
        return self.shields + self.hull

    @cached_property
    def hit_order(self) -> tuple[int, int, int, str]:
        """The sort key by which ships are hit: the most damaged first, then the least armoured (HP-05)."""
        max_steps = StarshipState.get_idle_instance(self.design).steps
        return HULL_STEPS[self.status], self.steps - max_steps, self.design.armour, self.design.id

    @cached_property
    def is_in_line(self) -> bool:
        """Whether it counts in a stage and can be hit in it."""
        return self.duty in (BattleDuty.FIGHTING, BattleDuty.BOARDING)

    @cached_property
    def battery(self) -> StarshipBattery:
        boarding = self.duty is BattleDuty.BOARDING
        return StarshipBattery(self.status, self.design.piercing and not boarding, boarding)

    @cached_property
    def focus(self) -> int:
        """The Focus that it adds to a stage. Boarders use theirs on their boarding targets (HP-10)."""
        return self.design.focus if self.duty is BattleDuty.FIGHTING else 0

    def with_duty(self, duty: BattleDuty) -> StarshipState:
        return StarshipState.get_instance(self.design, self.shields, self.hull, duty)

    def with_recharged_shields(self) -> StarshipState:
        """Return this state with full shields, unless the ship is Damaged (HP-08)."""
        shields = self.shields if self.status is StarshipStatus.DAMAGED else self.design.shields
        return StarshipState.get_instance(self.design, shields, self.hull, self.duty)


type ShipCounts = Counter[StarshipState]
"""The number of ships in each state."""


def sort_by_hit_order(ships: Iterable[StarshipState]) -> list[StarshipState]:
    return sorted(ships, key=attrgetter("hit_order"))


def count_remaining_craft(ship: StarshipState) -> int:
    """Return the craft left in the squadron `ship`, which fall in proportion to its Strength (HP-05)."""
    return SQUADRON_CRAFT[ship.design.size] * STRENGTH_PERCENT[ship.status] // 100


def compute_repair_cost(fleet: ShipCounts) -> int:
    return sum(ship.design.price * REPAIR_PERCENT[ship.status] * count for ship, count in fleet.items()) // 100


def group_dice_by_battery(fleet: ShipCounts) -> dict[StarshipBattery, DiceSum]:
    grouped: dict[StarshipBattery, list[tuple[str, int]]] = {}
    for ship, count in fleet.items():
        grouped.setdefault(ship.battery, []).append((ship.design.strength, count))
    return {battery: sum_strength_dice(grouped[battery]) for battery in _FIRING_ORDER if battery in grouped}


def compute_total_strength(battery_totals: Iterable[tuple[StarshipBattery, int | Fraction]]) -> int:
    """Return the sum of `battery_totals`, each scaled by its ships' status, rounded down once."""
    return floor(sum(STRENGTH_PERCENT[battery.status] * total for battery, total in battery_totals)) // 100


def compute_mean_strength(fleet: ShipCounts) -> int:
    return compute_total_strength((battery, dice.mean) for battery, dice in group_dice_by_battery(fleet).items())


def compute_strength_range(fleet: ShipCounts) -> tuple[int, int]:
    dice = group_dice_by_battery(fleet).items()
    return compute_total_strength((battery, pool.minimum) for battery, pool in dice), compute_total_strength(
        (battery, pool.maximum) for battery, pool in dice
    )


def format_strength_expression(fleet: ShipCounts) -> str:
    """Return the Strength of `fleet` as one dice expression, for computing its odds."""
    terms = []
    for status, percent in STRENGTH_PERCENT.items():
        dice = sum_strength_dice(
            (ship.design.strength, count) for ship, count in fleet.items() if ship.status is status
        )
        terms.append(f"({dice})*{percent}")
    return f"({'+'.join(terms)})/100"


def compute_total_focus(fleet: ShipCounts) -> int:
    return sum(ship.focus * count for ship, count in fleet.items())
