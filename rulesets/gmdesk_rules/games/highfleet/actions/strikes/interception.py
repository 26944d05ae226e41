"""The action that intercepts a strike with missiles or aircraft."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.state.kinds import FieldType, Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.fields import FleetAction
from gmdesk_rules.games.highfleet.actions.strikes.launches import (
    AircraftCounts,
    LaunchCount,
    count_ready_aircraft_by_model,
    list_available_missiles,
    validate_launch,
)
from gmdesk_rules.games.highfleet.procedures.launches.proposals import plan_immediate_launch, propose_interceptions
from gmdesk_rules.games.highfleet.procedures.launches.target_checks import create_missing_contact_violation
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.procedures.strikes import flight
from gmdesk_rules.games.highfleet.procedures.strikes.stops import build_warning_topic
from gmdesk_rules.games.highfleet.queries.strikes.targets import find_active_contact, find_target
from gmdesk_rules.games.highfleet.rules.sensors import FLEET_ECHO_TYPES
from gmdesk_rules.games.highfleet.state.arsenal import Weapon, WeaponKind
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import Contact
from gmdesk_rules.games.highfleet.state.orders import LaunchAircraftOrder, LaunchMissilesOrder, LaunchOrder
from gmdesk_rules.games.highfleet.state.strikes import Strike
from gmdesk_rules.games.highfleet.state.values import WeaponId


class SendInterceptors(FleetAction, Rolling):
    """Send tactical missiles after missiles, or aircraft with air-to-air missiles after missiles or aircraft."""

    verb = "intercept"
    title = say("Intercept")
    rules = ("HF-42", "HF-22")
    positional = ("fleet", "number")

    number: int = field("Contact", "Its number on the side's map.", ge=1)
    missile: WeaponId | None = field(
        "Missile", "With neither missile nor aircraft: the first that will do.", default=None
    )
    count: LaunchCount = field("How many", "Of that missile.", default=1)
    aircraft: AircraftCounts = field("Or aircraft", "Such as T-7: 2.", default_factory=dict)

    @classmethod
    @field_suggestion("fleet")
    def suggest_threatened_fleet(cls, world: World) -> str | None:
        armed = (
            fleet
            for fleet in world[Fleet]
            if list_available_missiles(world, fleet) or count_ready_aircraft_by_model(world, fleet)
        )
        return next(
            (fleet.id for fleet in armed if _find_nearest_strike_contact(world, fleet)), None
        ) or cls.suggest_fleet(world)

    @classmethod
    @field_suggestion("number")
    def suggest_nearest_strike(cls, world: World, fleet: str) -> int | None:
        return _find_nearest_strike_contact(world, world[Fleet][fleet])

    @classmethod
    @field_choices("missile")
    def list_tactical_missiles(cls, world: World) -> FieldType:
        return Ref(Weapon.table, among=[weapon.id for weapon in world[Weapon].where(kind=WeaponKind.TACTICAL_MISSILE)])

    def apply(self, act: Act) -> None:
        simulation, fleet = SimulationContext(act), self.require_formed_fleet(act)
        plan = plan_immediate_launch(
            simulation, simulation.get_squadron(fleet), self._build_launch_order(simulation, fleet)
        )
        validate_launch(act, plan)
        act.remove_stop(build_warning_topic(self.number), fleet)
        flight.update_strike(simulation, plan.launch_strike(simulation))

    def _build_launch_order(self, simulation: SimulationContext, fleet: Fleet) -> LaunchOrder:
        if not (contact := find_active_contact(simulation.world, fleet.side, self.number)):
            violation = create_missing_contact_violation(self.number)
            raise RuleViolationError(violation.reason, violation.rule)
        if not isinstance(target_strike := find_target(simulation.world, contact.source), Strike):
            raise RuleViolationError(
                say("Contact #{number} is neither missiles nor aircraft.", number=self.number), "HF-42"
            )
        if self.missile and self.aircraft:
            raise InputError(say("Send either missiles or aircraft."))
        if self.missile:
            return LaunchMissilesOrder(target=contact.at, lock=contact.number, weapon=self.missile, count=self.count)
        if self.aircraft:
            return LaunchAircraftOrder(target=contact.at, lock=contact.number, aircraft=self.aircraft)
        for order in propose_interceptions(simulation, simulation.get_squadron(fleet), contact, target_strike):
            return order
        raise RuleViolationError(say("{fleet} has nothing that can intercept it there.", fleet=fleet.name), "HF-42")


def _find_nearest_strike_contact(world: World, fleet: Fleet) -> int | None:
    """Return the number of the side's active strike contact that is nearest to `fleet`."""
    contacts = [
        contact for contact in world[Contact].where(side=fleet.side, lost=None) if contact.echo not in FLEET_ECHO_TYPES
    ]
    return min(contacts, key=lambda contact: contact.at.measure_distance(fleet.at)).number if contacts else None


ACTIONS = (SendInterceptors,)
