"""The damage of computed battles (HF-14, HF-15)."""

from collections import Counter
from fractions import Fraction

from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.state.arsenal import Element

ALARM_RADIUS = 5
ALERTED_DAMAGE_DIVISOR = Fraction(3, 4)


def compute_damage_factor(power: int, enemy_power: int) -> Fraction:
    """Return the factor of the winner's damage: 1, or 1/2 at twice `enemy_power`, or 0 at three times."""
    if power >= 3 * enemy_power:
        return Fraction(0)
    return Fraction(1, 2) if power >= 2 * enemy_power else Fraction(1)


def compute_damage_per_ship(power: int, enemy_power: int, ship_count: int, *, alerted: bool) -> int:
    damage = Fraction(enemy_power, ship_count) * compute_damage_factor(power, enemy_power)
    return int(damage / ALERTED_DAMAGE_DIVISOR if alerted else damage)


def distribute_damage(vessel: Vessel, points: int) -> dict[Element, int]:
    """Divide `points` evenly among the exposed elements of `vessel`, without changing it.

    An element is included as soon as it becomes exposed. The remainder of the division goes to the hull.
    """
    vessel = vessel._replace(ship=vessel.ship.model_copy(deep=True))
    distribution: Counter[Element] = Counter()
    while points and not vessel.is_destroyed:
        capacities = {
            candidate: remaining
            for candidate in vessel.elements
            if vessel.is_exposed(candidate) and (remaining := vessel.count_remaining_points(candidate))
        }
        if points < len(capacities) or not capacities:
            distribution[Element.HULL] += points
            break
        points_per_element = min(
            points // len(capacities), *capacities.values(), vessel.damage_to_next_exposure or points
        )
        for element in capacities:
            vessel.apply_damage(element, points_per_element)
            distribution[element] += points_per_element
        points -= points_per_element * len(capacities)
    return dict(distribution)
