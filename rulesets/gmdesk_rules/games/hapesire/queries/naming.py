"""Names of armies and battles. They appear in posts, so none depends on data that is secret from its readers."""

from collections.abc import Iterable
from itertools import count

from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH, Named
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message
from gmdesk_rules.games.hapesire.queries.empires import list_side_empires
from gmdesk_rules.games.hapesire.state.battles import SpaceBattle
from gmdesk_rules.games.hapesire.state.forces import Army, ArmyPosture

_MAX_STEM_LENGTH = MAX_NAME_LENGTH // 2


def truncate_name(name: Message | str) -> str:
    """Return `name` in the master's language, truncated to leave room for a number suffix."""
    return str(name)[:_MAX_STEM_LENGTH]


def list_side_armies(world: World, empire_id: str | None) -> list[Army]:
    """Return the armies of the side of `empire_id`; for None, the natives and the rebels who have revolted."""
    if empire_id is None:
        return [army for army in world[Army].where(empire=None) if army.posture is not ArmyPosture.PLOTTING]
    return [army for id in list_side_empires(world, empire_id) for army in world[Army].where(empire=id)]


def generate_army_name(world: World, empire_id: str | None, stem: Message | str) -> str:
    """Return `stem`, numbered if the side of `empire_id` already has an army with that name."""
    return _add_unique_number(truncate_name(stem), list_side_armies(world, empire_id))


def generate_battle_name(world: World, names: tuple[str, str], empires: tuple[str, str]) -> str:
    """Return a battle name from the armada `names`, numbered among the battles between these `empires`."""
    battles = [battle for battle in world[SpaceBattle] if {battle.aggressor, battle.opponent} == set(empires)]
    return _add_unique_number(truncate_name(" – ".join(names)), battles)


def _add_unique_number(stem: str, existing: Iterable[Named]) -> str:
    used_names = {entity.name for entity in existing}
    candidates = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(name for name in candidates if name not in used_names)
