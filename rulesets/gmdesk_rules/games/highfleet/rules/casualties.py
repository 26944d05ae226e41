"""Casualties, survivors, the tarkhan's fate and prisoners (HF-33, HF-34, HF-37). A die with 0 faces is not rolled."""

from gmdesk_rules.engine.text import Choice
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_HOUR

SURVIVAL_MINUTES = 12 * MINUTES_PER_HOUR
WOUND_ROUNDS = 2
PRESSED_CREW_UNRELIABLE_MINUTES = 240 * MINUTES_PER_HOUR


class TarkhanFate(Choice):
    DEAD = "dead"
    WOUNDED = "wounded"
    BRUISED = "bruised"


def compute_casualty_die_faces(hull_lost: int, max_hull: int, max_crew: int) -> int:
    return max_crew * hull_lost // max_hull if max_hull else 0


def compute_survivor_die_faces(living_count: int, *, computed: bool) -> int:
    return living_count // 2 if computed else living_count


def get_tarkhan_fate(face: int) -> TarkhanFate:
    return list(TarkhanFate)[(face - 1) // 2]


def compute_refusal_die_faces(rescued_count: int) -> int:
    return rescued_count // 4


def compute_unrest_penalty(pressed_count: int, crew_count: int) -> int:
    """Return the morale penalty: 1 if `pressed_count` is at least a quarter of `crew_count`, 2 if at least half."""
    return (4 * pressed_count >= crew_count) + (2 * pressed_count >= crew_count) if pressed_count and crew_count else 0
