"""The context of one action in a battle: it applies damage and defers dice rolls (HF-26, HF-32, HF-33).

Only the dice of flares change the board, so the others are rolled last, and a preview can show a whole turn.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.games.highfleet.procedures.casualties import describe_fleet_loss, destroy_ship, roll_casualties
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.procedures.tactical.battle_log import BattleLog
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.queries.tactical.board import BattleBoard, BoardShip
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.tactical.damage import compute_ignited_fuel
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle, BattleMissile, BoardWreck, Combatant, Salvo


class BattleContext:
    def __init__(self, act: Act, battle: Battle) -> None:
        self.act = act
        self.world = act.world
        self.battle = battle
        self.simulation = SimulationContext(act)
        self.board = BattleBoard(act.world, battle)
        self.pending_flares: list[BoardShip] = []
        self.audience = [side for side in battle.watchers if is_player(act.world, side)]
        self.lists_line_of_fire = False
        """Whether to list the objects on each line of fire, which the master needs for aiming."""
        self.log = BattleLog(act, self.audience)
        self._hull_hits: dict[BoardShip, list[int]] = {}
        self._destroyed_ships: list[BoardShip] = []
        show_battle(act, battle)

    @contextmanager
    def suppress_side_reports(self) -> Iterator[None]:
        """Log the events inside the `with` block for the master only."""
        self.log.flush_line()
        log, audience = self.log, self.audience
        self.log, self.audience = BattleLog(self.act, []), []
        yield
        self.log.flush_line()
        self.log, self.audience = log, audience

    def apply_damage(
        self,
        unit: BoardShip,
        damage: Mapping[Element, int],
        text: Message,
        rule: str,
        working: Value = "",
        *,
        can_ignite: bool = True,
    ) -> None:
        """Apply `damage` to the elements of `unit`, log `text`, and ignite or destroy the ship if the damage requires
        it.
        """
        vessel, tanks_lost = unit.vessel, 0
        for element, points in damage.items():
            damage_split = vessel.apply_damage(element, points)
            if self.act.is_narrating:
                self.act.add_step(element, -points, _describe_remaining_stocks(vessel, element, working))
            if element is Element.HULL and damage_split.durability:
                self._hull_hits.setdefault(unit, []).append(damage_split.durability)
            tanks_lost += damage_split.durability * (element is Element.TANKS)
        self.log.add_event(text, rule, Severity.BAD)
        if vessel.is_destroyed:
            self.destroy_ship(unit)
        elif tanks_lost and can_ignite:
            self._ignite_fuel(unit, tanks_lost)

    def move_ship(self, unit: BoardShip, position: Hex, facing: int) -> None:
        unit.combatant.at, unit.combatant.facing = position, facing
        self.board.index_ships()

    def add_projectile(self, projectile: Salvo | BattleMissile) -> None:
        """Add `projectile` to the battle. It has no collisions until `BattleBoard.index_projectile` is called."""
        if isinstance(projectile, Salvo):
            self.board.salvos[self.world[Salvo].add(projectile).id] = projectile
        else:
            self.board.missiles[self.world[BattleMissile].add(projectile).id] = projectile

    def remove_projectile(self, projectile: Salvo | BattleMissile) -> None:
        self.board.unindex_projectile(projectile)
        (self.board.salvos if isinstance(projectile, Salvo) else self.board.missiles).pop(projectile.id, None)
        self.world.get_table(projectile.table).remove(projectile.id)

    def destroy_ship(self, unit: BoardShip) -> None:
        self.board.remove_ship(unit)
        self._destroyed_ships.append(unit)
        self.battle.wrecks.append(BoardWreck(name=unit.name, at=unit.combatant.at))
        self.log.add_event(say("{ship} is destroyed.", ship=unit.name), "HF-26", Severity.BAD)

    def roll_flares(self) -> None:
        while self.pending_flares:
            self._roll_lock_breaks(self.pending_flares.pop(0))

    def roll_deferred_dice(self) -> None:
        self.roll_flares()
        self.log.flush_line()
        for unit, hits in self._hull_hits.items():
            crew = unit.vessel.crew.remaining
            for lost in hits:
                roll_casualties(self.simulation, unit.vessel, lost)
            if killed := crew - unit.vessel.crew.remaining:
                side = self.world[Side].get_name(unit.combatant.side)
                self.act.count(say("{side}: crew killed by hits", side=side), killed)
                self._report_to_owner(unit, say("{ship} loses crew: {killed}.", ship=unit.name, killed=killed), "HF-33")
        for unit in self._destroyed_ships:
            self.world[Combatant].remove(unit.combatant.id)
            fleet = self.world[Fleet][unit.vessel.ship.fleet]
            destroy_ship(self.simulation, unit.vessel, computed=False)
            self._report_to_owner(unit, say("The wreck of {ship} comes down.", ship=unit.vessel.ship.name), "HF-33")
            if fleet.id not in self.world[Fleet]:
                self._report_to_owner(unit, describe_fleet_loss(fleet), "HF-33")
        self._hull_hits, self._destroyed_ships = {}, []

    def _report_to_owner(self, unit: BoardShip, text: Message, rule: str) -> None:
        """Log `text`, and tell it only to the side of `unit`."""
        self.act.event(text, rule, audience=[side for side in self.audience if self.board.is_own_ship(unit, side)])

    def _ignite_fuel(self, unit: BoardShip, lost: int) -> None:
        combatant, tanks = unit.combatant, unit.vessel.get_durability(Element.TANKS).maximum
        if not (tonnes := compute_ignited_fuel(combatant.fuel, lost, tanks)):
            return
        fire, fleet = combatant.blaze, self.world[Fleet][unit.vessel.ship.fleet]
        if not fire.burning:
            fire.greatest, fire.camp = tonnes, self.battle.acting
        fire.burning += tonnes
        fire.greatest = max(fire.greatest, fire.burning)
        fleet.fuel = max(Fraction(0), fleet.fuel - int(tonnes))
        working = say("{fuel} t aboard × {lost}/{tanks}", fuel=combatant.fuel, lost=lost, tanks=tanks)
        self.act.add_step(say("Ignited, t"), tonnes, working)
        self.log.add_event(say("{ship} is on fire.", ship=unit.name), "HF-32", Severity.ALERT)

    def _roll_lock_breaks(self, unit: BoardShip) -> None:
        min_face = self.board.rules.flare_face
        for missile in self.board.list_locked_missiles(unit):
            self.log.flush_line()
            if (
                self.simulation.roll_die(6, unit.combatant.ship, "HF-30", say("Flares, {face}+ breaks", face=min_face))
                >= min_face
            ):
                missile.target = ""
                self.log.add_event(say("{missile} loses its target.", missile=missile.name), "HF-30")
            else:
                self.log.add_event(say("{missile} holds its lock.", missile=missile.name), "HF-30")


def _describe_remaining_stocks(vessel: Vessel, element: Element, working: Value) -> list[Value]:
    armour, durability = vessel.get_armour(element), vessel.get_durability(element)
    stocks: list[Value] = [say("armour {left}", left=str(armour))] if armour.maximum else []
    stocks += [say("durability {left}", left=str(durability))] if durability.lost else []
    return [working, *stocks] if working else stocks


def show_battle(act: Act, battle: Battle) -> None:
    """Make `battle` the one that the master's pane shows."""
    for other in act.world[Battle]:
        other.shown = other is battle
