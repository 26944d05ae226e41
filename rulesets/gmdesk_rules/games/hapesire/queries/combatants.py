"""The ships of each side of a space battle."""

from collections import Counter
from collections.abc import Callable

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.hapesire.queries.fleets import build_fleet, get_shared_design
from gmdesk_rules.games.hapesire.rules.ships import ShipCounts, StarshipState, sort_by_hit_order
from gmdesk_rules.games.hapesire.state.battles import BattleDuty, BattleForce, SpaceBattle
from gmdesk_rules.games.hapesire.state.catalogue import StarshipDesign
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Armada


class SpaceCombatant:
    """One side of a space battle. `ships` is a working copy, which `store_combatant` writes back."""

    def __init__(self, world: World, force: BattleForce, empire_id: str, armada_id: str | None) -> None:
        self.force = force
        self.name = force.name
        self.empire = world[Empire][empire_id]
        self.armada = world[Armada].get(armada_id)
        self.ships = (
            _restore_battle_state(world, force, build_fleet(world, self.armada))
            if self.armada
            else Counter[StarshipState]()
        )

    def filter_ships(self, predicate: Callable[[StarshipState], bool]) -> ShipCounts:
        return Counter({ship: count for ship, count in self.ships.items() if predicate(ship)})

    def select_ships_in_line(self) -> ShipCounts:
        return Counter({ship: count for ship, count in self.ships.items() if ship.is_in_line})

    @property
    def is_defeated(self) -> bool:
        return not any(ship.is_in_line for ship in self.ships)

    def list_available_ships(self, design_id: str | None = None) -> list[StarshipState]:
        """Return the ship states on fighting duty, of `design_id` if given, the most damaged first."""
        ships = self.filter_ships(lambda ship: ship.duty is BattleDuty.FIGHTING and design_id in (None, ship.design.id))
        return sort_by_hit_order(ships)


def build_combatants(world: World, battle: SpaceBattle) -> tuple[SpaceCombatant, SpaceCombatant]:
    """Return the attacker and the defender of `battle`."""
    return (
        SpaceCombatant(world, battle.attack, battle.aggressor, battle.attacker),
        SpaceCombatant(world, battle.defence, battle.opponent, battle.defender),
    )


def _restore_battle_state(world: World, force: BattleForce, roster: ShipCounts) -> ShipCounts:
    """Return `roster` with the shields, hull steps and duties saved in `force`.

    The master may have edited the armada since the last action, so `roster` determines the counts.
    """
    ships: ShipCounts = Counter()
    for design_id, shields, hull, duty, count in force.groups:
        if design_id in world[StarshipDesign]:
            ship = StarshipState.get_instance(get_shared_design(world, design_id), shields, hull, duty)
            roster_ship = StarshipState.get_idle_instance(ship.design, ship.status)
            kept_count = min(count, roster[roster_ship])
            ships[ship] += kept_count
            roster[roster_ship] -= kept_count
    return ships + roster if ships else roster
