"""Long-range fire, boarding, speed and ramming (HP-09 to HP-12)."""

from collections.abc import Iterable

from gmdesk_rules.games.hapesire.rules.ships import SQUADRON_CRAFT
from gmdesk_rules.games.hapesire.state.catalogue import SizeClass, SpaceConstants

_SIZES = list(SizeClass)
_LIGHT_FIGHTERS_DIE = "1d3"


def get_size_rank(size: SizeClass) -> int:
    """Return the rank of `size`, from 0 for cutters to 7 for titans. Fighters count as cutters."""
    return max(_SIZES.index(size) - _SIZES.index(SizeClass.CUTTER), 0)


def find_slowest_size(sizes: Iterable[SizeClass]) -> SizeClass:
    return max(sizes, key=_SIZES.index, default=SizeClass.CUTTER)


def can_fire_at_long_range(size: SizeClass, constants: SpaceConstants) -> bool:
    """Return whether ships of `size` take part in long-range fire: all except Small ones do (HP-09)."""
    return size in SQUADRON_CRAFT or get_size_rank(size) > get_size_rank(constants.small)


def can_take_position(own: SizeClass, enemy: SizeClass, constants: SpaceConstants) -> bool:
    """Return whether the largest `own` ship is Large and the largest `enemy` ship is at most Medium (HP-09)."""
    return get_size_rank(own) > get_size_rank(constants.medium) >= get_size_rank(enemy)


def compute_repelling_bonus(boarder: SizeClass, target: SizeClass) -> int:
    """Return +2 for each size rank by which `target` is larger than `boarder` (HP-10)."""
    return 2 * max(get_size_rank(target) - get_size_rank(boarder), 0)


def compute_agility_bonus(own: SizeClass, enemy: SizeClass) -> int:
    """Return +1 for each size rank by which `own` is smaller than `enemy`, and +1 for heavy fighters (HP-11)."""
    return max(get_size_rank(enemy) - get_size_rank(own), 0) + (own is SizeClass.HEAVY_FIGHTERS)


def get_agility_die(own: SizeClass) -> str:
    return _LIGHT_FIGHTERS_DIE if own is SizeClass.LIGHT_FIGHTERS else ""


def compute_drive_bonus(own_generation: int, enemy_generation: int) -> int:
    """Return +1 for each drive generation ahead of the enemy (HP-11)."""
    return max(own_generation - enemy_generation, 0)


def compute_ramming_percents(armour: int, force_fields: int) -> tuple[int, int]:
    """Return the percentages of the rammer's hull strength that the target and the rammer take (HP-12)."""
    return 100 + 20 * armour, max(100 - 20 * armour - 10 * force_fields, 10)


def compute_ramming_damage(hull: int, armour: int, force_fields: int) -> tuple[int, int]:
    """Return the damage to the target and to the rammer, whose hull strength is `hull` (HP-12)."""
    dealt, taken = compute_ramming_percents(armour, force_fields)
    return hull * dealt // 100, hull * taken // 100
