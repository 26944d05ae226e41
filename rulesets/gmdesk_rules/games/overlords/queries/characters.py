"""A character as a combat unit."""

from fractions import Fraction

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.overlords.queries.checks import list_ability_terms
from gmdesk_rules.games.overlords.queries.units import CombatUnit, find_fighter
from gmdesk_rules.games.overlords.rules import sheet
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.state.abilities import Ability, Layer
from gmdesk_rules.games.overlords.state.characters import Character, Fate, Pool
from gmdesk_rules.games.overlords.state.encounters import Fighter


class CharacterUnit(CombatUnit):
    combatant: Character

    def __init__(self, world: World, combatant: Character, fighter: Fighter | None = None) -> None:
        super().__init__(world, combatant, fighter)
        self.is_mechanical = combatant.controller

    @classmethod
    def from_character(cls, world: World, character: Character) -> CharacterUnit:
        return cls(world, character, find_fighter(world, character))

    @property
    def is_standing(self) -> bool:
        return self.combatant.fate is Fate.ALIVE

    def list_base_terms(self, ability: Ability) -> list[ModifierTerm]:
        return list_ability_terms(self.combatant, ability)

    def compute_base_modifier(self, ability: Ability) -> int:
        return self.combatant.get_modifier(ability)

    def get_layer_size(self, layer: Layer) -> Fraction:
        return self.combatant.get_layer_size(layer)

    def compute_max_points(self, pool: Pool) -> int:
        return sheet.compute_max_points(self.combatant, pool)
