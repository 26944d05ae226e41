"""The initial positions and names of the ships on the board (HF-25)."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from string import ascii_uppercase

from gmdesk_rules.engine.hexes import FACES, Hex, get_opposite_hour
from gmdesk_rules.engine.name_index import fold_name
from gmdesk_rules.games.highfleet.rules.tactical.geometry import (
    compute_hour_difference,
    compute_hull_hexes,
    get_neighbours,
)
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle, Camp

MINUTES_PER_ENEMY_SHIP = 6
MISSILE_LETTER = "M"

_DEFAULT_ENTRY_HOURS = {Camp.ATTACKERS: 6, Camp.DEFENDERS: 12}


def get_approach_hour(fleet: Fleet) -> int | None:
    return get_opposite_hour(fleet.heading_hour) if fleet.heading_hour and fleet.heading_hour in FACES else None


def assign_entry_hours(camps: Mapping[Camp, Sequence[Fleet]]) -> dict[str, int]:
    """Return each fleet's entry hour by id. In a camp of several fleets, each enters from its approach direction."""
    if all(len(fleets) == 1 for fleets in camps.values()):
        return {fleets[0].id: _DEFAULT_ENTRY_HOURS[camp] for camp, fleets in camps.items()}
    hours: dict[str, int] = {}
    for camp, fleets in sorted(camps.items(), key=lambda item: -len(item[1])):
        taken = set(hours.values())
        free = [hour for hour in FACES if hour not in taken] or list(FACES)
        farthest = max(free, key=lambda hour: sum(compute_hour_difference(hour, other) for other in taken))
        for fleet in fleets:
            approach_hour = get_approach_hour(fleet) if len(fleets) > 1 else None
            hours[fleet.id] = (
                approach_hour
                if approach_hour and approach_hour in free
                else farthest
                if taken
                else _DEFAULT_ENTRY_HOURS[camp]
            )
    return hours


def find_deployment_hex(battle: Battle, entry_hour: int, size: int, occupied: Collection[Hex]) -> Hex | None:
    """Return the free hex nearest to the middle of the entry edge, preferably with a one-hex gap to other ships."""
    right, bottom = battle.columns - 1, battle.rows - 1
    column = {12: right // 2, 6: right // 2, 2: right, 4: right}.get(entry_hour, 0)
    middle = Hex(column, {12: 0, 6: bottom, 2: bottom // 4, 10: bottom // 4}.get(entry_hour, bottom - bottom // 4))
    adjacent = {neighbour for position in occupied for neighbour in get_neighbours(position).values()}

    def compute_penalty(position: Hex) -> int:
        hexes = compute_hull_hexes(position, get_opposite_hour(entry_hour), size)
        depth = min(
            abs(hull_hex.row - middle.row) if entry_hour % 6 == 0 else abs(hull_hex.column - column)
            for hull_hex in hexes
        )
        return 8 * depth + position.measure_distance(middle) + 6 * (not adjacent.isdisjoint(hexes))

    positions = (
        Hex(column_index, row_index) for column_index in range(battle.columns) for row_index in range(battle.rows)
    )
    free = (
        position
        for position in positions
        if all(
            battle.contains_position(hull_hex) and hull_hex not in occupied
            for hull_hex in compute_hull_hexes(position, get_opposite_hour(entry_hour), size)
        )
    )
    return min(free, key=compute_penalty, default=None)


def choose_side_letter(name: str, taken: Iterable[str]) -> str:
    """Return the initial of `name`, or else the first letter not in `taken`. Homoglyphs count as one letter."""
    used = {fold_name(letter) for letter in (*taken, MISSILE_LETTER)}
    letters = [*(letter.upper() for letter in name[:1] if letter.isalpha()), *ascii_uppercase]
    return next((letter for letter in letters if fold_name(letter) not in used), letters[0])


def assign_ship_numbers(names: Sequence[str], *, keep_pennants: bool) -> list[int]:
    """Return the ships' pennant numbers if `keep_pennants` is set and they are distinct, or else 1, 2, 3 and so on.

    Pennant numbers would reveal to another player the existence of ships that he has not seen.
    """
    pennants = [int(match[0]) if (match := re.search("[0-9]{1,3}$", name)) else 0 for name in names]
    if keep_pennants and all(pennants) and len(set(pennants)) == len(names):
        return pennants
    return list(range(1, len(names) + 1))
