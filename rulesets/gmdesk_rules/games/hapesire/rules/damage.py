"""The distribution of a stage's damage and Focus, and the holding test (HP-04 to HP-08)."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import cycle

from gmdesk_rules.games.hapesire.rules.ships import (
    HULL_STEPS,
    ShipCounts,
    StarshipState,
    StarshipStatus,
    sort_by_hit_order,
)
from gmdesk_rules.games.hapesire.state.battles import DamageShare, TargetClass
from gmdesk_rules.games.hapesire.state.catalogue import SizeClass

HOLDING_DIFFICULTY = 9
_LAST_HULL_STEP = HULL_STEPS[StarshipStatus.DAMAGED]

FOCUS_PERCENT = {
    TargetClass.CUTTERS: 70,
    TargetClass.CORVETTES: 60,
    TargetClass.FRIGATES: 50,
    TargetClass.DESTROYERS: 40,
    TargetClass.CRUISERS: 30,
    TargetClass.BATTLECRUISERS: 30,
    TargetClass.BATTLESHIPS: 20,
    TargetClass.TITANS: 20,
    TargetClass.FIGHTERS: 70,
}
"""The percentage of the remaining Focus that each class takes, in the order of distribution."""
_TARGET_CLASSES = {
    SizeClass.LIGHT_FIGHTERS: TargetClass.FIGHTERS,
    SizeClass.HEAVY_FIGHTERS: TargetClass.FIGHTERS,
    SizeClass.CUTTER: TargetClass.CUTTERS,
    SizeClass.CORVETTE: TargetClass.CORVETTES,
    SizeClass.FRIGATE: TargetClass.FRIGATES,
    SizeClass.DESTROYER: TargetClass.DESTROYERS,
    SizeClass.CRUISER: TargetClass.CRUISERS,
    SizeClass.BATTLECRUISER: TargetClass.BATTLECRUISERS,
    SizeClass.BATTLESHIP: TargetClass.BATTLESHIPS,
    SizeClass.TITAN: TargetClass.TITANS,
}


@dataclass(slots=True)
class DamagePool:
    """The damage that remains to be dealt to a class. `focus` is the number of ships that it may still destroy."""

    ordinary: int
    piercing: int = 0
    focus: int = 1

    def apply_to_ship(self, ship: StarshipState) -> StarshipState:
        """Remove from `ship` all the steps that this pool can pay for, and return its new state (HP-07, HP-08).

        A hull of 0 means that the ship is destroyed.
        """
        shields, hull, armour = ship.shields, ship.hull, ship.design.armour
        min_hull = 0 if self.focus else _LAST_HULL_STEP
        while hull > min_hull:
            if not shields and self.ordinary + self.piercing >= armour:
                # Piercing damage is spent last here, since the next ship may have a shield.
                spent = min(self.ordinary, armour)
                self.ordinary -= spent
                self.piercing -= armour - spent
                hull -= 1
            elif self.piercing >= armour:
                self.piercing -= armour
                hull -= 1
            elif self.ordinary >= armour:
                self.ordinary -= armour
                shields -= 1
            else:
                break
        if not hull:
            self.focus -= 1
        return (
            ship if shields + hull == ship.steps else StarshipState.get_instance(ship.design, shields, hull, ship.duty)
        )


def needs_holding_test(lost_count: int, initial_count: int) -> bool:
    """Return whether `lost_count` is at least 50.01% of `initial_count` (HP-04)."""
    return lost_count * 10_000 >= initial_count * 5_001


def compute_class_damage(damage: int, class_unit_count: int, total_unit_count: int) -> int:
    """Return a class's share of `damage`. The per-unit portions are summed before rounding down (HP-05)."""
    return damage * class_unit_count // total_unit_count


def distribute_focus(focus: int, target_classes: Collection[TargetClass]) -> dict[TargetClass, int]:
    """Return the Focus of each class. Classes take their percentage in turn, rounded up, until none remains (HP-06)."""
    shares = {target: 0 for target in FOCUS_PERCENT if target in target_classes}
    for target in cycle(list(shares)):
        if not focus:
            break
        portion = -(-focus * FOCUS_PERCENT[target] // 100)
        shares[target] += portion
        focus -= portion
    return shares


def distribute_damage(
    fleet: ShipCounts, damage: int, piercing: int, focus: int
) -> tuple[ShipCounts, list[DamageShare]]:
    """Return the survivors of `fleet` and the damage table. `piercing` is the part of `damage` that passes shields."""
    classes: dict[TargetClass, list[StarshipState]] = {}
    for ship in sort_by_hit_order(fleet):
        classes.setdefault(_TARGET_CLASSES[ship.design.size], []).append(ship)
    total_unit_count = fleet.total()
    survivors: dict[StarshipState, int] = {}
    shares = []
    for target, class_focus in distribute_focus(focus, classes).items():
        unit_count = sum(map(fleet.__getitem__, classes[target]))
        class_damage, class_piercing = (
            compute_class_damage(damage, unit_count, total_unit_count),
            compute_class_damage(piercing, unit_count, total_unit_count),
        )
        pool, steps = DamagePool(class_damage - class_piercing, class_piercing, class_focus), 0
        for ship in classes[target]:
            steps += _apply_pool_to_group(pool, ship, fleet[ship], survivors)
        shares.append(
            DamageShare(target, unit_count, class_damage, class_focus, steps, destroyed=class_focus - pool.focus)
        )
    return Counter(survivors), shares


def _apply_pool_to_group(
    pool: DamagePool, ship: StarshipState, ship_count: int, survivors: dict[StarshipState, int]
) -> int:
    """Apply `pool` to `ship_count` ships in the state `ship`, add them to `survivors`, and return the steps removed."""
    steps = 0
    while ship_count:
        ship_after = pool.apply_to_ship(ship)
        # If the pool cannot damage one ship, it cannot damage the others in the same state.
        affected_count = ship_count if ship_after is ship else 1
        ship_count -= affected_count
        steps += ship.steps - ship_after.steps
        if ship_after.hull:
            survivors[ship_after] = survivors.get(ship_after, 0) + affected_count
    return steps
