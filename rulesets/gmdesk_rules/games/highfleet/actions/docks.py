"""Actions for refuelling and repair, which start immediately or are queued."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import WizardPage
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.kinds import FieldType, FixedField
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.fields import FleetAction, build_own_ships_field, require_own_ships
from gmdesk_rules.games.highfleet.actions.order_submission import (
    NOW_FIELD,
    ON_CONTACT_FIELD,
    START_FIELD,
    add_deferred_quantity_step,
    enqueue_order,
    is_deferred,
    is_immediate,
    project_to_order_start,
    set_order_trigger,
)
from gmdesk_rules.games.highfleet.messages.quantities import describe_tonnes
from gmdesk_rules.games.highfleet.procedures import docks
from gmdesk_rules.games.highfleet.queries.locations import find_city
from gmdesk_rules.games.highfleet.queries.projection import FleetProjection, find_route_end
from gmdesk_rules.games.highfleet.queries.sides import get_available_gold
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.rules.docks import (
    REPAIR_GOLD_PER_POINT,
    compute_free_tank_capacity,
    create_dock_jobs,
    get_fuel_price,
)
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.jobs import RepairJob
from gmdesk_rules.games.highfleet.state.orders import RefuelOrder, RepairOrder
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.stop_topics import ORDERS_TOPIC
from gmdesk_rules.games.highfleet.state.values import MAX_COUNT, ShipId


class DockAction(FleetAction):
    now: bool = NOW_FIELD

    @classmethod
    @field_choices("now")
    def hide_now_without_orders(cls, world: World, fleet: str) -> FieldType | None:
        return None if world[Fleet][fleet].orders else FixedField()

    @classmethod
    @field_suggestion("now")
    def suggest_now(cls, world: World, fleet: str) -> bool | None:
        return _is_leaving_last_city(world, world[Fleet][fleet]) or None


class RefuelFleet(DockAction):
    """Buy fuel in a city. It is paid for when pumping begins, and is aboard when it ends."""

    verb = "refuel"
    title = say("Refuel")
    rules = ("HF-10",)
    positional = ("fleet", "tonnes")

    tonnes: int | None = field("Tonnes", "Empty: until the tanks are full.", default=None, ge=1, le=1000 * MAX_COUNT)
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    @field_suggestion("tonnes")
    def suggest_affordable_tonnes(cls, world: World, fleet: str, now: bool = False) -> int | None:
        buyer = world[Fleet][fleet]
        projection, gold = (
            project_to_order_start(world, buyer, RefuelOrder(), now=now),
            get_available_gold(world, buyer.side),
        )
        affordable = int(
            (0 if gold is None else gold - projection.committed_gold)
            / get_fuel_price(find_city(world, projection.position))
        )
        return (
            affordable
            if 0 < affordable < compute_free_tank_capacity(projection.squadron.tank_capacity, projection.fuel)
            else None
        )

    def apply(self, act: Act) -> None:
        fleet, order = (
            self.require_loyal_fleet(act),
            set_order_trigger(act.world, RefuelOrder(tonnes=self.tonnes), self.start, self.contact),
        )
        projection = project_to_order_start(act.world, fleet, order, now=self.now)
        tank_capacity = projection.squadron.tank_capacity
        free_capacity = compute_free_tank_capacity(tank_capacity, projection.fuel)
        reason = say("The tanks of {fleet} have room for {room} t.", fleet=fleet.name, room=free_capacity)
        if is_deferred(fleet, order, now=self.now):
            act.require(free_capacity >= (self.tonnes or 0), "HF-10", reason)
        elif free_capacity < (self.tonnes or 1):
            raise RuleViolationError(reason, "HF-10")
        aboard = int(projection.fuel)
        working = say(
            "{aboard} + {tonnes}, in tanks of {tanks}",
            aboard=aboard,
            tonnes=self.tonnes or free_capacity,
            tanks=tank_capacity,
        )
        act.add_step(say("Fuel"), describe_tonnes(min(tank_capacity, aboard + (self.tonnes or free_capacity))), working)
        _submit_dock_order(act, order, projection, now=self.now)


class RepairShips(DockAction):
    """Repair ships in a city, side by side: wholly or in part, and sooner with spare parts or at a shipyard."""

    verb = "repair"
    title = say("Repair")
    rules = ("HF-11",)
    positional = ("fleet", "ships")
    wizard_pages = (
        WizardPage(say("Ships"), ("fleet", "now", "ships")),
        WizardPage(say("Work"), ("parts", "points", "elements")),
    )

    ships: list[ShipId] = field("Ships", "Empty: every damaged ship.", default_factory=list)
    parts: int = field("Spare parts", "Each takes an hour off the longest repair.", default=0, ge=0, le=10_000)
    points: int | None = field(
        "Points, at most",
        "For each ship; engines come first, armour last. Empty: all.",
        default=None,
        ge=1,
        le=MAX_COUNT,
    )
    elements: list[Element] = field("Only these elements", "Each with its armour. Empty: all.", default_factory=list)
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    @field_suggestion("fleet")
    def suggest_damaged_fleet(cls, world: World) -> str | None:
        damaged = (ship.fleet for ship in map(world[Ship].__getitem__, world[Ship].ids) if _is_damaged(ship))
        return next(damaged, None) or cls.suggest_fleet(world)

    @classmethod
    @field_choices("ships")
    def list_own_ships(cls, world: World, fleet: str) -> FieldType:
        return build_own_ships_field(world, world[Fleet][fleet])

    @classmethod
    @field_suggestion("points")
    def suggest_affordable_points(
        cls, world: World, fleet: str, now: bool = False, ships: list[str] | None = None
    ) -> int | None:
        buyer = world[Fleet][fleet]
        if is_deferred(buyer, RepairOrder(), now=now):
            return None
        lost_points = [
            vessel.condition.lost
            for vessel in _list_unrepaired_vessels(world, buyer)
            if not ships or vessel.ship.id in ships
        ]
        affordable = (get_available_gold(world, buyer.side) or 0) // REPAIR_GOLD_PER_POINT
        return max(1, affordable // len(lost_points)) if 0 < affordable < sum(lost_points) else None

    def apply(self, act: Act) -> None:
        fleet = self.require_loyal_fleet(act)
        ships = [ship.id for ship in require_own_ships(act.world, fleet, self.ships)]
        order = RepairOrder(ships=ships, elements=self.elements, points=self.points, parts=self.parts)
        set_order_trigger(act.world, order, self.start, self.contact)
        _submit_dock_order(act, order, project_to_order_start(act.world, fleet, order, now=self.now), now=self.now)


def _is_damaged(ship: Ship) -> bool:
    return any(ship.damage.values()) or any(ship.armour_lost.values())


def _list_unrepaired_vessels(world: World, fleet: Fleet) -> list[Vessel]:
    """Return the damaged ships of `fleet` that have no repair job."""
    damaged = [vessel for vessel in build_squadron(world, fleet).vessels if vessel.condition.lost]
    docked_ship_ids = {job.ship for job in fleet.jobs if isinstance(job, RepairJob)}
    return [vessel for vessel in damaged if vessel.ship.id not in docked_ship_ids]


def _is_leaving_last_city(world: World, fleet: Fleet) -> bool:
    """Return whether `fleet` is in a city and its route ends in a hex without one."""
    end = find_route_end(world, fleet)
    return bool(find_city(world, fleet.at)) and not find_city(world, end)


def _submit_dock_order(act: Act, order: RefuelOrder | RepairOrder, projection: FleetProjection, *, now: bool) -> None:
    """Estimate `order` at the position and time of `projection`, then start it or queue it."""
    world, squadron, fleet = act.world, projection.squadron, projection.squadron.fleet
    city = find_city(world, projection.position)
    if now:
        act.remove_stop(ORDERS_TOPIC, fleet)
    jobs = create_dock_jobs(order, squadron, projection.fuel, city, projection.time)
    if not jobs and is_deferred(fleet, order, now=now):
        add_deferred_quantity_step(act)
        enqueue_order(act, order, projection, "HF-11" if isinstance(order, RepairOrder) else "HF-10", now=now)
        return
    if not jobs:
        raise RuleViolationError(say("{fleet} has no such damage left to repair.", fleet=fleet.name), "HF-11")
    estimate = docks.DockEstimate(
        projection.project_squadron(), projection.position, city, jobs, projection.committed_gold
    )
    docks.add_estimate_steps(act, estimate)
    violations = docks.list_dock_violations(world, estimate)
    act.require_no_violations(violations)
    if is_immediate(fleet, order, now=now):
        docks.start_dock_jobs(act, estimate._replace(squadron=squadron))
        docks.finish_due_jobs(act, build_squadron(world, fleet), world.get_singleton(Clock).now)
        return
    order.forced = bool(violations)
    enqueue_order(act, order, projection, estimate.rule, now=now)


ACTIONS = (RepairShips, RefuelFleet)
