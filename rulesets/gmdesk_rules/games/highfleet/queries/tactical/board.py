"""The in-memory board of a battle: an index of ships and projectiles, with collision and path queries."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.queries.squadrons import build_vessel
from gmdesk_rules.games.highfleet.queries.tactical.armament import build_batteries
from gmdesk_rules.games.highfleet.rules.tactical.geometry import (
    compute_hull_hexes,
    compute_salvo_hexes,
    get_neighbours,
    trace_missile_course,
)
from gmdesk_rules.games.highfleet.rules.tactical.gunnery import compute_artillery_points
from gmdesk_rules.games.highfleet.state.fleets import Ship
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle, BattleMissile, Camp, Combatant, Salvo
from gmdesk_rules.games.highfleet.state.tactical.settings import BoardRules

RETREAT_TURN_COUNT = 3


class BoardShip:
    """A ship on the board, with its class and its guns."""

    def __init__(self, world: World, combatant: Combatant) -> None:
        self.combatant = combatant
        self.name = combatant.name
        self.camp = combatant.camp
        self.vessel = build_vessel(world, world[Ship][combatant.ship])
        self.size = self.vessel.design.size
        self.batteries = build_batteries(world, self.vessel.design)

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return compute_hull_hexes(self.combatant.at, self.combatant.facing, self.size)

    @property
    def is_obstacle(self) -> bool:
        """Whether it blocks movement. It stops doing so after the turn in which it declares a retreat (HF-35)."""
        return self.combatant.retreating <= 1

    @property
    def remaining_movement(self) -> int:
        return max(0, self.vessel.battle_speed - self.combatant.effort.hexes)

    @property
    def remaining_artillery_points(self) -> int:
        return max(0, compute_artillery_points(self.size) - self.combatant.effort.points)

    def get_remaining_traverse(self, mount: int) -> int:
        return max(0, self.batteries[mount].traverse - self.combatant.effort.traversed[mount])


class SalvoCollision(NamedTuple):
    """The objects that a salvo hits. `ships` counts how many of the salvo's hexes each ship occupies."""

    ships: Counter[BoardShip]
    missiles: list[BattleMissile]
    salvo: Salvo | None


def find_shown_battle(world: World) -> Battle | None:
    return max(world[Battle], key=lambda battle: battle.shown, default=None)


def get_occupied_hexes(board_object: BoardShip | Salvo | BattleMissile) -> tuple[Hex, ...]:
    if isinstance(board_object, BoardShip):
        return board_object.hexes
    return (
        compute_salvo_hexes(board_object.origin, board_object.hour, board_object.flown)
        if isinstance(board_object, Salvo)
        else (board_object.at,)
    )


class BattleBoard:
    """The ships and projectiles of one battle. `BattleContext` changes them, and keeps these indexes current."""

    def __init__(self, world: World, battle: Battle) -> None:
        self.world = world
        self.battle = battle
        self.rules = world.get_singleton(BoardRules)
        combatants = sorted(world[Combatant].where(battle=battle.id, escaped=False), key=_get_name_sort_key)
        self.units = [BoardShip(world, combatant) for combatant in combatants]
        self.salvos = {salvo.id: salvo for salvo in world[Salvo].where(battle=battle.id)}
        self.missiles = {missile.id: missile for missile in world[BattleMissile].where(battle=battle.id)}
        self._ships_by_hex: dict[Hex, list[BoardShip]] = {}
        self._projectiles_by_hex: dict[Hex, dict[str, Salvo | BattleMissile]] = {}
        self.index_ships()
        for projectile in self.projectiles:
            self.index_projectile(projectile)

    @property
    def projectiles(self) -> list[Salvo | BattleMissile]:
        return [*self.salvos.values(), *self.missiles.values()]

    def list_camp_ships(self, camp: Camp) -> list[BoardShip]:
        return [unit for unit in self.units if unit.camp is camp]

    def is_own_ship(self, unit: BoardShip, side: str) -> bool:
        """Return whether `unit` fights for `side`. A mutinous ship in the opposing camp does not."""
        return unit.combatant.side == side and self.battle.watchers.get(side) is unit.camp

    def find_ship(self, combatant_id: str) -> BoardShip | None:
        return next((unit for unit in self.units if unit.combatant.id == combatant_id), None)

    def find_by_name(self, name: str) -> BoardShip | BattleMissile | None:
        board_objects: list[BoardShip | BattleMissile] = [*self.units, *self.missiles.values()]
        return next((board_object for board_object in board_objects if board_object.name == name), None)

    def list_ships_in_hexes(self, hexes: Iterable[Hex], excluded_name: str = "") -> list[BoardShip]:
        """Return the ships in `hexes`, each once for every one of those hexes that it occupies."""
        return [
            unit for position in hexes for unit in self._ships_by_hex.get(position, ()) if unit.name != excluded_name
        ]

    def list_projectiles_in_hexes(self, hexes: Iterable[Hex]) -> list[Salvo | BattleMissile]:
        return list(
            {
                key: projectile
                for position in hexes
                for key, projectile in self._projectiles_by_hex.get(position, {}).items()
            }.values()
        )

    def find_blocking_ship(self, unit: BoardShip, hexes: Iterable[Hex]) -> BoardShip | None:
        return next((other for other in self.list_ships_in_hexes(hexes, unit.name) if other.is_obstacle), None)

    def contains_hexes(self, hexes: Iterable[Hex]) -> bool:
        return all(map(self.battle.contains_position, hexes))

    def is_on_edge(self, hexes: Iterable[Hex]) -> bool:
        return any(map(self.battle.is_edge, hexes))

    def get_max_enemy_speed(self, unit: BoardShip) -> Fraction | int:
        return max((enemy.vessel.speed for enemy in self.list_camp_ships(unit.camp.other)), default=0)

    def can_outrun_enemies(self, unit: BoardShip) -> bool:
        return unit.vessel.speed > self.get_max_enemy_speed(unit)

    def list_locked_missiles(self, unit: BoardShip) -> list[BattleMissile]:
        return [missile for missile in self.missiles.values() if missile.target == unit.name]

    def find_collision(self, shooter: str, hour: int, hexes: Sequence[Hex]) -> SalvoCollision | None:
        """Return what a salvo hits in `hexes`. It ignores projectiles of `shooter`, and salvos with the same `hour`."""
        if not any(self._ships_by_hex.get(position) or self._projectiles_by_hex.get(position) for position in hexes):
            return None
        projectiles = [
            projectile for projectile in self.list_projectiles_in_hexes(hexes) if projectile.shooter != shooter
        ]
        collision = SalvoCollision(
            Counter(self.list_ships_in_hexes(hexes, shooter)),
            [projectile for projectile in projectiles if isinstance(projectile, BattleMissile)],
            next(
                (projectile for projectile in projectiles if isinstance(projectile, Salvo) and projectile.hour != hour),
                None,
            ),
        )
        return collision if any(collision) else None

    def trace_line_of_fire(self, origin: Hex, hour: int, flown: int = 0) -> Iterator[tuple[Hex, ...]]:
        """Yield the hexes of a salvo at each distance beyond `flown`, until it has left the board."""
        while any(map(self.battle.contains_position, hexes := compute_salvo_hexes(origin, hour, flown := flown + 1))):
            yield hexes

    def predict_path(self, projectile: Salvo | BattleMissile) -> list[Hex]:
        """Return the hexes of the next move of `projectile`, assuming no collision and a stationary target."""
        if isinstance(projectile, Salvo):
            ahead = zip(
                range(projectile.speed),
                self.trace_line_of_fire(projectile.origin, projectile.hour, projectile.flown),
                strict=False,
            )
            return [position for _, hexes in ahead for position in hexes]
        target = self.find_by_name(projectile.target)
        target_hexes = get_occupied_hexes(target) if target else ()
        path = [
            position
            for position, _ in trace_missile_course(
                projectile.at, projectile.hour, target_hexes, projectile.speed, projectile.manoeuvre
            )
        ]
        return path[: next((flown for flown, position in enumerate(path, start=1) if position in target_hexes), None)]

    def predict_hits(self) -> dict[BoardShip, list[Salvo | BattleMissile]]:
        """Return, for each ship, the projectiles whose next move hits it first if no ship moves."""
        threats: dict[BoardShip, list[Salvo | BattleMissile]] = {}
        for projectile in self.projectiles:
            for unit in self.list_ships_in_hexes(self.predict_path(projectile), projectile.shooter)[:1]:
                threats.setdefault(unit, []).append(projectile)
        return threats

    def find_reachable_hexes(self, unit: BoardShip, facing: int, max_distance: int) -> dict[Hex, list[int]]:
        """Return the hexes that `unit` can reach without a collision, each with the hours of a shortest path."""
        paths: dict[Hex, list[int]] = {unit.combatant.at: []}
        frontier, visited = [unit.combatant.at], {unit.combatant.at}
        for _ in range(min(max_distance, self.battle.columns * self.battle.rows)):
            origins, frontier = frontier, []
            for origin in origins:
                for hour, position in get_neighbours(origin).items():
                    if position not in visited:
                        visited.add(position)
                        covered = compute_hull_hexes(position, facing, unit.size)
                        if all(self._is_clear(hull_hex, unit) for hull_hex in covered):
                            paths[position] = [*paths[origin], hour]
                            frontier.append(position)
        return paths

    def remove_ship(self, unit: BoardShip) -> None:
        self.units.remove(unit)
        self.index_ships()

    def index_projectile(self, projectile: Salvo | BattleMissile) -> None:
        for position in get_occupied_hexes(projectile):
            self._projectiles_by_hex.setdefault(position, {})[projectile.address] = projectile

    def unindex_projectile(self, projectile: Salvo | BattleMissile) -> None:
        """Remove `projectile` from the position index. Call this before moving it."""
        for position in get_occupied_hexes(projectile):
            self._projectiles_by_hex.get(position, {}).pop(projectile.address, None)

    def _is_clear(self, position: Hex, unit: BoardShip) -> bool:
        if position in self._ships_by_hex and any(
            other.is_obstacle and other is not unit for other in self._ships_by_hex[position]
        ):
            return False
        if (projectiles := self._projectiles_by_hex.get(position)) and any(
            projectile.shooter != unit.name for projectile in projectiles.values()
        ):
            return False
        return self.battle.contains_position(position)

    def index_ships(self) -> None:
        self._ships_by_hex = {}
        for unit in self.units:
            for position in unit.hexes:
                self._ships_by_hex.setdefault(position, []).append(unit)


def _get_name_sort_key(combatant: Combatant) -> tuple[str, int, str]:
    """Return a key that sorts A-2 before A-10."""
    return combatant.name[:1], len(combatant.name), combatant.name
