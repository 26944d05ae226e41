"""Putting tools and machines from the inventory into service."""

from typing import ClassVar

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.procedures.equipment import require_design, take_design
from gmdesk_rules.games.overlords.procedures.notifications import notify_lending_sides
from gmdesk_rules.games.overlords.procedures.requirements import require_alive, require_owned
from gmdesk_rules.games.overlords.queries.battle import create_unit
from gmdesk_rules.games.overlords.queries.candidates import (
    build_side_character_ref,
    list_designs_by_form,
    list_designs_stocked_first,
)
from gmdesk_rules.games.overlords.queries.designs import Blueprint
from gmdesk_rules.games.overlords.queries.naming import generate_unique_name
from gmdesk_rules.games.overlords.rules import gear
from gmdesk_rules.games.overlords.state.abilities import Skill
from gmdesk_rules.games.overlords.state.catalogue import Product, ProductId
from gmdesk_rules.games.overlords.state.characters import Character, CharacterId
from gmdesk_rules.games.overlords.state.facilities import Tool
from gmdesk_rules.games.overlords.state.gear import MACHINE_FORMS, ProductForm
from gmdesk_rules.games.overlords.state.limits import MAX_TEAM_SIZE, BoundedListField
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.stores import SideStore
from gmdesk_rules.games.overlords.state.units import Machine
from gmdesk_rules.games.overlords.state.values import Name


class DeploymentAction(Action):
    forms: ClassVar[tuple[ProductForm, ...]]

    side: SideId | None = field("Side", "Empty: the master's own.", default=None)
    product: ProductId = field("Design")
    name: Name | None = field("Name", "Empty: after its design.", default=None)

    @classmethod
    @field_suggestion("side")
    def suggest_side(cls, world: World) -> str | None:
        design_ids = set(list_designs_by_form(world, *cls.forms))
        return next((store.side for store in world[SideStore] if design_ids & store.inventory.keys()), None)

    @classmethod
    @field_suggestion("product")
    def suggest_design(cls, world: World, side: str | None = None) -> str | None:
        return next(iter(list_designs_stocked_first(world, side, *cls.forms)), None)

    @classmethod
    @field_choices("product")
    def list_available_designs(cls, world: World, side: str | None = None) -> OwnedRef:
        return OwnedRef(Product.table, among=list_designs_stocked_first(world, side, *cls.forms))


class InstallTool(DeploymentAction):
    """Set up a tool from a side's inventory, so that production can use it."""

    verb = "install"
    title = say("Install a tool")
    rules = ("OV-25",)
    positional = ("product", "name")
    forms = (ProductForm.TOOL,)

    def apply(self, act: Act) -> None:
        design = require_design(act.world, self.product, *self.forms)
        take_design(act, self.side, design, 1)
        tool = Tool(
            name=generate_unique_name(act.world[Tool], self.name or design.name, self.side, None),
            side=self.side,
            size=design.size,
            rating=design.rating or 0,
            breadth=design.breadth,
            mobile=design.mobile,
            power=design.stats.get(gear.get_power_stat(design)),
        )
        act.event(say("{name} enters service.", name=act.world[Tool].add(tool).name), "OV-25", audience=[self.side])


class LaunchMachine(DeploymentAction):
    """Put a vehicle or a ship from a side's inventory into service, with a crew who give it their skills."""

    verb = "launch"
    title = say("Launch a machine")
    rules = ("OV-16", "OV-32")
    positional = ("product", "name")
    forms = MACHINE_FORMS

    crew: list[CharacterId] = field("Crew", default_factory=list)
    posts: dict[CharacterId, Skill] = field(
        "Stations", "The one skill that each operator gives a ship. Empty: his best.", default_factory=dict
    )

    @classmethod
    @field_choices("crew")
    def list_crew_candidates(cls, world: World, side: str | None = None) -> BoundedListField:
        return BoundedListField(build_side_character_ref(world, side), MAX_TEAM_SIZE)

    def apply(self, act: Act) -> None:
        design = require_design(act.world, self.product, *self.forms)
        name = generate_unique_name(act.world[Machine], self.name or design.name, self.side)
        crew = list(dict.fromkeys([*self.crew, *self.posts]))
        operators = [act.world[Character][id] for id in crew]
        require_owned(act, self.side, operators, "OV-16")
        require_alive(act, operators)
        machine = act.world[Machine].add(
            Machine(name=name, side=self.side, design=design.id, crew=crew, posts=self.posts)
        )
        unit = create_unit(act.world, machine)
        act.add_steps(unit.list_skill_steps())
        act.require_no_violations(Blueprint(act.world, design).list_violations())
        take_design(act, self.side, design, 1)
        act.event(say("{name} enters service.", name=name), "OV-16", audience=[unit.side])
        notify_lending_sides(act, self.side, operators, "OV-16")
