"""Declaring a fighter's order."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, WizardPage
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import InputError, MissingValueError, RuleViolationError
from gmdesk_rules.engine.state.kinds import FieldType, FixedField
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.actions.field_types import (
    build_compartment_field,
    hide_field_unless,
)
from gmdesk_rules.games.overlords.queries import default_orders, order_estimates, order_validation
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.queries.orders import (
    ATTACK_ORDERS,
    ROLLED_ORDERS,
    TARGETED_ORDERS,
    WEAPON_ORDERS,
    OrderPlan,
)
from gmdesk_rules.games.overlords.state.abilities import Skill
from gmdesk_rules.games.overlords.state.encounters import (
    MAX_COORDINATE,
    CombatOrder,
    Fighter,
    FighterId,
    Metres,
    OrderType,
)
from gmdesk_rules.games.overlords.state.limits import MAX_FIGHTERS, BoundedListField
from gmdesk_rules.games.overlords.state.projects import PowerStat
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.ships import CompartmentId
from gmdesk_rules.games.overlords.state.values import Amount

_POSITIONAL_ORDERS = (OrderType.MOVE, OrderType.BOMBARD)


class DeclareOrder(Action):
    """Declare a fighter's action, and see its exact chance. It stands from turn to turn until it is changed.
    Support and interception help a friend and hinder an enemy.
    """

    verb = "declare"
    title = say("Declare an action")
    rules = ("OV-09", "OV-10", "OV-11", "OV-12", "OV-13", "OV-14", "OV-15", "OV-19", "OV-32", "OV-34")
    positional = ("who", "deed", "targets")
    wizard_pages = (
        WizardPage(say("Action"), ("who", "deed", "targets", "compartment", "x", "y", "radius")),
        WizardPage(say("Method"), ("skill", "power", "modifier", "mana")),
    )

    who: FighterId = field("Fighter")
    deed: OrderType = field("Action")
    targets: list[FighterId] = field("Targets", "A duel or a shot may have several.", default_factory=list)
    compartment: CompartmentId | None = field("Compartment", default=None)
    x: Metres | None = field("East, m", default=None)
    y: Metres | None = field("North, m", default=None)
    radius: int = field("Radius, m", default=5, ge=0, le=MAX_COORDINATE)
    skill: Skill | None = field("Skill", "Empty: the usual one for the action.", default=None)
    power: PowerStat | None = field("Power", "What deals the damage. Empty: the weapons, or Might.", default=None)
    modifier: int = field("Situational modifier", default=0, ge=-999, le=999)
    mana: Amount = field("Mana", "Its cost each turn. A weapon or a reactor pays first.", default=0)

    @classmethod
    @field_suggestion("who")
    def suggest_fighter(cls, world: World) -> str | None:
        ids = sorted(world[Fighter].ids, key=lambda id: id in world[CombatOrder])
        return next((id for id in ids if EncounterContext.from_fighter(world, id).get_unit(id).is_standing), None)

    @classmethod
    @field_suggestion("deed")
    def suggest_order_type(cls, world: World, who: str) -> OrderType:
        battle = EncounterContext.from_fighter(world, who)
        return (world[CombatOrder].get(who) or default_orders.choose_default_order(battle, battle.get_unit(who))).deed

    @classmethod
    @field_suggestion("targets")
    def suggest_targets(cls, world: World, who: str, deed: OrderType | None = None) -> list[str] | None:
        if order := _find_matching_order(world, who, deed):
            return order.targets or None
        battle = EncounterContext.from_fighter(world, who)
        if battle.interior and deed is OrderType.MOVE:
            return None
        return [enemy.id for enemy in battle.list_enemies(battle.get_unit(who))[:1]] or None

    @classmethod
    @field_suggestion("compartment")
    def suggest_compartment(
        cls, world: World, who: str, deed: OrderType | None = None, targets: list[str] | None = None
    ) -> str | None:
        if order := _find_matching_order(world, who, deed):
            return order.compartment
        battle = EncounterContext.from_fighter(world, who)
        unit = battle.get_unit(who)
        default_order = default_orders.choose_default_order(battle, unit)
        if deed in (None, default_order.deed) and default_order.compartment is not None:
            return default_order.compartment
        if battle.interior is None or targets:
            return None
        return next(iter(battle.interior.blueprint.adjacency.get(unit.fighter.compartment or "", ())), None)

    @classmethod
    @field_suggestion("x")
    def suggest_x(cls, world: World, who: str, deed: OrderType | None = None) -> int | None:
        order = _find_matching_order(world, who, deed)
        return (order.x or None) if order else None

    @classmethod
    @field_suggestion("y")
    def suggest_y(cls, world: World, who: str, deed: OrderType | None = None) -> int | None:
        order = _find_matching_order(world, who, deed)
        return (order.y or None) if order else None

    @classmethod
    @field_suggestion("radius")
    def suggest_radius(cls, world: World, who: str, deed: OrderType | None = None) -> int | None:
        order = _find_matching_order(world, who, deed)
        return (order.radius or None) if order else None

    @classmethod
    @field_suggestion("skill")
    def suggest_skill(cls, world: World, who: str, deed: OrderType | None = None) -> Skill | None:
        order = _find_matching_order(world, who, deed)
        return order.skill if order else None

    @classmethod
    @field_suggestion("power")
    def suggest_power(cls, world: World, who: str, deed: OrderType | None = None) -> PowerStat | None:
        order = _find_matching_order(world, who, deed)
        return order.power if order else None

    @classmethod
    @field_suggestion("modifier")
    def suggest_modifier(cls, world: World, who: str, deed: OrderType | None = None) -> int | None:
        order = _find_matching_order(world, who, deed)
        return (order.modifier or None) if order else None

    @classmethod
    @field_suggestion("mana")
    def suggest_mana(cls, world: World, who: str, deed: OrderType | None = None) -> int | None:
        order = _find_matching_order(world, who, deed)
        return (order.mana or None) if order else None

    @classmethod
    @field_choices("targets")
    def list_targets(cls, world: World, who: str, deed: OrderType) -> FieldType:
        if deed not in (*TARGETED_ORDERS, *_POSITIONAL_ORDERS):
            return FixedField()
        rows, encounter_id = world[Fighter].saved_rows, world[Fighter][who].encounter
        other_ids = [id for id, row in rows.items() if row["encounter"] == encounter_id and id != who]
        return BoundedListField(OwnedRef(Fighter.table, among=other_ids), MAX_FIGHTERS)

    @classmethod
    @field_choices("compartment")
    def list_compartments(cls, world: World, who: str, deed: OrderType) -> FieldType:
        if deed not in (*_POSITIONAL_ORDERS, OrderType.BREACH):
            return FixedField()
        return build_compartment_field(EncounterContext.from_fighter(world, who))

    @classmethod
    @field_choices("x", "y")
    def restrict_coordinates(cls, world: World, who: str, deed: OrderType) -> FieldType | None:
        return hide_field_unless(deed in _POSITIONAL_ORDERS and not EncounterContext.from_fighter(world, who).interior)

    @classmethod
    @field_choices("radius")
    def restrict_radius(cls, world: World, who: str, deed: OrderType) -> FieldType | None:
        return hide_field_unless(deed is OrderType.BOMBARD and not EncounterContext.from_fighter(world, who).interior)

    @classmethod
    @field_choices("skill", "modifier")
    def restrict_check_fields(cls, world: World, who: str, deed: OrderType) -> FieldType | None:
        return hide_field_unless(deed in ROLLED_ORDERS)

    @classmethod
    @field_choices("power", "mana")
    def restrict_weapon_fields(cls, world: World, who: str, deed: OrderType) -> FieldType | None:
        return hide_field_unless(deed in WEAPON_ORDERS)

    def apply(self, act: Act) -> None:
        battle = EncounterContext.from_fighter(act.world, self.who)
        order = act.world[CombatOrder].add(CombatOrder.model_validate(self.dump_row() | {"id": self.who}))
        plan = OrderPlan(battle, order)
        self._validate_order(plan)
        act.add_steps(order_estimates.list_steps(plan))
        act.require_no_violations(order_validation.list_violations(plan))
        order.forced = bool(act.overridden_violations)
        act.event(
            say("{name} declares {order}.", name=plan.unit.name, order=plan.description),
            plan.rule,
            audience=[plan.unit.side],
        )
        if self.deed is OrderType.WAIT:
            act.world[CombatOrder].remove(order.id)

    def _validate_order(self, plan: OrderPlan) -> None:
        if not plan.unit.is_standing:
            raise RuleViolationError(say("{name} is out of the fight.", name=plan.unit.name))
        if self.who in self.targets or len(plan.targets) < len(set(self.targets)):
            raise InputError(say("A target must be another fighter, standing in the same encounter."))
        if len(plan.targets) > 1 and self.deed not in ATTACK_ORDERS:
            raise InputError(say("Only a duel or a shot may have several targets."))
        if self.deed in (OrderType.BREACH, OrderType.SEIZE) and not plan.battle.interior:
            raise RuleViolationError(say("That is done only aboard a ship."), "OV-32")
        if order_validation.is_target_missing(plan):
            raise MissingValueError(say("Name a target or a place."))


def _find_matching_order(world: World, fighter_id: str, order_type: OrderType | None) -> CombatOrder | None:
    """Return the current order of `fighter_id`, if it has `order_type`. None matches any type."""
    order = world[CombatOrder].get(fighter_id)
    return order if order and order_type in (None, order.deed) else None
