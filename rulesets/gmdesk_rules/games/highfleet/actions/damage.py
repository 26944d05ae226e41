"""Actions for damage, morale changes and mutiny."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.core import Side, SideId
from gmdesk_rules.engine.state.kinds import ChoiceField, FieldType
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_signed, say
from gmdesk_rules.games.highfleet.actions.fields import FleetAction
from gmdesk_rules.games.highfleet.procedures import alarms
from gmdesk_rules.games.highfleet.procedures.casualties import (
    destroy_ship,
    kill_crew,
    report_if_fleet_destroyed,
    roll_casualties,
)
from gmdesk_rules.games.highfleet.procedures.morale import change_morale, check_mutiny
from gmdesk_rules.games.highfleet.procedures.order_queues import drop_orders, report_dropped_orders
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.sides import find_commander, find_flagship_fleet, list_fleet_audience
from gmdesk_rules.games.highfleet.queries.squadrons import build_vessel
from gmdesk_rules.games.highfleet.rules.elements import DamageSplit, Vessel
from gmdesk_rules.games.highfleet.rules.morale import MORALE_CHANGE_PER_BATTLE
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.fleets import MAX_MORALE, Fleet, Ship
from gmdesk_rules.games.highfleet.state.stop_topics import MUTINY_TOPIC, ORDERS_TOPIC
from gmdesk_rules.games.highfleet.state.values import MAX_COUNT, Count, ShipId


class DealDamage(Rolling):
    """Deal damage to an open element of a ship. The element's armour absorbs it first; a hit on the hull kills crew."""

    verb = "damage"
    title = say("Damage")
    rules = ("HF-26", "HF-06", "HF-33", "HF-34")
    positional = ("ship", "points", "element")

    ship: ShipId = field("Ship")
    points: int = field("Points", ge=1, le=MAX_COUNT)
    element: Element = field("Element", default=Element.HULL)
    killed: Count | None = field("Crew killed", "Empty: rolled, if the hull itself is hit.", default=None)
    strike: bool = field("From a strike", "Yes: at most half the crew of a destroyed ship survive.", default=False)

    @classmethod
    @field_choices("element")
    def list_ship_elements(cls, world: World, ship: str) -> FieldType:
        elements = build_vessel(world, world[Ship][ship]).elements
        return ChoiceField({element.value: element.label for element in elements}, say("element of this ship"))

    def apply(self, act: Act) -> None:
        vessel = build_vessel(act.world, act.world[Ship][self.ship])
        ship, fleet = vessel.ship, act.world[Fleet][vessel.ship.fleet]
        protected_elements = [element for element in vessel.elements if not vessel.is_exposed(element)]
        reason = say(
            "Not yet open to hits: {element}. Hull armour is {armour}, hull {hull}.",
            element=self.element,
            armour=str(vessel.get_armour(Element.HULL)),
            hull=str(vessel.get_durability(Element.HULL)),
        )
        damage_split = self._apply_damage(act, vessel)
        act.require(self.element not in protected_elements, "HF-26", reason)
        if exposed_elements := [
            element for element in protected_elements if vessel.is_exposed(element) and not vessel.is_destroyed
        ]:
            act.add_step(say("Now open"), exposed_elements)
        simulation = SimulationContext(act)
        if self.killed is not None:
            kill_crew(act, vessel, self.killed)
        elif self.element is Element.HULL and not (self.strike and vessel.is_destroyed):
            roll_casualties(simulation, vessel, damage_split.durability)
        if vessel.is_destroyed:
            text = say("{ship} is destroyed by a hit on its {element}.", ship=ship.name, element=self.element)
            destroy_ship(simulation, vessel, computed=self.strike)
        else:
            text = say(
                "{ship} takes {points} damage: {element}.", ship=ship.name, points=self.points, element=self.element
            )
        act.event(text, "HF-26", Severity.BAD, audience=list_fleet_audience(act.world, fleet))
        report_if_fleet_destroyed(act, fleet)
        if self.strike:
            alarms.raise_alarm_after_strike(simulation, fleet)

    def _apply_damage(self, act: Act, vessel: Vessel) -> DamageSplit:
        element = self.element
        damage_split = vessel.apply_damage(element, self.points)
        for label, points, stock in (
            (say("Armour"), damage_split.armour, vessel.get_armour(element)),
            (say("Durability"), damage_split.durability, vessel.get_durability(element)),
        ):
            if points:
                act.add_step(label, str(stock), say("{left} − {points}", left=stock.remaining + points, points=points))
        if element is Element.GUNS:
            act.add_step(say("Working guns"), str(vessel.guns))
        if element is Element.ENGINES:
            working = say("{speed} × {left}", speed=vessel.design.speed, left=str(vessel.get_durability(element)))
            act.add_step(say("Speed"), say("{speed} km/h", speed=int(vessel.speed)), working, "HF-06")
        return damage_split


class ChangeMorale(FleetAction):
    """Change a fleet's morale. Left as it is, this is the point lost on entering a battle. At 0 the fleet mutinies."""

    verb = "morale"
    title = say("Morale")
    rules = ("HF-46",)
    positional = ("fleet", "change")

    change: int = field(
        "Change", "Entering a battle is -1.", default=MORALE_CHANGE_PER_BATTLE, ge=-MAX_MORALE, le=MAX_MORALE
    )

    def apply(self, act: Act) -> None:
        fleet = self.require_formed_fleet(act)
        morale_before = fleet.morale
        change_morale(act, fleet, self.change, "HF-46")
        text = say(
            "{fleet}: morale {change}, now {morale}.",
            fleet=fleet.name,
            change=format_signed(fleet.morale - morale_before),
            morale=fleet.morale,
        )
        act.event(text, "HF-46", audience=list_fleet_audience(act.world, fleet))
        check_mutiny(act, fleet)


class QuellMutiny(FleetAction):
    """End a mutiny: the fleet obeys its side again, with morale 1."""

    verb = "quell"
    title = say("Quell a mutiny")
    rules = ("HF-46",)
    positional = ("fleet",)

    def apply(self, act: Act) -> None:
        fleet = act.world[Fleet][self.fleet]
        if not fleet.mutinous:
            raise RuleViolationError(say("{fleet} is not in mutiny.", fleet=fleet.name), "HF-46")
        fleet.mutinous, fleet.morale = False, max(1, fleet.morale)
        act.remove_stop(MUTINY_TOPIC, fleet)
        act.event(
            say("The mutiny in {fleet} is put down.", fleet=fleet.name),
            "HF-46",
            Severity.GOOD,
            audience=list_fleet_audience(act.world, fleet),
        )


class DefectFleet(FleetAction):
    """Hand a fleet that has mutinied to another side."""

    verb = "defect"
    title = say("Defect")
    rules = ("HF-46",)
    positional = ("fleet", "side")

    side: SideId = field("To the side")

    @classmethod
    @field_suggestion("side")
    def suggest_faction(cls, world: World, fleet: str) -> str | None:
        return next((side.id for side in world[Side].where(player=False)), None)

    def apply(self, act: Act) -> None:
        world, fleet = act.world, act.world[Fleet][self.fleet]
        if fleet.side == self.side:
            raise RuleViolationError(say("{fleet} is on that side already.", fleet=fleet.name))
        act.require(fleet.mutinous, "HF-46", say("{fleet} is not in mutiny.", fleet=fleet.name))
        commander = find_commander(world, fleet.side)
        if commander and find_flagship_fleet(world, fleet.side) is fleet:
            commander.flagship = None
        if not fleet.mutinous:
            act.event(
                say("{fleet} leaves its side.", fleet=fleet.name), "HF-46", audience=list_fleet_audience(world, fleet)
            )
        # The former side's orders would spend the new side's gold, and appear in its post.
        report_dropped_orders(act, fleet)
        drop_orders(act, fleet)
        act.remove_stop(ORDERS_TOPIC, fleet)
        fleet.side, fleet.mutinous, fleet.morale = self.side, False, MAX_MORALE
        act.remove_stop(MUTINY_TOPIC, fleet)
        text = say("{fleet} goes over to {side}.", fleet=fleet.name, side=world[Side].get_name(self.side))
        act.event(text, "HF-46", audience=list_fleet_audience(world, fleet))


ACTIONS = (DealDamage, ChangeMorale, QuellMutiny, DefectFleet)
