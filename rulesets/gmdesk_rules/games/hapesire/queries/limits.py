"""The largest forces that can fight. Actions check these limits, so a saved campaign that exceeds them still opens."""

from gmdesk_rules.engine.dice.notation import MAX_DICE_COUNT
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire.queries.fleets import get_shared_design
from gmdesk_rules.games.hapesire.rules import ground
from gmdesk_rules.games.hapesire.state.forces import Armada
from gmdesk_rules.games.hapesire.state.strength import DiceSum, sum_strength_dice

MAX_ARMADA_UNITS = 20_000
MAX_ARMADA_DICE = 20_000
"""Lower than the limit of one roll, because one command can fight 20 stages."""


def check_armada_size(world: World, armada: Armada) -> None:
    """Refuse an `armada` with more than `MAX_ARMADA_UNITS` units or `MAX_ARMADA_DICE` dice of Strength."""
    if (unit_count := sum(armada.ships.values())) > MAX_ARMADA_UNITS:
        raise RuleViolationError(
            say(
                "{name}: {count} units, and the limit is {limit}.",
                name=armada.name,
                count=unit_count,
                limit=MAX_ARMADA_UNITS,
            )
        )
    strength = sum_strength_dice((get_shared_design(world, id).strength, count) for id, count in armada.ships.items())
    _check_dice_count(armada.name, strength, MAX_ARMADA_DICE)


def check_troop_dice_count(name: str, troops: ground.TroopCounts) -> None:
    """Refuse `troops` whose Strength has more dice than `MAX_DICE_COUNT`, the limit of one roll."""
    _check_dice_count(name, ground.sum_troop_dice(troops), MAX_DICE_COUNT)


def _check_dice_count(name: str, strength: DiceSum, limit: int) -> None:
    if (count := sum(strength.dice.values())) > limit:
        raise RuleViolationError(
            say("{name}: {count} dice of Strength, and the limit is {limit}.", name=name, count=count, limit=limit)
        )
