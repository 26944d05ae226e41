"""Recruiting characters and squads from templates, mending and reviving."""

from math import ceil, floor
from typing import Any, cast

from pydantic import field_validator

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import AmbiguousNameError, RuleViolationError
from gmdesk_rules.engine.name_index import NameMatch
from gmdesk_rules.engine.state.collection_fields import MappingField
from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.fields import get_fields
from gmdesk_rules.engine.state.kinds import TextField
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.overlords.procedures.notifications import notify_lending_sides, notify_return
from gmdesk_rules.games.overlords.procedures.requirements import require_alive, require_owned
from gmdesk_rules.games.overlords.procedures.stores import pay_souls, take_from_inventory
from gmdesk_rules.games.overlords.queries.battle import create_unit
from gmdesk_rules.games.overlords.queries.candidates import (
    build_side_character_ref,
    list_available_characters,
    rank_characters,
    resolve_acting_side,
)
from gmdesk_rules.games.overlords.queries.combatants import require_combatants
from gmdesk_rules.games.overlords.queries.naming import generate_unique_name
from gmdesk_rules.games.overlords.queries.production import format_souls
from gmdesk_rules.games.overlords.queries.squads import SquadUnit
from gmdesk_rules.games.overlords.rules import sheet
from gmdesk_rules.games.overlords.state.abilities import Skill
from gmdesk_rules.games.overlords.state.characters import Character, CharacterId, Fate
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.units import (
    MAX_MEMBER_COUNT,
    Headcount,
    Machine,
    MachineId,
    SheetTemplate,
    Squad,
    SquadId,
    TemplateId,
)
from gmdesk_rules.games.overlords.state.values import MAX_AMOUNT, Amount, Name

_SUGGESTED_SQUAD_SIZE = 10


def _pay_for_recruits(act: Act, side: str | None, members: dict[str, int], is_free: bool, name: str) -> Message:
    """Charge `side` the price of the sheets of `members`, and return the formatted cost."""
    templates = act.world[SheetTemplate]
    prices = {id: sheet.compute_total_price(templates[id]) for id in members}
    souls = 0 if is_free else floor(sum(prices[id] * count for id, count in members.items()))
    working = [say("{product} ×{count}", product=prices[id], count=count) for id, count in members.items()]
    act.add_step(say("Cost"), format_souls(souls), "" if is_free else working, "OV-05")
    pay_souls(act, side, souls, say("recruits: {name}", name=name))
    return format_souls(souls)


class RecruitCharacter(Action):
    """Make a character from a template. His side pays for his sheet in souls."""

    verb = "recruit"
    title = say("Recruit")
    rules = ("OV-05",)
    positional = ("template", "name")

    template: TemplateId = field("Template")
    name: Name | None = field("Name", "Empty: after the template.", default=None)
    side: SideId | None = field("Side", "Empty: the master's own.", default=None)
    free: bool = field("Free", "No souls are paid. The master's own are always free.", default=False)

    @classmethod
    @field_suggestion("template")
    def suggest_template(cls, world: World) -> str | None:
        return next(iter(world[SheetTemplate].ids), None)

    def apply(self, act: Act) -> None:
        template = act.world[SheetTemplate][self.template]
        name = generate_unique_name(act.world[Character], self.name or template.name, self.side)
        cost = _pay_for_recruits(act, self.side, {template.id: 1}, self.free or self.side is None, name)
        character = act.world[Character].add(
            Character.model_validate(template.dump_row() | {"name": name, "side": self.side})
        )
        character.budget = min(MAX_AMOUNT, max(character.budget, ceil(sheet.compute_total_price(character))))
        act.event(say("{name} joins, for {cost}.", name=name, cost=cost), "OV-05", audience=[character.side])


def _is_mapping_key(text: str) -> bool:
    """Return whether `text` has the command syntax of a mapping's key, as `Levy:` does."""
    return text.endswith(":")


class _SquadNameField(TextField):
    """The first argument of `muster`. If the name is omitted, it receives the first key of `members`, as `Levy:`."""

    def rate_name(self, text: str, world: World) -> NameMatch:
        is_template_key = _is_mapping_key(text) and world[SheetTemplate].name_index.find_exact_keys(
            text.removesuffix(":")
        )
        return NameMatch.EXACT if is_template_key else NameMatch.NONE


class _PrefixedMappingField(MappingField):
    """A mapping whose first key, `prefix`, was consumed by the preceding positional field."""

    def __init__(self, rows: MappingField, prefix: str) -> None:
        super().__init__(rows.key_type, rows.item_type)
        self._prefix = prefix

    def parse_text(self, text: str, world: World) -> dict[str, Any]:
        return super().parse_text(f"{self._prefix} {text}", world)


class MusterSquad(Action):
    """Raise a squad from templates, or reinforce the one that has this name. Its side pays for the sheets in souls."""

    verb = "muster"
    title = say("Muster a squad")
    rules = ("OV-17", "OV-18", "OV-16")
    positional = ("name", "members")

    name: Name | None = field("Name", "Empty: a default name.", default=None)
    members: dict[TemplateId, Headcount] = field("Members", "Templates with their counts.", min_length=1)
    side: SideId | None = field("Side", "Empty: the commander's.", default=None)
    commander: CharacterId | None = field("Commander", "Empty: it fights as a rabble.", default=None)
    drones: bool = field("Drones", "The commander operates them with his own skills.", default=False)
    free: bool = field("Free", "No souls are paid. The master's own are always free.", default=False)

    @classmethod
    @field_choices("name")
    def build_name_field(cls, world: World) -> TextField:
        return _SquadNameField()

    @classmethod
    @field_suggestion("members")
    def suggest_members(cls, world: World) -> dict[str, int] | None:
        cheapest = min(world[SheetTemplate], key=sheet.compute_total_price, default=None)
        return {cheapest.id: _SUGGESTED_SQUAD_SIZE} if cheapest else None

    @classmethod
    @field_choices("members")
    def build_members_field(cls, world: World, name: str) -> MappingField | None:
        if not _is_mapping_key(name):
            return None
        return _PrefixedMappingField(cast(MappingField, get_fields(cls)["members"].type), name)

    @classmethod
    @field_suggestion("commander")
    def suggest_commander(cls, world: World, side: str | None = None) -> str | None:
        return next(iter(rank_characters(world, Skill.COMBAT_COMMAND, list_available_characters(world, side))), None)

    @classmethod
    @field_choices("commander")
    def list_commanders(cls, world: World, side: str | None = None) -> OwnedRef:
        return build_side_character_ref(world, side)

    @field_validator("name")
    @classmethod
    def _discard_template_key(cls, name: str | None) -> str | None:
        """A `name` that ends in a colon is the first key of `members`, so the squad gets a default name."""
        return None if name and _is_mapping_key(name) else name

    def _find_or_add_squad(self, world: World) -> Squad:
        """When no side follows from the form, the name alone must identify the squad to reinforce."""
        squads, side = world[Squad], resolve_acting_side(world, self.side, self.commander)
        name = self.name or generate_unique_name(squads, str(say("Squad")), side)
        namesakes = squads.where(name=name) if self.name and side is None else squads.where(name=name, side=side)
        if len({namesake.side for namesake in namesakes}) > 1:
            raise AmbiguousNameError(say("Several sides have a squad called {name}. Name one as side=NAME.", name=name))
        return namesakes[0] if namesakes else squads.add(Squad(name=name, side=side, drones=self.drones))

    def apply(self, act: Act) -> None:
        squad = self._find_or_add_squad(act.world)
        if commander := act.world[Character].get(self.commander):
            require_owned(act, squad.side, [commander], "OV-17")
            require_alive(act, [commander])
            notify_lending_sides(act, squad.side, [commander], "OV-17")
            squad.commander = commander.id
        for id, count in self.members.items():
            squad.members[id] = squad.members.get(id, 0) + count
        if max(squad.members.values()) > MAX_MEMBER_COUNT:
            raise RuleViolationError(
                say("A squad may have at most {most} members of one template.", most=MAX_MEMBER_COUNT)
            )
        squad_unit = SquadUnit(act.world, squad)
        cost = _pay_for_recruits(act, squad.side, self.members, self.free or squad.side is None, squad.name)
        act.add_steps(squad_unit.list_skill_steps())
        for piece in squad_unit.gear:
            take_from_inventory(act, squad.side, piece, sum(self.members.values()))
        act.event(
            say("{name} musters {members}, for {cost}.", name=squad.name, members=squad_unit.roster, cost=cost),
            "OV-17",
            audience=[squad_unit.side],
        )


class MendCombatants(Action):
    """Mend the gear of characters, or make squads and machines whole again. The fallen stay fallen."""

    verb = "mend"
    title = say("Mend")
    rules = ("OV-18", "OV-29", "OV-32")
    positional = ("who",)

    who: list[CharacterId] = field("Characters", default_factory=list)
    squads: list[SquadId] = field("Squads", default_factory=list)
    machines: list[MachineId] = field("Machines", default_factory=list)

    def apply(self, act: Act) -> None:
        combatants = require_combatants(act.world, self.who, self.squads, self.machines)
        for combatant in combatants:
            was_standing = create_unit(act.world, combatant).is_standing
            combatant.dents, combatant.wear = 0, {}
            if not isinstance(combatant, Character):
                combatant.lost = {}
            if isinstance(combatant, Machine):
                combatant.holes = {}
            act.event(say("{name} is mended.", name=combatant.name), severity=Severity.GOOD, audience=[combatant.side])
            if not was_standing and create_unit(act.world, combatant).is_standing:
                notify_return(act, combatant)


class ReviveCharacter(Action):
    """Bring a character back from the soul trap, whole. The book names no price, so the master does."""

    verb = "revive"
    title = say("Revive")
    rules = ("OV-07",)
    positional = ("who",)

    who: CharacterId = field("Character")
    souls: Amount = field("Souls", default=0)

    @classmethod
    @field_suggestion("who")
    def suggest_character(cls, world: World) -> str | None:
        return next((character.id for character in world[Character].where(fate=Fate.TRAPPED)), None)

    def apply(self, act: Act) -> None:
        character = act.world[Character][self.who]
        reason = say("{name} is not in the soul trap: {fate}.", name=character.name, fate=character.fate)
        act.require(character.fate is Fate.TRAPPED, "OV-07", reason)
        pay_souls(act, character.side, self.souls, say("revival: {name}", name=character.name))
        character.fate, character.lost, character.without = Fate.ALIVE, {}, []
        character.fit, character.lucid = None, 0
        act.event(say("{name} lives again.", name=character.name), "OV-07", Severity.GOOD, audience=[character.side])
        notify_return(act, character)
