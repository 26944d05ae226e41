"""Actions that recall aircraft and replace expended missiles and lost aircraft."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.city_action import CityAction
from gmdesk_rules.games.highfleet.actions.order_submission import ON_CONTACT_FIELD, START_FIELD
from gmdesk_rules.games.highfleet.actions.strikes.attacks import StrikeId
from gmdesk_rules.games.highfleet.messages.strikes import describe_composition
from gmdesk_rules.games.highfleet.procedures.launches.target_checks import create_out_of_range_violation
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.procedures.strikes import attacks
from gmdesk_rules.games.highfleet.procedures.strikes.shots import remove_strike
from gmdesk_rules.games.highfleet.queries.strikes.targets import list_strike_audience
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.orders import RearmOrder
from gmdesk_rules.games.highfleet.state.strikes import Strike, StrikeStage
from gmdesk_rules.games.highfleet.state.values import CityId, WeaponId


class RecallAircraft(Action):
    """Turn aircraft back, to their carrier or to a city of their side. Forced, it destroys missiles in flight."""

    verb = "recall"
    title = say("Recall aircraft")
    rules = ("HF-43",)
    positional = ("strike", "city")

    strike: StrikeId = field("Strike")
    city: CityId | None = field("To the city", "Empty: to their carrier.", default=None)

    @classmethod
    @field_suggestion("strike")
    def suggest_air_group(cls, world: World) -> str | None:
        return next((strike.id for strike in world[Strike].where(weapon=None)), None)

    def apply(self, act: Act) -> None:
        simulation, strike, city = (
            SimulationContext(act),
            act.world[Strike][self.strike],
            act.world[City].get(self.city),
        )
        if strike.stage in (StrikeStage.ATTACKING, StrikeStage.PARKED):
            raise RuleViolationError(
                say("{name} is not in flight: {stage}.", name=strike.name, stage=strike.stage), "HF-43"
            )
        if strike.weapon:
            act.require(False, "HF-38", say("Missiles cannot be called back."))
            simulation.act.event(
                say("{name} is destroyed in flight.", name=strike.name),
                "HF-38",
                audience=list_strike_audience(simulation.world, strike),
            )
            remove_strike(simulation, strike)
            return
        if city and city.owner != strike.side:
            raise RuleViolationError(say("{city} is not held by their side.", city=city.name), "HF-43")
        if city and (distance := strike.at.measure_distance(city.at)) > (
            remaining_range := strike.endurance - strike.flown
        ):
            act.require_no_violations([create_out_of_range_violation(distance, remaining_range, "HF-43")])
        strike.haven = self.city
        attacks.start_return_flight(simulation, strike)
        simulation.act.event(
            say("{name} turns for home: {load}.", name=strike.name, load=describe_composition(act.world, strike)),
            "HF-43",
            audience=list_strike_audience(simulation.world, strike),
        )


class RearmFleet(CityAction):
    """Buy a fleet the missiles that it has fired and the aircraft that it has lost, at the catalogue's prices."""

    verb = "rearm"
    title = say("Rearm")
    rules = ("HF-38", "HF-43")
    positional = ("fleet", "weapons")

    weapons: list[WeaponId] = field(
        "Only these missiles", "Empty: all missiles, and aircraft too.", default_factory=list
    )
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    def apply(self, act: Act) -> None:
        self.submit_order(act, RearmOrder(weapons=self.weapons), self.start, self.contact)


ACTIONS = (RecallAircraft, RearmFleet)
