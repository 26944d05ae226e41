"""The ships of an armada, and its active battle."""

from collections import Counter
from functools import cache

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.hapesire.rules.ships import STATUSES, ShipCounts, StarshipState
from gmdesk_rules.games.hapesire.state.battles import SpaceBattle
from gmdesk_rules.games.hapesire.state.catalogue import StarshipDesign
from gmdesk_rules.games.hapesire.state.forces import Armada


def get_shared_design(world: World, design_id: str) -> StarshipDesign:
    """Return a cached, read-only copy of the design `design_id`.

    Ship states outlive a `World`, so they must not refer to its mutable entities.
    """
    return _build_design(design_id, *world[StarshipDesign].saved_rows[design_id].items())


@cache
def _build_design(design_id: str, *row_items: tuple[str, object]) -> StarshipDesign:
    return StarshipDesign.model_validate(dict(row_items, id=design_id))


def build_fleet(world: World, armada: Armada) -> ShipCounts:
    """Return the ships of `armada` in their states between battles."""
    fleet: dict[StarshipState, int] = {}
    for design_id, count in armada.ships.items():
        design, breached, damaged = (
            get_shared_design(world, design_id),
            armada.breached.get(design_id, 0),
            armada.damaged.get(design_id, 0),
        )
        for status, status_count in zip(STATUSES, (count - breached - damaged, breached, damaged), strict=True):
            if status_count:
                fleet[StarshipState.get_idle_instance(design, status)] = status_count
    return Counter(fleet)


def find_active_battle(world: World, armada_id: str) -> SpaceBattle | None:
    """Return the unfinished battle of the armada `armada_id`, or None."""
    battles = world[SpaceBattle].where(over=False)
    return next((battle for battle in battles if armada_id in (battle.attacker, battle.defender)), None)
