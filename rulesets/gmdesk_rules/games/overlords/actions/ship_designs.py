"""Designing ships, compartment by compartment."""

from fractions import Fraction
from math import floor

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, WizardPage
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.state.collection_fields import ListField
from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.kinds import FieldType, Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_value, say
from gmdesk_rules.games.overlords.actions.field_types import hide_field_unless
from gmdesk_rules.games.overlords.actions.gear_designs import SUGGESTED_MODIFIER, DesignAction, add_design
from gmdesk_rules.games.overlords.procedures.requirements import require_owned
from gmdesk_rules.games.overlords.queries.candidates import list_designs_by_form, list_open_designs
from gmdesk_rules.games.overlords.queries.designs import Blueprint
from gmdesk_rules.games.overlords.queries.naming import choose_design_name
from gmdesk_rules.games.overlords.queries.production import format_souls
from gmdesk_rules.games.overlords.rules import ships
from gmdesk_rules.games.overlords.state.abilities import Modifier, Stat
from gmdesk_rules.games.overlords.state.catalogue import MaterialId, Product, ProductId, TechnologyId
from gmdesk_rules.games.overlords.state.gear import ProductForm
from gmdesk_rules.games.overlords.state.limits import MAX_COMPARTMENTS
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.ships import Compartment, CompartmentId, CompartmentPurpose
from gmdesk_rules.games.overlords.state.values import Name, Size


class DesignShip(Action):
    """Begin the design of a ship or a building, empty or as a copy of another. Then add its compartments."""

    verb = "keel"
    title = say("Design a ship")
    rules = ("OV-32", "OV-33")
    positional = ("name",)

    name: Name | None = field("Name", "Empty: a default name.", default=None)
    side: SideId | None = field("Side", "Whose design it is. Empty: anyone's.", default=None)
    technology: TechnologyId | None = field("Technology", "What a side must know to make it.", default=None)
    materials: list[MaterialId] = field("Materials", "Each covers an equal share of the price.", default_factory=list)
    like: str | None = field("Copy of", "The ship whose compartments it starts with.", default=None)

    @classmethod
    @field_choices("like")
    def list_copyable_ships(cls, world: World, side: str | None = None) -> OwnedRef:
        open_designs = set(list_open_designs(world, side))
        ship_ids = list_designs_by_form(world, ProductForm.SHIP)
        return OwnedRef(Product.table, among=[id for id in ship_ids if id in open_designs])

    def apply(self, act: Act) -> None:
        if self.like:
            require_owned(act, self.side, [_require_ship_blueprint(act.world, self.like).product], "OV-32")
        name = choose_design_name(act.world, self.name, self.side)
        ship = add_design(
            act,
            Product(
                name=name, form=ProductForm.SHIP, side=self.side, technology=self.technology, materials=self.materials
            ),
        )
        table = act.world[Compartment]
        originals = _require_ship_blueprint(act.world, self.like).compartments if self.like else []
        copies = {
            original.id: table.add(Compartment.model_validate(original.dump_row() | {"ship": ship.id}))
            for original in originals
        }
        for copy in copies.values():
            copy.links = [copies[id].id for id in copy.links if id in copies]
        act.add_steps(Blueprint(act.world, ship).list_steps() if copies else ())
        act.event(say("The keel of {name} is laid.", name=ship.name), "OV-32", audience=[ship.side])


def _require_ship_blueprint(world: World, id: str) -> Blueprint:
    blueprint = Blueprint(world, world[Product][id])
    if not blueprint.is_ship:
        raise InputError(say("{name} is not a ship.", name=blueprint.product.name))
    return blueprint


class ShipDesignAction(DesignAction):
    ship: ProductId = field("Ship")

    @classmethod
    @field_suggestion("ship")
    def suggest_ship(cls, world: World) -> str | None:
        return next(iter(list_designs_by_form(world, ProductForm.SHIP)), None)

    @classmethod
    @field_choices("ship")
    def list_ships(cls, world: World) -> OwnedRef:
        return OwnedRef(Product.table, among=list_designs_by_form(world, ProductForm.SHIP))

    def _require_compartments(self, world: World, ids: list[str]) -> list[Compartment]:
        compartments = [world[Compartment][id] for id in ids]
        ship = _require_ship_blueprint(world, self.ship).product
        if foreign_names := [compartment.name for compartment in compartments if compartment.ship != ship.id]:
            raise InputError(say("Not a part of {name}: {names}.", name=ship.name, names=foreign_names))
        return compartments


class AddCompartment(ShipDesignAction):
    """Add a compartment to a ship's design, and link it to others."""

    verb = "compartment"
    title = say("Add a compartment")
    rules = ("OV-32", "OV-33")
    positional = ("ship", "purpose", "name")
    wizard_pages = (
        WizardPage(say("Design"), ("ship", "purpose", "name", "size", "links")),
        WizardPage(
            say("Stats"),
            (
                "toughness",
                "complexity",
                "quality",
                "mobility",
                "might",
                "conductivity",
                "suppression",
                "capacity",
                "will",
            ),
        ),
    )

    purpose: CompartmentPurpose = field("Use", default=CompartmentPurpose.CORRIDOR)
    name: Name | None = field("Name", "Empty: after its use.", default=None)
    size: Size = field("Size", "How many bodies of size 1 it holds.", default=Fraction(4))
    links: list[CompartmentId] = field("Links", "A link works both ways.", default_factory=list)
    toughness: Modifier = field("Toughness", default=SUGGESTED_MODIFIER)
    complexity: Modifier | None = field("Complexity", "The difficulty of seizing it.", default=None)
    quality: Modifier | None = field("Quality", "It rates the equipment.", default=None)
    mobility: Modifier | None = field("Mobility", default=None)
    might: Modifier | None = field("Might", default=None)
    conductivity: Modifier | None = field("Conductivity", default=None)
    suppression: Modifier | None = field("Suppression", default=None)
    capacity: Modifier | None = field("Capacity", default=None)
    will: Modifier | None = field("Will", default=None)

    @classmethod
    @field_suggestion("links")
    def suggest_links(cls, world: World, ship: str) -> list[str] | None:
        adjacency = ships.build_adjacency(world[Compartment].where(ship=ship))
        return [max(adjacency, key=lambda id: len(adjacency[id]))] if adjacency else None

    @classmethod
    @field_choices("links")
    def list_linkable_compartments(cls, world: World, ship: str) -> ListField:
        return ListField(_build_compartment_ref(world, ship))

    @classmethod
    @field_suggestion("quality")
    def suggest_quality(cls, world: World, purpose: CompartmentPurpose) -> int | None:
        return SUGGESTED_MODIFIER if purpose is CompartmentPurpose.BRIDGE else None

    @classmethod
    @field_suggestion("mobility")
    def suggest_mobility(cls, world: World, purpose: CompartmentPurpose) -> int | None:
        return _suggest_required_stat(purpose, Stat.MOBILITY)

    @classmethod
    @field_suggestion("might")
    def suggest_might(cls, world: World, purpose: CompartmentPurpose) -> int | None:
        return _suggest_required_stat(purpose, Stat.MIGHT)

    @classmethod
    @field_suggestion("capacity")
    def suggest_capacity(cls, world: World, purpose: CompartmentPurpose) -> int | None:
        return _suggest_required_stat(purpose, Stat.CAPACITY)

    @classmethod
    @field_suggestion("will")
    def suggest_will(cls, world: World, purpose: CompartmentPurpose) -> int | None:
        return _suggest_required_stat(purpose, Stat.WILL)

    @classmethod
    @field_choices("mobility")
    def restrict_mobility(cls, world: World, purpose: CompartmentPurpose) -> FieldType | None:
        return hide_field_unless(Stat.MOBILITY in ships.list_applicable_stats(purpose))

    @classmethod
    @field_choices("might")
    def restrict_might(cls, world: World, purpose: CompartmentPurpose) -> FieldType | None:
        return hide_field_unless(Stat.MIGHT in ships.list_applicable_stats(purpose))

    @classmethod
    @field_choices("conductivity")
    def restrict_conductivity(cls, world: World, purpose: CompartmentPurpose) -> FieldType | None:
        return hide_field_unless(Stat.CONDUCTIVITY in ships.list_applicable_stats(purpose))

    @classmethod
    @field_choices("suppression")
    def restrict_suppression(cls, world: World, purpose: CompartmentPurpose) -> FieldType | None:
        return hide_field_unless(Stat.SUPPRESSION in ships.list_applicable_stats(purpose))

    @classmethod
    @field_choices("capacity")
    def restrict_capacity(cls, world: World, purpose: CompartmentPurpose) -> FieldType | None:
        return hide_field_unless(Stat.CAPACITY in ships.list_applicable_stats(purpose))

    @classmethod
    @field_choices("will")
    def restrict_will(cls, world: World, purpose: CompartmentPurpose) -> FieldType | None:
        return hide_field_unless(Stat.WILL in ships.list_applicable_stats(purpose))

    def apply(self, act: Act) -> None:
        self._require_compartments(act.world, self.links)
        others = _require_ship_blueprint(act.world, self.ship).compartments
        if len(others) >= MAX_COMPARTMENTS:
            raise RuleViolationError(say("A ship may have at most {most} compartments.", most=MAX_COMPARTMENTS))
        same_purpose_count = sum(other.purpose is self.purpose for other in others)
        number = same_purpose_count + 1 if same_purpose_count else ""
        name = self.name or f"{format_value(self.purpose).capitalize()} {number}".strip()
        compartment = act.world[Compartment].add(
            Compartment.model_validate(self._dump_other_fields() | {"name": name, "stats": self._dump_stats()})
        )
        blueprint = _require_ship_blueprint(act.world, self.ship)
        threshold = say("threshold {threshold}", threshold=ships.compute_threshold(compartment))
        act.add_step(say("Hit points"), ships.compute_hit_points(compartment), threshold, "OV-32")
        act.add_steps(blueprint.list_steps())
        act.require_no_violations(ships.list_violations(compartment))
        act.event(
            say(
                "{ship} gains {name}, for {cost}.",
                ship=blueprint.product.name,
                name=name,
                cost=format_souls(floor(ships.compute_price(compartment))),
            ),
            "OV-32",
            audience=[blueprint.product.side],
        )


class LinkCompartments(ShipDesignAction):
    """Link two compartments of a ship's design, or part them if they are linked."""

    verb = "link"
    title = say("Link compartments")
    rules = ("OV-32",)
    positional = ("ship", "one", "other")

    one: CompartmentId = field("Compartment")
    other: CompartmentId = field("With")

    @classmethod
    @field_choices("one", "other")
    def list_linkable_compartments(cls, world: World, ship: str) -> Ref:
        return _build_compartment_ref(world, ship)

    def apply(self, act: Act) -> None:
        first, second = self._require_compartments(act.world, [self.one, self.other])
        if first is second:
            raise InputError(say("Name two different compartments."))
        sides = [act.world[Product][self.ship].side]
        if second.id in first.links or first.id in second.links:
            first.links = [id for id in first.links if id != second.id]
            second.links = [id for id in second.links if id != first.id]
            act.event(say("Parted: {names}.", names=[first.name, second.name]), "OV-32", audience=sides)
        else:
            first.links.append(second.id)
            act.event(say("Linked: {names}.", names=[first.name, second.name]), "OV-32", audience=sides)


def _build_compartment_ref(world: World, ship_id: str) -> Ref:
    return Ref(Compartment.table, among=[compartment.id for compartment in world[Compartment].where(ship=ship_id)])


def _suggest_required_stat(purpose: CompartmentPurpose, stat: Stat) -> int | None:
    """Return a modifier only if `stat` is the first of the alternatives that `purpose` requires."""
    return SUGGESTED_MODIFIER if stat in ships.REQUIRED_STAT_OPTIONS.get(purpose, ())[:1] else None
