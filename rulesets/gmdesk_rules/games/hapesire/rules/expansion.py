"""First contact, annexation and enlightenment (HP-20 to HP-23)."""

from typing import NamedTuple

from gmdesk_rules.games.hapesire.rules.skill_tests import MAX_MISHAP_TOTAL, get_band_index
from gmdesk_rules.games.hapesire.state.catalogue import Civilisation
from gmdesk_rules.games.hapesire.state.planets import Standing

MAX_ENLIGHTENED_EFFICIENCY = 50
EFFICIENCY_PER_STEP = 5
SLOW_ANNEXATION_TURNS = 5
SLOW_ANNEXATION_DIFFICULTY = 9
_FIRST_FREE_STEP_TURN, _TURNS_PER_FREE_STEP = 6, 3


class ContactResult(NamedTuple):
    """The result of a first contact. If `standing` is None, the planet joins the empire."""

    standing: Standing | None
    share: int = 0
    freighters: int = 0


def resolve_first_contact(total: int, civilisation: Civilisation) -> ContactResult:
    """Return the result of a first contact whose Diplomacy test has `total` (HP-20)."""
    limit = civilisation.trade_limit
    return (
        ContactResult(Standing.HOSTILE),
        ContactResult(Standing.TRADE, freighters=1) if civilisation.trades else ContactResult(Standing.ALOOF),
        ContactResult(Standing.PROTECTORATE, 25, limit),
        ContactResult(Standing.PROTECTORATE, 35, limit),
        ContactResult(Standing.PROTECTORATE, 35, limit + 1) if civilisation.spacefaring else ContactResult(None),
    )[get_band_index(total)]


class AnnexationResult(NamedTuple):
    """The result of an annexation attempt. `turns` is the delay until the planet joins, or None on failure."""

    turns: int | None
    breaks_protectorate: bool = False
    pays_tribute: bool = True
    enlightens: bool = False


_BROKEN_PROTECTORATE = AnnexationResult(None, breaks_protectorate=True)


def compute_fast_annexation_cost(pp: int) -> int:
    return 4 * pp


def resolve_fast_annexation(total: int) -> AnnexationResult:
    """Return the result of a fast annexation whose Economy test has `total` (HP-21)."""
    bands = (
        _BROKEN_PROTECTORATE,
        AnnexationResult(3, pays_tribute=False),
        AnnexationResult(3),
        AnnexationResult(2),
        AnnexationResult(1, enlightens=True),
    )
    return bands[get_band_index(total)]


def compute_slow_annexation_bonus(turns: int) -> int:
    """Return +1 for each two `turns` past the fifth (HP-22)."""
    return max(turns - SLOW_ANNEXATION_TURNS, 0) // 2


def resolve_slow_annexation(total: int) -> AnnexationResult:
    """Return the result of a slow annexation whose Diplomacy test has `total` (HP-22)."""
    if total <= MAX_MISHAP_TOTAL:
        return _BROKEN_PROTECTORATE
    return AnnexationResult(0 if total >= SLOW_ANNEXATION_DIFFICULTY else None)


def is_free_step_due(turns: int) -> bool:
    """Return whether a protectorate gets a free step of enlightenment on completing `turns` turns (HP-22)."""
    return turns >= _FIRST_FREE_STEP_TURN and turns % _TURNS_PER_FREE_STEP == 0


def count_remaining_steps(efficiency: int) -> int:
    """Return the number of enlightenment steps from `efficiency` to 50% WP (HP-23)."""
    return max(-((efficiency - MAX_ENLIGHTENED_EFFICIENCY) // EFFICIENCY_PER_STEP), 0)


def compute_enlightened_efficiency(efficiency: int, step_count: int = 1) -> int:
    return max(efficiency, min(efficiency + EFFICIENCY_PER_STEP * step_count, MAX_ENLIGHTENED_EFFICIENCY))


def compute_step_cost(pp: int) -> int:
    """Return the PR cost of one enlightenment step: half of `pp`, rounded up (HP-23)."""
    return -(-pp // 2)
