"""Beginning, joining and ending an encounter."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling, WizardPage
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import MissingValueError, RuleViolationError
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.kinds import FieldType
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.actions.field_types import build_compartment_field, hide_field_unless
from gmdesk_rules.games.overlords.procedures import upkeep
from gmdesk_rules.games.overlords.procedures.fate import roll_madness_check
from gmdesk_rules.games.overlords.queries import order_validation
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.queries.combatants import list_combatants, require_combatants
from gmdesk_rules.games.overlords.queries.interiors import ShipInterior
from gmdesk_rules.games.overlords.queries.units import find_fighter
from gmdesk_rules.games.overlords.rules.combat import FieldPosition
from gmdesk_rules.games.overlords.state.characters import Character, CharacterId, Fate
from gmdesk_rules.games.overlords.state.encounters import (
    MAX_COORDINATE,
    Encounter,
    EncounterId,
    Fighter,
    Metres,
)
from gmdesk_rules.games.overlords.state.limits import MAX_FIGHTERS
from gmdesk_rules.games.overlords.state.ships import Compartment, CompartmentId
from gmdesk_rules.games.overlords.state.units import MachineId, SquadId
from gmdesk_rules.games.overlords.state.values import Name

_STARTING_DISTANCE = 30


def _require_compartment(interior: ShipInterior, id: str | None) -> Compartment:
    if id not in interior.compartments_by_id or id is None:
        raise MissingValueError(
            say(
                "Name a compartment of {name}: {names}.",
                name=interior.ship.name,
                names=[compartment.name for compartment in interior.compartments_by_id.values()],
            )
        )
    return interior.compartments_by_id[id]


class BeginEncounter(Action):
    """Begin a fight, in the open or aboard a ship. Then bring fighters into it."""

    verb = "encounter"
    title = say("New encounter")
    rules = ("OV-09", "OV-34")
    positional = ("name",)

    name: Name = field("Name")
    aboard: MachineId | None = field("Aboard", "The ship in which it is fought. Empty: in the open.", default=None)

    @classmethod
    @field_suggestion("name")
    def suggest_name(cls, world: World) -> str:
        return str(say("Fight"))

    def apply(self, act: Act) -> None:
        # The name is never numbered: any side may join later, and a number would disclose the other encounters.
        encounter = act.world[Encounter].add(Encounter(name=self.name, aboard=self.aboard))
        interior = EncounterContext(act.world, encounter).interior
        if interior and not interior.compartments_by_id:
            raise RuleViolationError(say("{name} has no compartments.", name=interior.ship.name), "OV-32")
        act.event(say("{name} begins.", name=encounter.name), audience=[interior.ship.side] if interior else [])


class EncounterAction(Rolling):
    encounter: EncounterId | None = field("Encounter", "Empty: the only one.", default=None)

    @classmethod
    @field_suggestion("encounter")
    def suggest_encounter(cls, world: World) -> str | None:
        return next(iter(world[Encounter].ids), None)

    @staticmethod
    def _load_battle(world: World, encounter: str | None) -> EncounterContext:
        ids = [encounter] if encounter else world[Encounter].ids
        if not ids:
            raise RuleViolationError(say("There is no encounter. Begin one with `encounter NAME`."))
        if len(ids) > 1:
            raise MissingValueError(
                say("Name the encounter: {names}.", names=list(map(world[Encounter].name_index.format_key, ids)))
            )
        return EncounterContext(world, world[Encounter][ids[0]])


class JoinEncounter(EncounterAction):
    """Bring characters, squads and machines into an encounter, at a spot or in a compartment."""

    verb = "engage"
    title = say("Join an encounter")
    rules = ("OV-32", "OV-08")
    positional = ("who",)
    wizard_pages = (
        WizardPage(say("Who"), ("encounter", "who", "squads", "machines")),
        WizardPage(say("Where"), ("x", "y", "compartment")),
    )

    squads: list[SquadId] = field("Squads", default_factory=list)
    machines: list[MachineId] = field("Machines", default_factory=list)
    who: list[CharacterId] = field("Characters", default_factory=list)
    x: Metres = field("East, m", default=0)
    y: Metres = field("North, m", default=0)
    compartment: CompartmentId | None = field("Compartment", default=None)

    @classmethod
    @field_suggestion("who")
    def suggest_character(
        cls, world: World, squads: list[str] | None = None, machines: list[str] | None = None
    ) -> list[str] | None:
        if squads or machines:
            return None
        engaged_addresses = {row["unit"] for row in world[Fighter].saved_rows.values()}
        living_ids = (id for id in world[Character].ids if world[Character].saved_rows[id]["fate"] == Fate.ALIVE)
        return [id for id in living_ids if f"{Character.table}/{id}" not in engaged_addresses][:1] or None

    @classmethod
    @field_suggestion("x")
    def suggest_x(
        cls,
        world: World,
        encounter: str,
        who: list[str] | None = None,
        squads: list[str] | None = None,
        machines: list[str] | None = None,
    ) -> int:
        return _suggest_entry_position(cls._load_battle(world, encounter), who, squads, machines).x

    @classmethod
    @field_suggestion("y")
    def suggest_y(
        cls,
        world: World,
        encounter: str,
        who: list[str] | None = None,
        squads: list[str] | None = None,
        machines: list[str] | None = None,
    ) -> int:
        return _suggest_entry_position(cls._load_battle(world, encounter), who, squads, machines).y

    @classmethod
    @field_suggestion("compartment")
    def suggest_compartment(cls, world: World, encounter: str) -> str | None:
        interior = cls._load_battle(world, encounter).interior
        if interior is None or not interior.compartments_by_id:
            return None
        compartments = interior.compartments_by_id.values()
        return max(compartments, key=lambda compartment: (not interior.is_impassable(compartment), compartment.size)).id

    @classmethod
    @field_choices("x", "y")
    def restrict_coordinates(cls, world: World, who: list[str], encounter: str | None = None) -> FieldType | None:
        if encounter is None and len(world[Encounter]) != 1:
            return None
        return hide_field_unless(cls._load_battle(world, encounter).interior is None)

    @classmethod
    @field_choices("compartment")
    def list_compartments(cls, world: World, who: list[str], encounter: str | None = None) -> FieldType | None:
        if encounter is None and len(world[Encounter]) != 1:
            return None
        return build_compartment_field(cls._load_battle(world, encounter))

    def apply(self, act: Act) -> None:
        battle, fighters = self._load_battle(act.world, self.encounter), act.world[Fighter]
        combatants = require_combatants(act.world, self.who, self.squads, self.machines)
        if len(fighters.where(encounter=battle.encounter.id)) + len(combatants) > MAX_FIGHTERS:
            raise RuleViolationError(
                say("An encounter may have at most {most} fighters. A squad counts as one.", most=MAX_FIGHTERS)
            )
        sides = [*battle.sides, *(combatant.side for combatant in combatants)]
        for combatant in combatants:
            if existing_fighter := find_fighter(act.world, combatant):
                encounter_name = act.world[Encounter].get_name(existing_fighter.encounter)
                raise RuleViolationError(
                    say(
                        "{name} is already in an encounter: {encounter}.", name=combatant.name, encounter=encounter_name
                    )
                )
            fighter = Fighter(
                name=combatant.name,
                unit=combatant.address,
                encounter=battle.encounter.id,
                x=self.x,
                y=self.y,
            )
            unit = battle.get_unit(fighters.add(fighter).id)
            act.require(unit.is_standing, "OV-07", say("{name} is out of the fight.", name=unit.name))
            if battle.interior:
                compartment = _require_compartment(battle.interior, self.compartment)
                act.require_no_violations(
                    order_validation.list_entry_violations(battle, battle.interior, unit, compartment)
                )
                fighter.compartment = compartment.id
            name = (
                f"{combatant.name} ({act.world[Side].get_name(combatant.side)})" if combatant.side else combatant.name
            )
            text = say("{name} joins the fight: {encounter}.", name=name, encounter=battle.encounter.name)
            act.event(text, audience=sides)
            if isinstance(combatant, Character):
                roll_madness_check(act, combatant)


def _suggest_entry_position(
    battle: EncounterContext,
    character_ids: list[str] | None,
    squad_ids: list[str] | None,
    machine_ids: list[str] | None,
) -> FieldPosition:
    """Return the position of a fighter on the side of the first combatant named, or else one east of all fighters."""
    combatants = list_combatants(battle.world, character_ids or [], squad_ids or [], machine_ids or [])
    side = combatants[0].side if combatants else None
    if ally := next((unit for unit in battle.units if unit.side == side), None):
        return ally.position
    easternmost = max((unit.position for unit in battle.units), default=None)
    if easternmost is None:
        return FieldPosition(0, 0)
    return FieldPosition(min(easternmost.x + _STARTING_DISTANCE, MAX_COORDINATE), easternmost.y)


class EndEncounter(EncounterAction):
    """End an encounter. Wounds stay; shields drop, and weapons are reloaded."""

    verb = "conclude"
    title = say("End an encounter")
    rules = ("OV-31",)
    positional = ("encounter",)

    def apply(self, act: Act) -> None:
        battle = self._load_battle(act.world, self.encounter)
        for unit in battle.units:
            upkeep.apply_weapon_upkeep(act, unit)
        act.world[Encounter].remove(battle.encounter.id)
        text = say("{name} is over.", name=battle.encounter.name)
        act.event(text, audience=battle.sides)
