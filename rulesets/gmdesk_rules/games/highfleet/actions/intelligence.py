"""Actions that lock on contacts and disclose cities to a side."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.core import Side, SideId
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.fields import FleetAction
from gmdesk_rules.games.highfleet.messages.knowledge import describe_sensor_radii
from gmdesk_rules.games.highfleet.messages.quantities import describe_hex_count
from gmdesk_rules.games.highfleet.procedures.launches.target_checks import (
    create_missing_contact_violation,
    list_lock_violations,
)
from gmdesk_rules.games.highfleet.queries.knowledge import create_known_city
from gmdesk_rules.games.highfleet.queries.sensors import compute_sensor_radii
from gmdesk_rules.games.highfleet.queries.sides import list_fleet_audience
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.queries.strikes.targets import find_active_contact
from gmdesk_rules.games.highfleet.rules.strikes.courses import WORLD_MISSILE_KINDS
from gmdesk_rules.games.highfleet.state.arsenal import Weapon
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import Contact, KnownCity
from gmdesk_rules.games.highfleet.state.values import CityId, WeaponId


class LockOnContact(FleetAction):
    """Lock a fleet's fire control on a contact, so that a missile needs no hex. It holds while the contact does."""

    verb = "lock"
    title = say("Lock on")
    rules = ("HF-22", "HF-19")
    positional = ("fleet", "number", "weapon")

    number: int = field("Contact", "Its number on the side's map.", ge=1)
    weapon: WeaponId | None = field("Missile", "Empty: fire control's own radius counts.", default=None)

    @classmethod
    @field_suggestion("number")
    def suggest_nearest_contact(cls, world: World, fleet: str) -> int | None:
        observer = world[Fleet][fleet]
        contacts = world[Contact].where(side=observer.side, lost=None)
        return min(contacts, key=lambda contact: contact.at.measure_distance(observer.at)).number if contacts else None

    def apply(self, act: Act) -> None:
        world, fleet = act.world, self.require_formed_fleet(act)
        if not (contact := find_active_contact(world, fleet.side, self.number)):
            violation = create_missing_contact_violation(self.number)
            raise RuleViolationError(violation.reason, violation.rule)
        weapon, radii = (
            world[Weapon].get(self.weapon),
            compute_sensor_radii(world, build_squadron(world, fleet).vessels),
        )
        if weapon and weapon.kind not in WORLD_MISSILE_KINDS:
            raise RuleViolationError(say("That weapon does not fly on the world map."), "HF-22")
        act.add_step(say("Distance"), describe_hex_count(fleet.at.measure_distance(contact.at)))
        act.add_step(say("Sensors"), describe_sensor_radii(radii), rule="HF-19")
        act.require_no_violations(
            list_lock_violations(world, radii, fleet.at, contact, weapon.kind if weapon else None)
        )
        for other in world[Contact].where(locked_by=fleet.id):
            other.locked_by = None
        contact.locked_by = fleet.id
        act.event(
            say("{fleet} locks on contact #{number}.", fleet=fleet.name, number=contact.number),
            "HF-22",
            audience=list_fleet_audience(world, fleet),
        )


class DiscloseCities(Action):
    """Put cities on a side's map, with their names, types and present owners."""

    verb = "disclose"
    title = say("Disclose cities")
    rules = ("HF-09", "HF-20")
    positional = ("side", "cities")

    side: SideId = field("Side")
    cities: list[CityId] = field("Cities", "Empty: all of them.", default_factory=list)

    def apply(self, act: Act) -> None:
        world = act.world
        cities = [world[City][id] for id in dict.fromkeys(self.cities or world[City].ids)]
        for city in cities:
            world[KnownCity].add(create_known_city(world, self.side, city))
        names = sorted(city.name for city in cities) or say("nothing")
        learned = names if self.cities else say("all the cities")
        act.event(say("{side} learns of {cities}.", side=world[Side].get_name(self.side), cities=learned), "HF-09")
        act.tell([self.side], say("New on the map: {cities}.", cities=names), "HF-09")


ACTIONS = (LockOnContact, DiscloseCities)
