"""The action that splits a fleet, immediately or at a point of its route."""

from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import WizardPage
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.hexes import Leg
from gmdesk_rules.engine.state.kinds import FieldType
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH, field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.fields import (
    CountsField,
    FleetAction,
    build_own_ships_field,
    require_own_ships,
)
from gmdesk_rules.games.highfleet.actions.flights import FlyRoute
from gmdesk_rules.games.highfleet.actions.formation import choose_fleet_name
from gmdesk_rules.games.highfleet.actions.order_submission import (
    ON_CONTACT_FIELD,
    START_FIELD,
    enqueue_order,
    require_fuel,
    set_order_trigger,
)
from gmdesk_rules.games.highfleet.messages.quantities import describe_hex_count
from gmdesk_rules.games.highfleet.procedures import detachments
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.projection import project_fleet
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.queries.trade import compute_cargo_volume
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.order_queues import collect_route_legs, split_orders
from gmdesk_rules.games.highfleet.rules.squadrons import compute_proportional_share
from gmdesk_rules.games.highfleet.state.cities import Good
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import DetachOrder, FleetOrder
from gmdesk_rules.games.highfleet.state.values import MAX_COUNT, Count, ShipId


class SplitFleet(FleetAction):
    """Detach ships as a new fleet, at once or on the way, with up to their share of the fuel."""

    verb = "split"
    title = say("Split")
    rules = ("HF-08",)
    positional = ("fleet", "ships")
    wizard_pages = (
        WizardPage(say("Ships"), ("fleet", "ships", "name", "fuel", "cargo", "parts")),
        WizardPage(say("Orders"), ("route", "after", "queued", "start", "contact")),
    )

    ships: list[ShipId] = field("Ships that leave", min_length=1)
    name: str = field("Name", "Empty: the fleet's name with a number.", default="", max_length=MAX_NAME_LENGTH)
    fuel: int | None = field("Fuel, t", "Empty: their whole share.", default=None, ge=0, le=1000 * MAX_COUNT)
    cargo: Annotated[dict[str, Count], CountsField(Good.table)] = field(
        "Cargo", "What they take.", default_factory=dict
    )
    parts: Count = field("Spare parts", default=0)
    route: list[Leg] = field("Their route", "The orders that they leave with.", default_factory=list)
    after: int | None = field(
        "After hexes", "How far along the fleet's route. Empty: at once.", default=None, ge=0, le=MAX_COUNT
    )
    queued: bool = field("After its orders", "No: at once.", default=False)
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    @field_suggestion("ships")
    def suggest_fastest_ship(cls, world: World, fleet: str) -> list[str] | None:
        vessels = build_squadron(world, world[Fleet][fleet]).vessels
        return [max(vessels, key=lambda vessel: vessel.speed).ship.id] if vessels else None

    @classmethod
    @field_suggestion("cargo")
    def suggest_cargo_share(cls, world: World, fleet: str, ships: list[str] | None = None) -> dict[str, int] | None:
        """Suggest a share of the cargo in proportion to the holds, if the remaining ships cannot carry all of it."""
        parent = world[Fleet][fleet]
        squadron = build_squadron(world, parent)
        detached_hold = sum(vessel.design.hold for vessel in squadron.vessels if vessel.ship.id in (ships or ()))
        if compute_cargo_volume(world, parent) <= squadron.hold_capacity - detached_hold:
            return None
        return {
            good: compute_proportional_share(units, detached_hold, squadron.hold_capacity)
            for good, units in parent.cargo.items()
        } or None

    @classmethod
    @field_choices("ships")
    def list_own_ships(cls, world: World, fleet: str) -> FieldType:
        return build_own_ships_field(world, world[Fleet][fleet])

    def apply(self, act: Act) -> None:
        world, fleet = act.world, self.require_loyal_fleet(act)
        ships = [ship.id for ship in require_own_ships(world, fleet, self.ships)]
        name = choose_fleet_name(act, fleet.side, self.name, fleet.name)
        new_fleet = world[Fleet].add(Fleet(name=name, side=fleet.side, at=fleet.at, role=fleet.role, parent=fleet.id))
        order = DetachOrder(fleet=new_fleet.id, ships=ships, fuel=self.fuel, cargo=self.cargo, parts=self.parts)
        set_order_trigger(world, order, self.start, self.contact)
        earlier_orders, later_orders = self._split_orders(fleet)
        is_immediate = not (
            earlier_orders or fleet.parent or self.start or self.contact or (self.queued and fleet.jobs)
        )
        projection = project_fleet(world, fleet, earlier_orders)
        if not is_immediate:
            projection.advance_to_order_start(order)
        detachments.add_fuel_share_step(act, projection.squadron, projection.fuel, order)
        if obstacle := detachments.find_detachment_obstacle(
            world, projection.project_squadron(), projection.fuel, order
        ):
            raise RuleViolationError(obstacle.reason, obstacle.rule)
        violations = detachments.list_detachment_violations(
            world, projection.project_squadron(), projection.fuel, order
        )
        act.require_no_violations(violations)
        if is_immediate:
            detachments.detach_fleet(SimulationContext(act), projection.squadron, order)
        else:
            order.forced, fleet.orders = bool(violations), earlier_orders
            act.add_step(say("Splits at"), describe_time(projection.time))
            enqueue_order(act, order, projection, "HF-08")
            fleet.orders += later_orders
            require_fuel(act, project_fleet(world, fleet))
        if self.route:
            act.run_action(FlyRoute(fleet=new_fleet.id, route=self.route))

    def _split_orders(self, fleet: Fleet) -> tuple[list[FleetOrder], list[FleetOrder]]:
        """Return the fleet's orders before the split, and those after it."""
        if self.after is None:
            is_deferred = self.queued or self.start or self.contact
            return (list(fleet.orders), []) if is_deferred else ([], list(fleet.orders))
        hex_count = sum(leg.hexes for leg in collect_route_legs(fleet.orders))
        if self.after > hex_count:
            raise RuleViolationError(
                say(
                    "The route of {fleet} has only {hexes}.",
                    fleet=fleet.name,
                    hexes=describe_hex_count(hex_count),
                ),
                "HF-08",
            )
        return split_orders(fleet.orders, self.after)


ACTIONS = (SplitFleet,)
