"""The damage that missiles and aircraft deal to ships (HF-40, HF-44)."""

from collections import Counter
from collections.abc import Iterable

from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.state.arsenal import Accuracy, Element, Weapon, WeaponKind

NUCLEAR_TARGET_COUNT = 3
CASCADE_FACE = 1
"""The face of 1d2 on which damage cascades through the elements as they become exposed."""

_CERTAIN_HIT = Accuracy(percent=100)
_ACCURACY_AGAINST_LANDED = {WeaponKind.ROCKET: _CERTAIN_HIT, WeaponKind.BOMB: Accuracy(die=5, misses=1, percent=100)}
_ACCURACY_AGAINST_FLYING = {
    WeaponKind.ROCKET: Accuracy(die=4, misses=1, percent=100),
    WeaponKind.BOMB: Accuracy(die=4, misses=2, percent=100),
    WeaponKind.AIR_MISSILE: _CERTAIN_HIT,
}
_CASCADE_ORDER = (*(element for element in Element if element is not Element.HULL), Element.HULL)


def sort_vessels_by_name(vessels: Iterable[Vessel]) -> list[Vessel]:
    return sorted(vessels, key=lambda vessel: vessel.ship.name.casefold())


def get_accuracy_against_ships(weapon: Weapon, *, landed: bool) -> Accuracy | None:
    """Return the accuracy of an aircraft's `weapon` against landed or flying ships, or None if it is unusable."""
    return (_ACCURACY_AGAINST_LANDED if landed else _ACCURACY_AGAINST_FLYING).get(weapon.kind)


def compute_cascade_damage(vessel: Vessel, points: int) -> dict[Element, int]:
    """Return the damage by element: `points` go to the hull until an element is exposed, then destroy that element.

    This repeats until the points are spent or the ship is destroyed. `vessel` is not changed.
    """
    vessel = vessel._replace(ship=vessel.ship.model_copy(deep=True))
    distribution: Counter[Element] = Counter()
    for element in _CASCADE_ORDER:
        while points and vessel.count_remaining_points(element) and not vessel.is_destroyed:
            struck = element if vessel.is_exposed(element) else Element.HULL
            capacity = vessel.count_remaining_points(element) if struck is element else vessel.damage_to_next_exposure
            applied_points = min(points, capacity or points)
            vessel.apply_damage(struck, applied_points)
            distribution[struck] += applied_points
            points -= applied_points
    return dict(distribution)
