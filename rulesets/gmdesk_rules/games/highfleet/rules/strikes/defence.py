"""The shots that ships and interceptors can fire at flyers, and their proposed allocation (HF-41, HF-42)."""

from fractions import Fraction
from typing import NamedTuple

from gmdesk_rules.games.highfleet.state.arsenal import Accuracy, Weapon
from gmdesk_rules.games.highfleet.state.strikes import Strike

MAX_MISSILES_PER_SHIP = 2
NUCLEAR_BLAST = Accuracy(die=4, misses=2)
"""An aircraft that hits a nuclear missile, and each other one in its group, is lost on the faces that miss."""


class DefensiveShot(NamedTuple):
    weapon: Weapon
    accuracy: Accuracy
    base_damage: Fraction | int
    """The damage of the salvo or the missile, before the accuracy's percentage is applied."""

    @property
    def damage(self) -> int:
        return self.base_damage * self.accuracy.percent // 100

    @property
    def hit_chance(self) -> Fraction:
        return Fraction(max(0, self.accuracy.die - self.accuracy.misses), self.accuracy.die)


def create_defensive_shot(strike: Strike, weapon: Weapon, barrels: Fraction | int = 1) -> DefensiveShot | None:
    """Return a shot of `weapon` at `strike`, or None if the weapon is ineffective against it."""
    accuracy = weapon.against_missiles if strike.weapon else weapon.against_aircraft
    return DefensiveShot(weapon, accuracy, weapon.damage * barrels) if accuracy.percent and barrels else None
