"""Time within a turn (HP-02)."""

from math import isqrt

from gmdesk_rules.games.hapesire.state.calendar import SLOTS_PER_TURN

RAISING_SLOTS = SLOTS_PER_TURN // 3
PROVOKED_REVOLT_SLOT = 3


def compute_travel_slots(delta_x: int, delta_y: int, speed: int) -> int:
    """Return the slots to travel an offset in light years at `speed` per turn, rounded up, and at least 1."""
    squared = SLOTS_PER_TURN**2 * (delta_x**2 + delta_y**2)
    scaled_distance = isqrt(squared - 1) + 1 if squared else 1
    return -(-scaled_distance // speed)


def compute_revolt_delay(slot: int) -> int:
    """Return the number of slots from `slot` to the next `PROVOKED_REVOLT_SLOT`."""
    return (PROVOKED_REVOLT_SLOT - slot) % SLOTS_PER_TURN


def add_slots(turn: int, slot: int, slot_count: int) -> tuple[int, int]:
    """Return the turn and the slot that are `slot_count` slots after `turn` and `slot`."""
    return divmod(turn * SLOTS_PER_TURN + slot + slot_count, SLOTS_PER_TURN)
