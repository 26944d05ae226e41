"""Revolts, from unrest or provoked by the master (HP-02)."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, create_answer
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.actions.armies import InvadePlanet
from gmdesk_rules.games.hapesire.procedures.forces import require_nonzero_count
from gmdesk_rules.games.hapesire.procedures.population import require_population
from gmdesk_rules.games.hapesire.procedures.records import log_engagement
from gmdesk_rules.games.hapesire.queries import naming
from gmdesk_rules.games.hapesire.queries.armies import list_observers
from gmdesk_rules.games.hapesire.rules import slots
from gmdesk_rules.games.hapesire.state.calendar import SpaceCalendar
from gmdesk_rules.games.hapesire.state.catalogue import TroopType
from gmdesk_rules.games.hapesire.state.forces import Army, ArmyPosture
from gmdesk_rules.games.hapesire.state.planets import Planet
from gmdesk_rules.games.hapesire.state.values import CountsByTroopType, PlanetId


def roll_revolts(act: Act) -> None:
    """Roll d100 against the unrest of each owned, populated planet, and start the resulting revolts."""
    for planet in act.world[Planet]:
        if planet.owner and planet.unrest and planet.population:
            act.add_step(say("Unrest"), f"{planet.unrest}%", planet.name)
            if act.roll("1d100", planet.id, "HP-02").total <= planet.unrest:
                start_revolt(act, add_plotting_rebels(act.world, planet, planet.rebels, 0))
            else:
                act.event(say("{planet} stays calm.", planet=planet.name), "HP-02")


def add_plotting_rebels(world: World, planet: Planet, units: dict[str, int], delay_slots: int) -> Army:
    """Add a secret army that revolts in `delay_slots`.

    It is numbered only then, so that its name reveals no other plot.
    """
    name = naming.truncate_name(say("Rebels of {planet}", planet=planet.name))
    return world[Army].add(Army(name=name, at=planet.id, units=units, posture=ArmyPosture.PLOTTING, wait=delay_slots))


def start_revolt(act: Act, rebels: Army) -> None:
    """Make `rebels` ready, and create the stop that asks whether they attack."""
    planet = act.world[Planet][rebels.at]
    if rebels.empire is None:
        rebels.name = naming.generate_army_name(act.world, None, rebels.name)
    rebels.posture = ArmyPosture.READY
    text = say(
        "Revolt on {planet}: {units}.",
        planet=planet.name,
        units=messages.format_counts(act.world, TroopType, rebels.units),
    )
    log_engagement(act, list_observers(act.world, planet), text, "HP-02", Severity.ALERT)
    answers = [
        create_answer("fight", say("The rebels attack now"), InvadePlanet(army=rebels.id)),
        create_answer("wait", say("The rebels bide their time")),
    ]
    act.create_stop(
        "revolt", rebels, say("Do the rebels on {planet} attack?", planet=planet.name), answers, rule="HP-02"
    )


class ProvokeRevolt(Action):
    """Start a revolt in answer to what a player did. It breaks out at the next slot 3, and is secret until then."""

    verb = "provoke"
    title = say("Provoke a revolt")
    rules = ("HP-02",)
    positional = ("planet", "units")

    planet: PlanetId = field("Planet")
    units: CountsByTroopType = field("Rebels", min_length=1)

    @classmethod
    @field_suggestion("units")
    def suggest_rebels(cls, world: World, planet: str) -> dict[str, int] | None:
        return world[Planet][planet].rebels or None

    def apply(self, act: Act) -> None:
        world = act.world
        planet = world[Planet][self.planet]
        if planet.owner is None:
            raise RuleViolationError(say("{planet} belongs to no empire.", planet=planet.name), "HP-02")
        require_nonzero_count(self.units)
        require_population(act, planet, "HP-02")
        # A forced revolt at population 0 starts immediately, because a pending one would be cancelled.
        delay = slots.compute_revolt_delay(world.get_singleton(SpaceCalendar).slot) if planet.population else 0
        rebels = add_plotting_rebels(world, planet, self.units, delay)
        if rebels.wait:
            text = say(
                "Rebels on {planet}: {posture}.", planet=planet.name, posture=messages.format_posture(world, rebels)
            )
            act.event(text, "HP-02")
        else:
            start_revolt(act, rebels)
