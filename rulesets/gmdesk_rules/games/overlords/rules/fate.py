"""Zero hit points (OV-07) and madness (OV-08)."""

from typing import NamedTuple

from gmdesk_rules.games.overlords.rules import sheet
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.characters import Character, Fate, MadnessFit, Pool

_MIN_INSPIRED_ROLL = 12


class SurvivalCheck(NamedTuple):
    """The stats checked when a pool reaches 0, and their difficulty. All the checks must pass."""

    stats: tuple[Stat, ...]
    difficulty: int


SURVIVAL_CHECK_BY_POOL = {
    Pool.BODY: SurvivalCheck((Stat.STABILITY, Stat.WILL), 30),
    Pool.AURA: SurvivalCheck((Stat.RESILIENCE, Stat.WILL), 34),
    Pool.PSYCHOFORM: SurvivalCheck((Stat.RESILIENCE,), 38),
    Pool.SANITY: SurvivalCheck((), 0),
}


def determine_fate(pool: Pool, has_passed: bool, is_bound: bool) -> Fate:
    if pool is Pool.SANITY or (pool is Pool.PSYCHOFORM and not has_passed):
        return Fate.ERASED
    if has_passed and pool is not Pool.PSYCHOFORM:
        return Fate.ALIVE
    return Fate.TRAPPED if is_bound else Fate.DEAD


def is_mad(character: Character) -> bool:
    if character.fate is not Fate.ALIVE or Pool.SANITY not in character.lost:
        return False
    return 2 * sheet.compute_current_points(character, Pool.SANITY) <= sheet.compute_max_points(character, Pool.SANITY)


def compute_madness_difficulty(character: Character) -> int:
    return max([character.get_modifier(Stat.COMPLEXITY), *character.skills.values()])


def determine_madness_fit(dice_total: int) -> MadnessFit:
    return MadnessFit.INSPIRED if dice_total >= _MIN_INSPIRED_ROLL else MadnessFit.RAVING
