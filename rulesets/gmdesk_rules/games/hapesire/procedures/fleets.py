"""Changes to the ships of an armada or of a side in a battle."""

from collections import Counter
from collections.abc import Callable

from gmdesk_rules.games.hapesire.queries.combatants import SpaceCombatant
from gmdesk_rules.games.hapesire.rules.ships import STATUSES, ShipCounts, StarshipState, StarshipStatus
from gmdesk_rules.games.hapesire.state.forces import Armada


def store_fleet(armada: Armada, fleet: ShipCounts) -> None:
    """Write `fleet` to the ship counts of `armada`. This is the inverse of `build_fleet`."""
    all_counts: dict[str, int] = {}
    by_status: dict[StarshipStatus, dict[str, int]] = {status: {} for status in STATUSES}
    for ship, count in fleet.items():
        for counts in (all_counts, by_status[ship.status]) if count else ():
            counts[ship.design.id] = counts.get(ship.design.id, 0) + count
    armada.ships, armada.breached, armada.damaged = (
        all_counts,
        by_status[StarshipStatus.BREACHED],
        by_status[StarshipStatus.DAMAGED],
    )


def replace_ships(side: SpaceCombatant, before: ShipCounts, after: ShipCounts) -> None:
    """Replace the ships `before` of `side` with `after`, and count the difference in number as lost."""
    side.ships = after if before.items() == side.ships.items() else side.ships - before + after
    side.force.lost += max(before.total() - after.total(), 0)


def replace_ship(side: SpaceCombatant, before: StarshipState, after: StarshipState | None) -> None:
    """Replace one ship of `side`. It counts as lost if `after` is None or has a hull of 0."""
    replace_ships(side, Counter([before]), Counter([after] if after and after.hull else []))


def transform_ships(side: SpaceCombatant, transform: Callable[[StarshipState], StarshipState]) -> None:
    """Replace every ship of `side` with the result of `transform`."""
    counts: dict[StarshipState, int] = {}
    for ship, count in side.ships.items():
        transformed = transform(ship)
        counts[transformed] = counts.get(transformed, 0) + count
    side.ships = Counter(counts)


def store_combatant(side: SpaceCombatant, *, is_battle_over: bool) -> None:
    """Write `side.ships` to its armada, and to its `BattleForce` unless `is_battle_over`."""
    fighting = () if is_battle_over else side.ships.items()
    side.force.groups = [(ship.design.id, ship.shields, ship.hull, ship.duty, count) for ship, count in fighting]
    if side.armada:
        store_fleet(side.armada, side.ships)
