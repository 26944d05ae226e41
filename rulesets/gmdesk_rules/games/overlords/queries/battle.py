"""The current state of an encounter: its units, their orders and the distances between them."""

from collections.abc import Iterable
from functools import cached_property

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.overlords.queries.characters import CharacterUnit
from gmdesk_rules.games.overlords.queries.interiors import ShipInterior
from gmdesk_rules.games.overlords.queries.machines import ShipUnit, VehicleUnit
from gmdesk_rules.games.overlords.queries.squads import SquadUnit
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.rules import combat, gear
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.encounters import CombatOrder, Encounter, Fighter, OrderType
from gmdesk_rules.games.overlords.state.gear import ProductForm
from gmdesk_rules.games.overlords.state.settings import HouseRules
from gmdesk_rules.games.overlords.state.ships import Compartment, CompartmentPurpose
from gmdesk_rules.games.overlords.state.units import Machine, Squad


def create_unit(world: World, combatant: object, fighter: Fighter | None = None) -> CombatUnit:
    match combatant:
        case Character():
            return CharacterUnit(world, combatant, fighter)
        case Squad():
            return SquadUnit(world, combatant, fighter)
        case Machine():
            unit_type = ShipUnit if world[Product][combatant.design].form is ProductForm.SHIP else VehicleUnit
            return unit_type(world, combatant, fighter)
    raise TypeError("only characters, squads and machines fight")


class EncounterContext:
    """A view of one encounter that builds units on demand. Equal names on different sides are qualified by side."""

    def __init__(self, world: World, encounter: Encounter) -> None:
        self.world = world
        self.encounter = encounter
        self.house_rules = world.get_singleton(HouseRules)
        self.interior = ShipInterior(world, world[Machine][encounter.aboard]) if encounter.aboard else None
        self._units: dict[str, CombatUnit] = {}

    @classmethod
    def from_fighter(cls, world: World, fighter_id: str) -> EncounterContext:
        return cls(world, world[Encounter][world[Fighter][fighter_id].encounter])

    def get_unit(self, id: str) -> CombatUnit:
        if id not in self._units:
            fighter = self.world[Fighter][id]
            unit = self._units[id] = create_unit(self.world, self.world.get_entity(fighter.unit), fighter)
            if unit.side and len(self._sides_by_name.get(unit.name, ())) > 1:
                unit.name = f"{unit.name} ({self.world[Side].get_name(unit.side)})"
        return self._units[id]

    @cached_property
    def sides(self) -> list[str]:
        """The sides that witness the encounter: those of its fighters, and that of the ship in which it is fought."""
        sides = {side for sides in self._sides_by_name.values() for side in sides}
        return sorted(filter(None, sides | {self.interior.ship.side} if self.interior else sides))

    @cached_property
    def _sides_by_name(self) -> dict[str, set[str | None]]:
        """The sides that have a fighter of each name. It reads saved rows, so that no sheet is built."""
        sides: dict[str, set[str | None]] = {}
        for fighter in self.world[Fighter].saved_rows.values():
            if fighter["encounter"] == self.encounter.id:
                table, _, id = fighter["unit"].partition("/")
                row = self.world.get_table(table).saved_rows[id]
                sides.setdefault(row["name"], set()).add(row.get("side"))
        return sides

    @cached_property
    def units(self) -> list[CombatUnit]:
        """The units in descending order of initiative, then by name."""
        units = [self.get_unit(fighter.id) for fighter in self.world[Fighter].where(encounter=self.encounter.id)]
        return sorted(units, key=lambda unit: -unit.initiative)

    def list_standing_units(self, ids: Iterable[str]) -> list[CombatUnit]:
        """Return the units of the fighters `ids` that are still in this encounter and standing."""
        fighters = self.world[Fighter]
        present_ids = [id for id in ids if id in fighters and fighters[id].encounter == self.encounter.id]
        return [unit for unit in map(self.get_unit, present_ids) if unit.is_standing]

    def list_standing_sides(self) -> list[str | None]:
        return list(dict.fromkeys(unit.side for unit in self.units if unit.is_standing))

    @property
    def is_decided(self) -> bool:
        """Whether at least two sides have fought here, and at most one is still standing."""
        return len(self.list_standing_sides()) < 2 <= len({unit.side for unit in self.units})

    @property
    def result(self) -> Message:
        match self.list_standing_sides():
            case []:
                return say("nobody is left standing")
            case [winner]:
                return say("won by {name}", name=self.world[Side].get_name(winner) if winner else say("no side"))
        return say("undecided")

    def find_order(self, unit: CombatUnit) -> CombatOrder | None:
        return self.world[CombatOrder].get(unit.id)

    def has_declared(self, unit: CombatUnit, deed: OrderType, target: CombatUnit | None = None) -> bool:
        order = self.find_order(unit)
        return order is not None and order.deed is deed and (target is None or target.id in order.targets)

    def compute_distance(self, first: CombatUnit, second: CombatUnit) -> int:
        """Return the distance in metres, which is always 0 aboard a ship (OV-34)."""
        return 0 if self.interior else combat.compute_distance(first.position, second.position)

    def find_compartment(self, id: str | None) -> Compartment | None:
        return self.interior.compartments_by_id.get(id or "") if self.interior else None

    def list_occupants(self, compartment: Compartment) -> list[CombatUnit]:
        return self.list_standing_units(
            [fighter.id for fighter in self.world[Fighter].where(compartment=compartment.id)]
        )

    def list_enemies(self, unit: CombatUnit) -> list[CombatUnit]:
        """Return the standing enemies of `unit`, nearest first."""

        def get_distance_key(other: CombatUnit) -> tuple[bool, int]:
            is_separated = self.interior is not None and not self.interior.is_adjacent(
                unit.fighter.compartment, other.fighter.compartment
            )
            return is_separated, self.compute_distance(unit, other)

        return sorted(
            (other for other in self.units if other.side != unit.side and other.is_standing), key=get_distance_key
        )


def list_backlash_terms(unit: CombatUnit) -> list[ModifierTerm]:
    """Return the highest Will against a backlash: that of `unit`, a weapon (OV-30) or a linked damper (OV-32)."""
    candidates = [
        ModifierTerm(weapon.name, gear.compute_effective_modifier(weapon, Stat.WILL))
        for weapon in unit.weapons
        if Stat.WILL in weapon.stats
    ]
    interior = EncounterContext.from_fighter(unit.world, unit.id).interior if unit.id else None
    for damper in (
        interior.list_connected_compartments(unit.fighter.compartment, unit.side, CompartmentPurpose.DAMPER)
        if interior
        else ()
    ):
        candidates.append(ModifierTerm(damper.name, damper.stats.get(Stat.WILL, 0)))
    best = max(candidates, key=lambda term: term.amount, default=None)
    return [best] if best and best.amount > unit.compute_modifier(Stat.WILL) else unit.list_terms(Stat.WILL)
