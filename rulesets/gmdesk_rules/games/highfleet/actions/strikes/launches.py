"""Actions that launch missiles and aircraft at a hex or a contact."""

from collections import Counter
from collections.abc import Collection
from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import WizardPage
from gmdesk_rules.engine.actions.hooks import field_choices, field_prefill_veto, field_suggestion, route_origin
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.hexes import Hex, Leg
from gmdesk_rules.engine.state.collection_fields import ListField
from gmdesk_rules.engine.state.kinds import FieldType, FixedField, Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import TextStyle
from gmdesk_rules.engine.views.panes import Shade
from gmdesk_rules.games.highfleet.actions.fields import CountsField, FleetAction, MapLocation, require_hex_on_map
from gmdesk_rules.games.highfleet.actions.order_submission import (
    NOW_FIELD,
    ON_CONTACT_FIELD,
    START_FIELD,
    enqueue_order,
    is_immediate,
    project_to_order_start,
    require_command_link,
    set_order_trigger,
)
from gmdesk_rules.games.highfleet.procedures.launches.launch_plan import LaunchPlan
from gmdesk_rules.games.highfleet.procedures.launches.target_checks import create_missing_contact_violation
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.map_shading import shade_circle
from gmdesk_rules.games.highfleet.queries.projection import find_route_end, project_fleet
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.queries.strikes.targets import find_active_contact
from gmdesk_rules.games.highfleet.rules.order_queues import compute_destination
from gmdesk_rules.games.highfleet.rules.sensors import FLEET_ECHO_TYPES
from gmdesk_rules.games.highfleet.rules.strikes.courses import WORLD_MISSILE_KINDS, StrikePerformance
from gmdesk_rules.games.highfleet.rules.strikes.decks import count_ready_aircraft
from gmdesk_rules.games.highfleet.state.arsenal import Aircraft, Weapon
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.knowledge import Contact
from gmdesk_rules.games.highfleet.state.orders import LaunchAircraftOrder, LaunchMissilesOrder, LaunchOrder, SeekerCone
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.timers import Alarm
from gmdesk_rules.games.highfleet.state.values import ShipId, WeaponId

type LaunchCount = Annotated[int, Field(ge=1, le=100)]
type AircraftCounts = Annotated[dict[str, LaunchCount], CountsField(Aircraft.table)]

_IN_RANGE_SHADE = Shade("·", TextStyle.WARN)
_ROUTE_FIELD = field("Route", "From the fleet to the target: 3 at 4, 1 at 6.", default_factory=list)
_TARGET_HEX_FIELD = field("Or a hex", "The target's hex or city.", default=None)
_TARGET_SHIPS_FIELD = field(
    "Target ships", "Empty: rolled for missiles, and the largest for aircraft.", default_factory=list
)


class LaunchAction(FleetAction):
    preview_pane = "map"

    @classmethod
    def list_available_munitions(cls, world: World, fleet: Fleet) -> Collection[str]:
        """Return the ids of the missiles or aircraft models that `fleet` has ready for this action."""
        raise NotImplementedError

    @classmethod
    @field_suggestion("fleet")
    def suggest_armed_fleet(cls, world: World) -> str | None:
        """A player's fleet comes first, since the master's factions mostly launch in response to an alarm."""
        fleets = sorted(world[Fleet], key=lambda fleet: not is_player(world, fleet.side))
        return next(
            (fleet.id for fleet in fleets if cls.list_available_munitions(world, fleet)), None
        ) or cls.suggest_fleet(world)

    @classmethod
    @route_origin
    def find_launch_hex(cls, world: World, fleet: str, now: bool = False) -> Hex:
        launcher = world[Fleet][fleet]
        return launcher.at if now else find_route_end(world, launcher)

    @classmethod
    @field_suggestion("to")
    def suggest_target_hex(cls, world: World, fleet: str, now: bool = False) -> Hex | None:
        """Suggest the nearest fleet contact or alarm known to the side, unless `fleet` has locked on a contact."""
        if world[Contact].where(locked_by=fleet, lost=None):
            return None
        launcher, origin = world[Fleet][fleet], cls.find_launch_hex(world, fleet, now)
        contacts = world[Contact].where(side=launcher.side, lost=None)
        positions = [contact.at for contact in contacts if contact.echo in FLEET_ECHO_TYPES]
        positions += [alarm.at for alarm in world[Alarm].where(side=launcher.side) if alarm.sighted]
        targets = (position for position in positions if position != origin)
        return min(targets, key=launcher.at.measure_distance, default=None)

    @classmethod
    @field_choices("lock")
    def hide_lock_given_route(cls, world: World, route: list[Leg]) -> FieldType | None:
        return FixedField() if route else None

    @classmethod
    @field_choices("to")
    def hide_hex_given_target(
        cls, world: World, route: list[Leg] | None = None, lock: int | None = None
    ) -> FieldType | None:
        return FixedField() if route or lock else None

    @classmethod
    @field_choices("ships")
    def list_foreign_ships(cls, world: World, fleet: str) -> FieldType:
        side = world[Fleet][fleet].side
        ship_ids = [ship.id for ship in world[Ship] if world[Fleet][ship.fleet].side != side]
        return ListField(Ref(Ship.table, among=ship_ids))

    @classmethod
    @field_prefill_veto("fleet")
    def is_selected_fleet_unarmed(cls, world: World, to: Hex, fleet: str | None = None) -> bool:
        """A fleet under the map's cursor is the launcher if it has something to launch, and otherwise the target."""
        selected = world[Fleet].get(fleet)
        return not (selected and cls.list_available_munitions(world, selected))

    @classmethod
    @field_prefill_veto("to")
    def is_launcher_hex(cls, world: World, to: Hex, fleet: str | None = None) -> bool:
        is_unarmed = cls.is_selected_fleet_unarmed(world, to, fleet)
        launcher = world[Fleet].get(cls.suggest_armed_fleet(world) if is_unarmed else fleet)
        return launcher is not None and to in (launcher.at, find_route_end(world, launcher))

    def shade_range(self, act: Act, performance: StrikePerformance, *, now: bool) -> None:
        act.shade_hexes(
            shade_circle(self.find_launch_hex(act.world, self.fleet, now), performance.reach, _IN_RANGE_SHADE),
            _IN_RANGE_SHADE,
        )

    def resolve_target(
        self, world: World, route: list[Leg], to: Hex | None, lock: int | None, *, now: bool
    ) -> tuple[Hex, int | None]:
        """Return the target hex and the number of the contact to lock on. The default is the fleet's locked contact."""
        side = world[Fleet][self.fleet].side
        locked = world[Contact].where(locked_by=self.fleet, lost=None)
        if not (route or to or lock or locked):
            raise InputError(say("Name one target: a route, a hex, or a contact to lock on."))
        if route or to:
            return to or compute_destination(self.find_launch_hex(world, self.fleet, now), route), None
        if not (contact := find_active_contact(world, side, lock) if lock else locked[0]):
            violation = create_missing_contact_violation(lock or 0)
            raise RuleViolationError(violation.reason, violation.rule)
        return contact.at, contact.number

    def submit_launch(self, act: Act, order: LaunchOrder, *, now: bool) -> None:
        """Validate `order`, then launch it immediately or queue it."""
        fleet = self.require_loyal_fleet(act)
        projection = project_to_order_start(act.world, fleet, order, now=now)
        plan = LaunchPlan(act.world, projection.squadron, order, projection.position, projection.time)
        require_hex_on_map(act.world, order.target)
        violations = validate_launch(act, plan)
        reason = say("{fleet} would be aiming at its own hex, {hex}.", fleet=fleet.name, hex=str(order.target))
        act.require(order.lock or order.target != projection.position, plan.rule, reason)
        if not now:
            require_command_link(act, fleet)
        if is_immediate(fleet, order, now=now):
            plan.launch_strike(SimulationContext(act))
        else:
            order.forced = bool(violations)
            enqueue_order(act, order, projection, plan.rule, now=now)


class LaunchMissiles(LaunchAction):
    """Launch cruise, tactical or ballistic missiles: at once if the fleet has no orders, else after them."""

    verb = "launch"
    title = say("Launch missiles")
    rules = ("HF-38", "HF-39", "HF-22", "HF-40")
    positional = ("fleet", "missile", "count", "route")
    wizard_pages = (
        WizardPage(say("Target"), ("fleet", "missile", "count", "now", "route", "lock", "to")),
        WizardPage(say("Guidance"), ("ships", "course", "cone", "start", "contact")),
    )

    missile: WeaponId = field("Missile")
    count: LaunchCount = field("How many", default=1)
    now: bool = NOW_FIELD
    route: list[Leg] = _ROUTE_FIELD
    lock: int | None = field("Or a contact", "Its number. Fire control must reach it.", default=None, ge=1)
    to: MapLocation | None = _TARGET_HEX_FIELD
    ships: list[ShipId] = _TARGET_SHIPS_FIELD
    course: int | None = field(
        "Course", "Past the hex. An odd hour zigzags. Empty: as it came.", default=None, ge=1, le=12
    )
    cone: SeekerCone | None = field("Seeker looks", "Empty: along its course.", default=None)
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    def list_available_munitions(cls, world: World, fleet: Fleet) -> Collection[str]:
        return list_available_missiles(world, fleet)

    @classmethod
    @field_suggestion("missile")
    def suggest_missile(cls, world: World, fleet: str) -> str | None:
        return next(iter(list_available_missiles(world, world[Fleet][fleet])), None)

    @classmethod
    @field_choices("missile")
    def list_missile_choices(cls, world: World, fleet: str = "") -> FieldType:
        aboard = list_available_missiles(world, world[Fleet][fleet]) if fleet else []
        return Ref(
            Weapon.table, among=aboard or [weapon.id for weapon in world[Weapon] if weapon.kind in WORLD_MISSILE_KINDS]
        )

    def apply(self, act: Act) -> None:
        self.shade_range(act, StrikePerformance.from_missile(act.world[Weapon][self.missile]), now=self.now)
        target, lock = self.resolve_target(act.world, self.route, self.to, self.lock, now=self.now)
        guidance = self.model_dump(include={"ships", "course", "cone"})
        order = LaunchMissilesOrder(target=target, lock=lock, weapon=self.missile, count=self.count, **guidance)
        self.submit_launch(act, set_order_trigger(act.world, order, self.start, self.contact), now=self.now)


class LaunchSortie(LaunchAction):
    """Send aircraft to a hex within their radius. They scout a fleet that is there, attack it if armed, and return."""

    verb = "sortie"
    title = say("Sortie")
    rules = ("HF-43", "HF-44", "HF-45")
    positional = ("fleet", "aircraft")
    wizard_pages = (
        WizardPage(say("Target"), ("fleet", "aircraft", "now", "route", "lock", "to")),
        WizardPage(say("Weapons"), ("arms", "unarmed", "ships", "start", "contact")),
    )

    aircraft: AircraftCounts = field("Aircraft", "Such as La-29: 2, T-7.", min_length=1)
    now: bool = NOW_FIELD
    route: list[Leg] = _ROUTE_FIELD
    lock: int | None = field("Or a contact", "Its number on the side's map.", default=None, ge=1)
    to: MapLocation | None = _TARGET_HEX_FIELD
    arms: list[WeaponId] = field("Weapons", "Empty: all that they can carry.", default_factory=list)
    unarmed: bool = field("Unarmed", "Yes: they only scout.", default=False)
    ships: list[ShipId] = _TARGET_SHIPS_FIELD
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    def list_available_munitions(cls, world: World, fleet: Fleet) -> Collection[str]:
        return count_ready_aircraft_by_model(world, fleet)

    @classmethod
    @field_suggestion("aircraft")
    def suggest_ready_aircraft(cls, world: World, fleet: str) -> dict[str, int] | None:
        return count_ready_aircraft_by_model(world, world[Fleet][fleet]) or None

    @classmethod
    @field_choices("arms")
    def list_carried_weapons(cls, world: World, aircraft: dict[str, int]) -> FieldType:
        weapon_ids = (id for model in aircraft for id in world[Aircraft][model].weapons)
        return ListField(Ref(Weapon.table, among=list(dict.fromkeys(weapon_ids))))

    def apply(self, act: Act) -> None:
        self.shade_range(
            act, StrikePerformance.from_aircraft([act.world[Aircraft][id] for id in self.aircraft]), now=self.now
        )
        target, lock = self.resolve_target(act.world, self.route, self.to, self.lock, now=self.now)
        arms = [] if self.unarmed else self.arms or None
        order = LaunchAircraftOrder(target=target, lock=lock, aircraft=self.aircraft, arms=arms, ships=self.ships)
        self.submit_launch(act, set_order_trigger(act.world, order, self.start, self.contact), now=self.now)


def validate_launch(act: Act, plan: LaunchPlan) -> list[RuleViolation]:
    """Raise an error if `plan` is illegal. Otherwise add its calculation steps and return the forced violations."""
    if obstacle := plan.find_obstacle():
        raise RuleViolationError(obstacle.reason, obstacle.rule)
    plan.add_flight_steps(act)
    violations = plan.list_violations()
    act.require_no_violations(violations)
    return violations


def list_available_missiles(world: World, fleet: Fleet) -> list[str]:
    """Return the ids of the world-map missiles that `fleet` has in stock."""
    vessels = project_fleet(world, fleet, ()).squadron.vessels
    weapon_ids = dict.fromkeys(
        id for vessel in vessels for id in vessel.design.missiles if vessel.get_missile_stock(id).remaining
    )
    return [id for id in weapon_ids if world[Weapon][id].kind in WORLD_MISSILE_KINDS]


def count_ready_aircraft_by_model(world: World, fleet: Fleet) -> dict[str, int]:
    """Return the number of aircraft of `fleet` that are ready to fly, by model id."""
    aboard, now = Counter[str](), world.get_singleton(Clock).now
    for vessel in build_squadron(world, fleet).vessels:
        aboard += Counter({id: count_ready_aircraft(vessel, id, now) for id in vessel.design.aircraft})
    return dict(aboard)


ACTIONS = (LaunchMissiles, LaunchSortie)
