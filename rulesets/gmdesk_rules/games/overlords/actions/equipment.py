"""Equipping characters and squads, and returning their gear to the inventory."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import InputError, MissingValueError
from gmdesk_rules.engine.state.kinds import FieldType
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.procedures.equipment import CARRIED_FORMS, equip_combatant
from gmdesk_rules.games.overlords.procedures.stores import add_to_inventory
from gmdesk_rules.games.overlords.queries.battle import create_unit
from gmdesk_rules.games.overlords.queries.candidates import list_designs_stocked_first
from gmdesk_rules.games.overlords.rules import gear
from gmdesk_rules.games.overlords.state.catalogue import Product, ProductId
from gmdesk_rules.games.overlords.state.characters import Character, CharacterId, CombatantEntity
from gmdesk_rules.games.overlords.state.gear import WEAPON_FORMS, ProductForm
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.units import Squad, SquadId


def _suggest_gear(world: World, combatant: CombatantEntity) -> str | None:
    """Return the id of a design to equip, preferring a stocked one of a form that `combatant` does not carry yet."""
    carried_forms = {world[Product][id].form for id in combatant.gear}
    missing_forms = [
        form
        for form in CARRIED_FORMS
        if form not in carried_forms and not (form in WEAPON_FORMS and carried_forms & set(WEAPON_FORMS))
    ]
    return next(iter(list_designs_stocked_first(world, combatant.side, *missing_forms or CARRIED_FORMS)), None)


def _build_gear_ref(world: World, combatant: CombatantEntity) -> FieldType:
    return OwnedRef(Product.table, among=list_designs_stocked_first(world, combatant.side, *CARRIED_FORMS))


class EquipCharacter(Action):
    """Give a character a weapon, armour or a device from his side's inventory."""

    verb = "equip"
    title = say("Equip")
    rules = ("OV-29", "OV-30")
    positional = ("who", "product")

    who: CharacterId = field("Character")
    product: ProductId = field("Gear")
    combine: bool = field("Combine", "Twin it with the weapon held, or layer it over the armour.", default=False)

    @classmethod
    @field_suggestion("product")
    def suggest_product(cls, world: World, who: str) -> str | None:
        return _suggest_gear(world, world[Character][who])

    @classmethod
    @field_choices("product")
    def list_available_gear(cls, world: World, who: str) -> FieldType:
        return _build_gear_ref(world, world[Character][who])

    def apply(self, act: Act) -> None:
        equip_combatant(act, act.world[Character][self.who], self.product, self.combine)


class EquipSquad(Action):
    """Give each member of a squad a weapon, armour or a device from its side's inventory."""

    verb = "outfit"
    title = say("Arm a squad")
    rules = ("OV-29", "OV-30", "OV-17")
    positional = ("squad", "product")

    squad: SquadId = field("Squad")
    product: ProductId = field("Gear")
    combine: bool = field("Combine", "Twin it with the weapon held, or layer it over the armour.", default=False)

    @classmethod
    @field_suggestion("product")
    def suggest_product(cls, world: World, squad: str) -> str | None:
        return _suggest_gear(world, world[Squad][squad])

    @classmethod
    @field_choices("product")
    def list_available_gear(cls, world: World, squad: str) -> FieldType:
        return _build_gear_ref(world, world[Squad][squad])

    def apply(self, act: Act) -> None:
        equip_combatant(act, act.world[Squad][self.squad], self.product, self.combine)


class StowGear(Action):
    """Return gear of a character or a squad to the inventory, where it is mended. Ruined armour is scrapped."""

    verb = "stow"
    title = say("Stow gear")
    rules = ("OV-29", "OV-30")
    positional = ("who", "product")

    who: CharacterId | None = field("Character", default=None)
    squad: SquadId | None = field("Squad", default=None)
    product: ProductId | None = field("Gear", "Empty: all of it.", default=None)

    @classmethod
    @field_choices("product")
    def list_carried_gear(cls, world: World, who: str | None = None, squad: str | None = None) -> OwnedRef | None:
        combatant = world[Squad].get(squad) or world[Character].get(who)
        return OwnedRef(Product.table, among=combatant.gear) if combatant else None

    def apply(self, act: Act) -> None:
        combatant = act.world[Squad].get(self.squad) or act.world[Character].get(self.who)
        if combatant is None:
            raise MissingValueError(say("Name a character or a squad."))
        unit = create_unit(act.world, combatant)
        pieces = (
            [carried_piece for carried_piece in unit.gear if carried_piece.id == self.product][:1]
            if self.product
            else unit.gear
        )
        if not pieces:
            raise InputError(say("{name} carries no such gear.", name=unit.name))
        is_armour_destroyed = not unit.armour_points
        for piece in pieces:
            combatant.gear.remove(piece.id)
            combatant.wear.pop(piece.id, None)
            if piece.form is ProductForm.ARMOUR:
                combatant.dents = max(0, combatant.dents - gear.compute_hit_points(piece) * unit.headcount)
            if piece.form is ProductForm.ARMOUR and is_armour_destroyed:
                act.event(
                    say("{name}: {weapon} is destroyed.", name=unit.name, weapon=piece.name),
                    "OV-29",
                    audience=[unit.side],
                )
            else:
                add_to_inventory(act, combatant.side, piece.id, unit.headcount)
                act.event(
                    say("{name} returns {product} ×{count}.", name=unit.name, product=piece.name, count=unit.headcount),
                    "OV-30",
                    audience=[unit.side],
                )
