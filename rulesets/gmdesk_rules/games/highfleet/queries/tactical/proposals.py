"""Propose a legal turn for one ship: extinguish fires, approach or retreat, aim, and avoid friendly fire.

The planner reads only the current board, and rolls no dice.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from gmdesk_rules.engine.hexes import Hex, Leg, merge_legs
from gmdesk_rules.games.highfleet.queries.tactical.armament import has_fire_control, list_missile_racks
from gmdesk_rules.games.highfleet.queries.tactical.board import BattleBoard, BoardShip, get_occupied_hexes
from gmdesk_rules.games.highfleet.rules.elements import VITAL_ELEMENTS
from gmdesk_rules.games.highfleet.rules.tactical.damage import count_required_extinguishers
from gmdesk_rules.games.highfleet.rules.tactical.geometry import (
    HOURS_PER_FACE,
    choose_face_towards,
    compute_hour_difference,
    compute_hull_hexes,
    is_lock_lost,
    list_sightlines,
    measure_min_distance,
    rotate_hour_towards,
    trace_missile_course,
)
from gmdesk_rules.games.highfleet.rules.tactical.gunnery import (
    MAX_MISSILES_PER_TURN,
    compute_first_move_distance,
    compute_salvo_damage,
    resolve_hit_element,
)
from gmdesk_rules.games.highfleet.rules.tactical.orders import HelmOrders
from gmdesk_rules.games.highfleet.state.arsenal import Element, Weapon
from gmdesk_rules.games.highfleet.state.tactical.battles import BattleMissile, Salvo

_RETREAT_HULL_FRACTION = Fraction(1, 2)
"""The remaining hull fraction at which a ship retreats if it can, since its tanks and bridge are then exposed."""
_MAX_CONSIDERED_ENEMY_COUNT = 3
_DELAYED_HIT_WEIGHT = 0.3
"""The weight of a salvo's damage if its target has a turn in which to evade it."""


class FiringSolution(NamedTuple):
    """A bearing on which one mount hits `target`, with the expected damage of each successive salvo."""

    hour: int
    target: BoardShip
    expected_damages: list[float]


class MountState(NamedTuple):
    """The state of one gun mount in the current turn."""

    damage: int
    speed: int
    point_cost: int
    bearing: int
    traverse: int


def propose_orders(board: BattleBoard, unit: BoardShip) -> HelmOrders:
    planner = TurnPlanner(board, unit)
    facing = planner.choose_facing()
    paths = board.find_reachable_hexes(unit, facing, unit.remaining_movement)
    position = planner.choose_position(list(paths), facing)
    orders = planner.plan_orders_at_position(position, facing)
    orders.route = merge_legs(Leg(1, hour) for hour in paths[position])
    return orders


class TurnPlanner:
    def __init__(self, board: BattleBoard, unit: BoardShip) -> None:
        self._board = board
        self._unit = unit
        self._combatant = combatant = unit.combatant
        enemies = sorted(
            board.list_camp_ships(unit.camp.other), key=lambda enemy: measure_min_distance(combatant.at, enemy.hexes)
        )
        self._enemies = enemies[:_MAX_CONSIDERED_ENEMY_COUNT]
        self._enemy_by_hex_pairs = [(position, enemy) for enemy in self._enemies for position in enemy.hexes]
        self._enemy_hexes = [position for position, _ in self._enemy_by_hex_pairs] or [combatant.at]
        self._points = unit.remaining_artillery_points
        self._guns = [
            MountState(
                compute_salvo_damage(battery, unit.vessel),
                battery.speed,
                battery.point_cost,
                bearing,
                unit.get_remaining_traverse(mount),
            )
            for mount, (battery, bearing) in enumerate(zip(unit.batteries, combatant.bearings, strict=False))
        ]
        self._is_armed = any(gun.damage for gun in self._guns)
        is_defeated = (
            unit.vessel.get_durability(Element.HULL).remaining_fraction <= _RETREAT_HULL_FRACTION or not self._is_armed
        )
        self._is_retreating = bool(combatant.retreating or is_defeated) and board.can_outrun_enemies(unit)

    def choose_facing(self) -> int:
        """Return a facing turned towards the enemy, in which a long hull is the smallest target."""
        board, unit, combatant = self._board, self._unit, self._combatant
        if unit.size == 1 or combatant.effort.rotated or combatant.retreating:
            return combatant.facing
        facing = rotate_hour_towards(
            combatant.facing, choose_face_towards(combatant.at, self._enemy_hexes), HOURS_PER_FACE
        )
        hexes = compute_hull_hexes(combatant.at, facing, unit.size)
        return (
            facing
            if board.contains_hexes(hexes)
            and not (board.find_blocking_ship(unit, hexes) or board.list_projectiles_in_hexes(hexes))
            else combatant.facing
        )

    def choose_position(self, positions: Sequence[Hex], facing: int) -> Hex:
        threat_map = self._compute_threat_map()
        gun_range = min((gun.speed for gun in self._guns), default=0)

        def score_position(position: Hex) -> tuple[float, ...]:
            hexes, distance = (
                compute_hull_hexes(position, facing, self._unit.size),
                measure_min_distance(position, self._enemy_hexes),
            )
            threat = max(threat_map[hull_hex] for hull_hex in hexes)
            if self._is_retreating:
                return -self._measure_edge_distance(hexes), -threat, distance
            if not self._is_armed:
                return -threat, distance
            # Out of range, each hex of distance is a small penalty. In range, ties go to the farther, safer hex.
            return self._allocate_salvos(position)[0] - threat - 2 * max(0, distance - gun_range + 1), distance

        return max(positions, key=score_position)

    def plan_orders_at_position(self, position: Hex, facing: int) -> HelmOrders:
        """Return all orders except the route, for a ship that ends its move at `position`."""
        board, unit, combatant = self._board, self._unit, self._combatant
        orders = HelmOrders(
            rotate=None if facing == combatant.facing else facing,
            extinguish=min(count_required_extinguishers(combatant.blaze), combatant.extinguishers),
            flares=bool(board.list_locked_missiles(unit)) and not combatant.effort.flares,
            retreat=self._is_retreating
            and not combatant.retreating
            and board.is_on_edge(compute_hull_hexes(position, facing, unit.size)),
        )
        self._plan_gun_orders(orders, position)
        for weapon, target in islice(
            self._plan_launches(position), max(0, MAX_MISSILES_PER_TURN - combatant.effort.missiles)
        ):
            orders.missiles.append(weapon.id)
            orders.targets.append(target.name)
        return orders

    def _plan_gun_orders(self, orders: HelmOrders, position: Hex) -> None:
        _, volleys = self._allocate_salvos(position)
        enemy_bearing = position.compute_bearing(min(self._enemy_hexes, key=position.measure_distance))
        aims: list[int | None] = [None, None]
        for mount, (gun, (solution, salvos)) in enumerate(zip(self._guns, volleys, strict=True)):
            target_hour = solution.hour if solution and salvos else enemy_bearing or gun.bearing
            hour = rotate_hour_towards(gun.bearing, target_hour, gun.traverse)
            aims[mount] = None if hour == gun.bearing else hour
        orders.aim, orders.aim2 = aims
        orders.salvos, orders.salvos2, *_ = (*(salvos for _, salvos in volleys), 0, 0)
        if targets := [solution.target.vessel for solution, salvos in volleys if solution and salvos]:
            weakest = (element for element in VITAL_ELEMENTS if resolve_hit_element(targets[0], element) is element)
            orders.element = min(weakest, key=targets[0].count_remaining_points)

    def _allocate_salvos(self, position: Hex) -> tuple[float, list[tuple[FiringSolution | None, int]]]:
        """Return the maximum expected damage from `position`, with each mount's solution and salvo count."""
        solutions = [self._find_best_solution(gun, position) for gun in self._guns]
        if not any(solutions):
            return 0, [(None, 0)] * len(solutions)
        first, second, *_ = (*(solution.expected_damages if solution else [] for solution in solutions), [])
        splits = []
        for salvos in range(len(first) + 1):
            rest = second[: (self._points - salvos * self._guns[0].point_cost) // self._guns[-1].point_cost]
            splits.append((sum(first[:salvos]) + sum(rest), salvos, len(rest)))
        expected_damage, *counts = max(splits)
        return expected_damage, list(zip(solutions, map(int, counts), strict=False))

    def _find_best_solution(self, gun: MountState, position: Hex) -> FiringSolution | None:
        lines = [
            (line.is_halved, line.distance, line.hour)
            for target_hex, _ in self._enemy_by_hex_pairs
            for line in list_sightlines(position, target_hex)
            if line.distance <= 2 * gun.speed and compute_hour_difference(gun.bearing, line.hour) <= gun.traverse
        ]
        for _, _, hour in sorted(lines) if gun.damage else ():
            if solution := self._find_clear_solution(gun, position, hour):
                return solution
        return None

    def _find_clear_solution(self, gun: MountState, position: Hex, hour: int) -> FiringSolution | None:
        """Return a solution for the first ship at `hour`, unless a friend is before it or within the salvo's first
        move.
        """
        solution, queued = None, self._combatant.effort.salvos.count(hour)
        for flown, hexes in enumerate(self._board.trace_line_of_fire(position, hour), start=1):
            if solution and flown > gun.speed:
                break
            ships = self._board.list_ships_in_hexes(hexes, self._unit.name)
            if any(ship.camp is self._unit.camp for ship in ships):
                return None
            if not solution and self._would_hit_friendly_projectile(hour, hexes):
                return None
            if ships and not solution:
                damage = gun.damage * len(ships) / len(hexes)
                moves = (
                    compute_first_move_distance(gun.speed, queued + salvo)
                    for salvo in range(self._points // gun.point_cost)
                )
                solution = FiringSolution(
                    hour, ships[0], [damage * (1 if move >= flown else _DELAYED_HIT_WEIGHT) for move in moves]
                )
        return solution

    def _would_hit_friendly_projectile(self, hour: int, hexes: Sequence[Hex]) -> bool:
        collision = self._board.find_collision(self._unit.name, hour, hexes)
        return bool(
            collision
            and any(
                projectile and projectile.camp is self._unit.camp
                for projectile in (*collision.missiles, collision.salvo)
            )
        )

    def _plan_launches(self, position: Hex) -> Iterator[tuple[Weapon, BoardShip | BattleMissile]]:
        """Yield (weapon, target) pairs: one guided missile for each locked enemy missile, and the rest for ships."""
        board, unit = self._board, self._unit
        for weapon, stock in list_missile_racks(board.world, unit.vessel):
            if not stock.remaining or (weapon.guided and not has_fire_control(board.world, unit.vessel)):
                continue
            incoming = (
                candidate
                for candidate in board.missiles.values()
                if candidate.camp is not unit.camp and candidate.target
            )
            targets: list[BoardShip | BattleMissile] = [*incoming] if weapon.guided else []
            targets = [candidate for candidate in targets if self._would_hit(weapon, position, candidate, moves=1)]
            ship = next((enemy for enemy in self._enemies if self._would_hit(weapon, position, enemy, moves=2)), None)
            targets += [ship] * MAX_MISSILES_PER_TURN if ship else []
            yield from ((weapon, target) for target in targets[: stock.remaining])

    def _would_hit(self, weapon: Weapon, position: Hex, target: BoardShip | BattleMissile, *, moves: int) -> bool:
        target_hexes = get_occupied_hexes(target)
        if measure_min_distance(position, target_hexes) > moves * weapon.battle_speed:
            return False
        hour = choose_face_towards(position, target_hexes)
        for _ in range(moves):
            for step in trace_missile_course(position, hour, target_hexes, weapon.battle_speed, weapon.turn):
                position, hour = step
                ships = self._board.list_ships_in_hexes([position], self._unit.name)
                if ships or position in target_hexes:
                    return all(ship.camp is not self._unit.camp for ship in ships)
                if any(
                    isinstance(projectile, Salvo) and projectile.shooter != self._unit.name
                    for projectile in self._board.list_projectiles_in_hexes([position])
                ):
                    return False
            if is_lock_lost(position, hour, target_hexes):
                break
        return False

    def _compute_threat_map(self) -> Counter[Hex]:
        """Return, by hex, the damage of the salvos that will cross it before the ship moves again."""
        threat_map: Counter[Hex] = Counter()
        for salvo in self._board.salvos.values():
            if salvo.shooter != self._unit.name:
                for position in self._board.predict_path(salvo):
                    threat_map[position] += salvo.damage
        return threat_map

    def _measure_edge_distance(self, hexes: Sequence[Hex]) -> int:
        battle = self._board.battle
        return min(min(column, row, battle.columns - 1 - column, battle.rows - 1 - row) for column, row in hexes)
