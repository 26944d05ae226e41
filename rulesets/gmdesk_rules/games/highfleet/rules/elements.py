"""A ship's elements: their durability, their exposure to hits, and the effects of damage (HF-06, HF-26)."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from gmdesk_rules.games.highfleet.state.arsenal import Element, ShipClass
from gmdesk_rules.games.highfleet.state.fleets import Ship

VITAL_ELEMENTS = (Element.HULL, Element.BRIDGE, Element.TANKS, Element.GENERATORS, Element.ENGINES)

_ARMOUR_LOSS_TO_EXPOSE = {
    Element.HULL: Fraction(0),
    Element.GUNS: Fraction(1, 2),
    Element.ENGINES: Fraction(3, 4),
    Element.RADAR: Fraction(3, 4),
    Element.ELINT: Fraction(3, 4),
    Element.INFRARED: Fraction(3, 4),
    Element.FIRE_CONTROL: Fraction(3, 4),
    Element.GENERATORS: Fraction(1),
}
_HULL_FRACTION_TO_EXPOSE_ALL = Fraction(1, 2)


class Stock(NamedTuple):
    """A remaining quantity and its maximum."""

    remaining: int
    maximum: int

    @classmethod
    def from_loss(cls, maximum: int, lost: int) -> Stock:
        return cls(max(0, maximum - lost), maximum)

    @property
    def lost(self) -> int:
        return self.maximum - self.remaining

    @property
    def remaining_fraction(self) -> Fraction:
        """The ratio of `remaining` to `maximum`. It is 1 if `maximum` is 0, as an absent element has no damage."""
        return Fraction(self.remaining, self.maximum) if self.maximum else Fraction(1)

    def __str__(self) -> str:
        return f"{self.remaining}/{self.maximum}"


class DamageSplit(NamedTuple):
    armour: int
    durability: int


class Vessel(NamedTuple):
    """A ship together with its class."""

    ship: Ship
    design: ShipClass

    def get_durability(self, element: Element) -> Stock:
        return Stock.from_loss(self.design.durability.get(element, 0), self.ship.damage.get(element, 0))

    def get_armour(self, element: Element) -> Stock:
        return Stock.from_loss(self.design.armour.get(element, 0), self.ship.armour_lost.get(element, 0))

    @property
    def elements(self) -> list[Element]:
        design = self.design
        return [element for element in Element if design.durability.get(element) or design.armour.get(element)]

    @property
    def condition(self) -> Stock:
        """The total durability and armour of all elements."""
        maximum = sum(self.design.durability.values()) + sum(self.design.armour.values())
        lost = sum(self.get_durability(element).lost for element in self.ship.damage)
        return Stock.from_loss(maximum, lost + sum(self.get_armour(element).lost for element in self.ship.armour_lost))

    @property
    def crew(self) -> Stock:
        return Stock.from_loss(self.design.crew, self.ship.crew_lost)

    @property
    def guns(self) -> Stock:
        mounted_count = sum(self.design.guns.values())
        return Stock(
            count_working_guns(mounted_count, self.get_durability(Element.GUNS).remaining_fraction), mounted_count
        )

    def get_missile_stock(self, weapon: str) -> Stock:
        return Stock.from_loss(self.design.missiles.get(weapon, 0), self.ship.fired.get(weapon, 0))

    def expend_missile(self, weapon: str) -> None:
        self.ship.fired[weapon] = self.get_missile_stock(weapon).lost + 1

    def get_aircraft_stock(self, model: str) -> Stock:
        """Return the stock of aircraft of `model` on deck, including those that are not ready."""
        return Stock.from_loss(self.design.aircraft.get(model, 0), self.ship.flown_off.get(model, 0))

    @property
    def speed(self) -> Fraction | int:
        """The unrounded speed on the world map, in km/h (HF-06)."""
        engines = self.get_durability(Element.ENGINES)
        return self.design.speed * engines.remaining_fraction if engines.lost else self.design.speed

    @property
    def battle_speed(self) -> int:
        return max(1, int(self.design.battle_speed * self.get_durability(Element.ENGINES).remaining_fraction))

    @property
    def is_destroyed(self) -> bool:
        return any(self.get_durability(element).remaining_fraction == 0 for element in VITAL_ELEMENTS)

    def is_exposed(self, element: Element) -> bool:
        """Return whether a hit can be aimed at `element`."""
        if element not in _ARMOUR_LOSS_TO_EXPOSE:
            return self.get_durability(Element.HULL).remaining_fraction <= _HULL_FRACTION_TO_EXPOSE_ALL
        armour = self.get_armour(Element.HULL)
        return armour.lost >= armour.maximum * _ARMOUR_LOSS_TO_EXPOSE[element]

    def split_damage(self, element: Element, points: int) -> DamageSplit:
        """Divide `points` between the armour of `element`, which absorbs first, and its durability. Excess is lost."""
        absorbed = min(points, self.get_armour(element).remaining)
        return DamageSplit(absorbed, min(points - absorbed, self.get_durability(element).remaining))

    def apply_damage(self, element: Element, points: int) -> DamageSplit:
        """Record `points` of damage to `element` on the ship, and return how they were divided."""
        split = self.split_damage(element, points)
        if split.armour:
            self.ship.armour_lost[element] = self.get_armour(element).lost + split.armour
        if split.durability:
            self.ship.damage[element] = self.get_durability(element).lost + split.durability
        return split

    def count_remaining_points(self, element: Element) -> int:
        return self.get_armour(element).remaining + self.get_durability(element).remaining

    @property
    def damage_to_next_exposure(self) -> int | None:
        """The hull damage that would expose another element, or None if all are exposed."""
        armour, hull = self.get_armour(Element.HULL), self.get_durability(Element.HULL)
        gaps = [ceil(armour.maximum * share) - armour.lost for share in _ARMOUR_LOSS_TO_EXPOSE.values()]
        gaps.append(armour.remaining + hull.remaining - int(hull.maximum * _HULL_FRACTION_TO_EXPOSE_ALL))
        return min((gap for gap in gaps if gap > 0), default=None)


def count_working_guns(mounted_count: int, remaining_fraction: Fraction) -> int:
    """Return the number of guns that still work. The number of failed guns is rounded down (HF-26)."""
    return mounted_count - int(mounted_count * (1 - remaining_fraction))
