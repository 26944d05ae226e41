"""Actions for assaults, computed fleet battles, salvage and prisoners."""

from itertools import takewhile
from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.actions.fields import FleetAction, require_fleet_on_map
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
from gmdesk_rules.games.highfleet.messages.quantities import describe_hex_count
from gmdesk_rules.games.highfleet.messages.salvage import describe_salvage_options
from gmdesk_rules.games.highfleet.procedures import battles, salvage
from gmdesk_rules.games.highfleet.procedures.battles import BattleOutcome
from gmdesk_rules.games.highfleet.procedures.morale import update_unrest
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.battles import is_city_alerted
from gmdesk_rules.games.highfleet.queries.locations import find_city, format_location, list_fleets_in_hex
from gmdesk_rules.games.highfleet.queries.projection import find_route_end
from gmdesk_rules.games.highfleet.queries.salvage import create_salvage_job, list_wreck_sites
from gmdesk_rules.games.highfleet.queries.sides import list_fleet_audience
from gmdesk_rules.games.highfleet.rules.casualties import PRESSED_CREW_UNRELIABLE_MINUTES
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.salvage import can_salvage, list_remaining_work
from gmdesk_rules.games.highfleet.rules.squadrons import assign_crew
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.jobs import SalvageJob
from gmdesk_rules.games.highfleet.state.orders import AssaultOrder, SalvageOrder
from gmdesk_rules.games.highfleet.state.stop_topics import PRISONERS_TOPIC, SALVAGE_TOPIC
from gmdesk_rules.games.highfleet.state.timers import Timer, TimerKind
from gmdesk_rules.games.highfleet.state.values import CityId, FleetId
from gmdesk_rules.games.highfleet.state.wrecks import SalvageWork, WreckSite

_OUTCOME_FIELD = field(
    "Outcome", "Won or lost: it was played out elsewhere, and `damage` enters its hits.", default=BattleOutcome.COMPUTED
)


class StormCity(FleetAction, Rolling):
    """Assault the city where a fleet's orders leave it: at once if it has none, else as its next step."""

    verb = "storm"
    title = say("Assault a city")
    rules = ("HF-14", "HF-15", "HF-17", "HF-33", "HF-34", "HF-36", "HF-46")
    positional = ("fleet", "city")

    city: CityId | None = field("City", "Empty: the one where its orders end.", default=None)
    outcome: BattleOutcome = _OUTCOME_FIELD
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    def apply(self, act: Act) -> None:
        world, fleet = act.world, self.require_loyal_fleet(act)
        order = set_order_trigger(world, AssaultOrder(), self.start, self.contact)
        projection = project_to_order_start(world, fleet, order)
        city = world[City].get(self.city) or find_city(world, projection.position)
        if city and city.at != projection.position:
            reason = say(
                "The orders of {fleet} end at {place}, not at {city}.",
                fleet=fleet.name,
                place=format_location(world, projection.position),
                city=city.name,
            )
            raise RuleViolationError(reason, "HF-14")
        if obstacle := battles.find_assault_obstacle(fleet, city, projection.position):
            raise RuleViolationError(obstacle.reason, obstacle.rule)
        if city and is_immediate(fleet, order):
            battles.resolve_assault(SimulationContext(act), fleet, city, self.outcome)
        elif self.outcome is not BattleOutcome.COMPUTED:
            raise InputError(say("An outcome can be entered only for a fleet that is there, with no orders left."))
        elif city:
            act.add_step(say("Assault at"), describe_time(projection.time))
            battles.compute_battle_damage(act, projection.squadron, city.garrison, alerted=is_city_alerted(world, city))
            require_command_link(act, fleet)
            enqueue_order(act, order, projection, "HF-14")


class EngageFleet(FleetAction, Rolling):
    """Settle a battle between fleets. If the first wins, the other is destroyed; if not, it retreats unhurt."""

    verb = "engage"
    title = say("Battle")
    rules = ("HF-14", "HF-15", "HF-33", "HF-34", "HF-36", "HF-46")
    positional = ("fleet", "enemy", "outcome")

    enemy: FleetId = field("Against")
    outcome: BattleOutcome = _OUTCOME_FIELD

    @classmethod
    @field_suggestion("enemy")
    def suggest_enemy(cls, world: World, fleet: str) -> str | None:
        attacker = world[Fleet][fleet]
        return next((other.id for other in list_fleets_in_hex(world, attacker.at) if other.side != attacker.side), None)

    def apply(self, act: Act) -> None:
        fleet, opponent = self.require_formed_fleet(act), require_fleet_on_map(act.world[Fleet][self.enemy])
        if fleet.side == opponent.side and not opponent.mutinous:
            raise RuleViolationError(
                say("{one} and {other} are on one side.", one=fleet.name, other=opponent.name), "HF-14"
            )
        distance = fleet.at.measure_distance(opponent.at)
        has_swapped_hexes = (
            distance == 1
            and opponent.at.compute_bearing(fleet.at) == fleet.heading_hour
            and fleet.at.compute_bearing(opponent.at) == opponent.heading_hour
        )
        reason = say(
            "{one} and {other} are {hexes} apart.",
            one=fleet.name,
            other=opponent.name,
            hexes=describe_hex_count(distance),
        )
        act.require(not distance or has_swapped_hexes, "HF-14", reason)
        battles.resolve_fleet_battle(SimulationContext(act), fleet, opponent, self.outcome)


class SalvageWrecks(FleetAction):
    """Order work on the wrecks of a battle, one kind after another. It must end within 12 hours of the battle."""

    verb = "salvage"
    title = say("Salvage")
    rules = ("HF-36", "HF-37", "HF-34")
    positional = ("fleet", "work")

    work: list[SalvageWork] = field("Work", "Empty: all that there is time for.", default_factory=list)
    now: bool = NOW_FIELD
    site: Annotated[str, Ref(WreckSite.table)] | None = field(
        "Wrecks", "Their number. Empty: all in the hex.", default=None
    )

    def apply(self, act: Act) -> None:
        fleet = self.require_loyal_fleet(act)
        # Even with `now`, queued salvage goes first: its wrecks are older and expire sooner.
        earlier_orders = list(takewhile(lambda order: not self.now or isinstance(order, SalvageOrder), fleet.orders))
        fleet.orders, later_orders = earlier_orders, fleet.orders[len(earlier_orders) :]
        steps = (*fleet.orders, *later_orders, *fleet.jobs)
        ordered = {(step.site, step.work) for step in steps if isinstance(step, SalvageOrder | SalvageJob)}
        tasks = [(site, work) for site, work in self._list_tasks(act.world, fleet) if (site.id, work) not in ordered]
        if not tasks:
            raise RuleViolationError(say("{fleet} has those orders already.", fleet=fleet.name), "HF-36")
        errors = [error for site, work in tasks if (error := self._enqueue_work(act, fleet, site, work))]
        if len(errors) == len(tasks):
            raise RuleViolationError(errors[0].reason, errors[0].rule)
        fleet.orders += later_orders
        act.remove_stop(SALVAGE_TOPIC, fleet)

    def _list_tasks(self, world: World, fleet: Fleet) -> list[tuple[WreckSite, SalvageWork]]:
        """Return the requested tasks. A site won by another side counts only if no other site offers that work."""
        position = find_route_end(world, fleet)
        sites = [site for site in list_wreck_sites(world, position) if self.site in (None, site.id)]
        if not sites:
            raise RuleViolationError(
                say("There are no wrecks to salvage at {place}.", place=format_location(world, position)), "HF-36"
            )
        for work in self.work:
            if obstacle := salvage.find_salvage_obstacle(
                next((site for site in sites if work in list_remaining_work(site)), None), work
            ):
                raise RuleViolationError(obstacle.reason, obstacle.rule)
        tasks = [
            (site, work)
            for site in sites
            for work in dict.fromkeys(self.work or SalvageWork)
            if work in list_remaining_work(site)
        ]
        permitted_work = {work for site, work in tasks if can_salvage(site, fleet.side, work)}
        return [
            (site, work) for site, work in tasks if work not in permitted_work or can_salvage(site, fleet.side, work)
        ]

    def _enqueue_work(self, act: Act, fleet: Fleet, site: WreckSite, work: SalvageWork) -> RuleViolation | None:
        """Queue `work` at `site`. If it was not requested by name and breaks a rule, skip it and return the error."""
        world, order = act.world, SalvageOrder(work=work, site=site.id)
        projection, offer = (
            project_to_order_start(world, fleet, order),
            describe_salvage_options(world, site, fleet.side)[work],
        )
        job = create_salvage_job(world, site, work, projection.time)
        violations = salvage.list_salvage_violations(world, fleet, job)
        if not self.work and (
            reason := next(iter(violations), None) or salvage.find_capacity_violation(world, projection, work)
        ):
            act.event(say("Left out: {work}. {reason}", work=offer, reason=reason.reason), "HF-36")
            return reason
        act.add_step(say("Done by"), describe_time(job.ends), offer, "HF-36")
        act.require_no_violations(violations)
        order.forced = bool(violations)
        fleet.orders.append(order)
        act.event(say("New order for {fleet}: {order}.", fleet=fleet.name, order=offer), "HF-36")
        return None


class PrisonerTreatment(Choice):
    RELEASE = "release"
    PRESS = "press"
    KILL = "kill"


class JudgePrisoners(FleetAction):
    """Release, press or kill the prisoners who refuse to serve. Pressed crew are unreliable for 240 hours."""

    verb = "prisoners"
    title = say("Prisoners")
    rules = ("HF-37",)
    positional = ("fleet", "fate")

    fate: PrisonerTreatment = field("Fate", default=PrisonerTreatment.RELEASE)

    def apply(self, act: Act) -> None:
        fleet = self.require_formed_fleet(act)
        prisoner_count, fleet.prisoners = fleet.prisoners, 0
        if not prisoner_count:
            raise RuleViolationError(say("{fleet} holds no prisoners.", fleet=fleet.name), "HF-37")
        act.remove_stop(PRISONERS_TOPIC, fleet)
        if self.fate is PrisonerTreatment.PRESS:
            self._press_prisoners(SimulationContext(act), fleet, prisoner_count)
        elif self.fate is PrisonerTreatment.KILL:
            act.event(
                say("{fleet} kills its prisoners: {heads}.", fleet=fleet.name, heads=prisoner_count),
                "HF-37",
                audience=list_fleet_audience(act.world, fleet),
            )
        else:
            act.event(
                say("{fleet} releases its prisoners: {heads}.", fleet=fleet.name, heads=prisoner_count),
                "HF-37",
                audience=list_fleet_audience(act.world, fleet),
            )

    def _press_prisoners(self, simulation: SimulationContext, fleet: Fleet, prisoner_count: int) -> None:
        pressed_count, due = (
            assign_crew(simulation.get_squadron(fleet), prisoner_count),
            simulation.clock.now + PRESSED_CREW_UNRELIABLE_MINUTES,
        )
        fleet.pressed += pressed_count
        if pressed_count:
            id = f"pressed-{simulation.allocate_number('pressed')}"
            simulation.schedule_timer(
                Timer(id=id, kind=TimerKind.PRESSED, about=fleet.address, side=fleet.side, due=due, heads=pressed_count)
            )
        text = say(
            "{fleet} presses {pressed}, unreliable until {time}. Released for want of berths: {rest}.",
            fleet=fleet.name,
            pressed=pressed_count,
            time=describe_time(due),
            rest=prisoner_count - pressed_count,
        )
        simulation.act.event(text, "HF-37", audience=list_fleet_audience(simulation.world, fleet))
        update_unrest(simulation.act, simulation.get_squadron(fleet))


ACTIONS = (StormCity, EngageFleet, SalvageWrecks, JudgePrisoners)
