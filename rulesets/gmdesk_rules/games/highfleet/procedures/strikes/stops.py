"""The stops at which a defender decides how to react to a strike (HF-41, HF-42)."""

from gmdesk_rules.engine.state.core import Answer
from gmdesk_rules.engine.state.models import Row
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.messages.knowledge import describe_contact
from gmdesk_rules.games.highfleet.messages.orders import describe_order
from gmdesk_rules.games.highfleet.messages.strikes import describe_composition, describe_strike_for_target
from gmdesk_rules.games.highfleet.procedures.launches.proposals import propose_interceptions
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.queries.stops import should_stop_clock
from gmdesk_rules.games.highfleet.queries.strikes.defence import list_defending_vessels
from gmdesk_rules.games.highfleet.queries.strikes.targets import find_target
from gmdesk_rules.games.highfleet.state.arsenal import RadarMode
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import Contact
from gmdesk_rules.games.highfleet.state.orders import LaunchMissilesOrder
from gmdesk_rules.games.highfleet.state.stop_topics import STRIKE_TOPIC
from gmdesk_rules.games.highfleet.state.strikes import Strike, StrikeStage


def build_warning_topic(contact_number: int) -> str:
    return f"{STRIKE_TOPIC} {contact_number}"


def warn_of_strike(simulation: SimulationContext, fleet: Fleet, contact: Contact) -> bool:
    """Create a stop if `contact` is a strike to which `fleet` can react. Return whether one was created."""
    world, strike = simulation.world, find_target(simulation.world, contact.source)
    if not isinstance(strike, Strike) or not should_stop_clock(world, STRIKE_TOPIC):
        return False
    if strike.at == fleet.at and (strike.stage is not StrikeStage.OUTBOUND or strike.target == fleet.at):
        return False  # Its attack creates its own stop.
    options, is_player_fleet = _build_interception_answers(simulation, fleet, strike), is_player(world, fleet.side)
    if not options and not (
        is_player_fleet and list_defending_vessels(world, simulation.get_squadron(fleet).vessels, strike)
    ):
        return False
    text = say("{fleet} has a new contact: {contacts}.", fleet=fleet.name, contacts=describe_contact(contact))
    simulation.act.tell([fleet.side] if is_player_fleet else [], text, "HF-41")
    simulation.act.add_step(say("In truth"), strike.name, describe_composition(world, strike))
    answers = [*options, Answer(key="on", label=say("Carry on"))]
    if fleet.radar is not RadarMode.OFF:
        values: Row = {"fleet": fleet.id, "mode": RadarMode.OFF.value, "now": True}
        answers.append(Answer(key="dark", label=say("Radar off, and carry on"), verb="radar", values=values))
    asked = say("{contact} What does it do?", contact=text)
    simulation.act.create_stop(
        build_warning_topic(contact.number), fleet, text, answers, side=fleet.side, asked=asked, rule="HF-41"
    )
    return True


def can_react(simulation: SimulationContext, fleet: Fleet, strike: Strike) -> bool:
    return bool(
        list_defending_vessels(simulation.world, simulation.get_squadron(fleet).vessels, strike)
        or _build_interception_answers(simulation, fleet, strike)
    )


def create_attack_stop(
    simulation: SimulationContext, strike: Strike, target: Fleet | Strike, *, stepping: bool = False
) -> None:
    """Create the stop that resolves an attack, entirely or by one step. With `stepping`, one step is offered first."""
    answers = [
        Answer(key="all", label=say("Resolve it all"), verb="impact", values={"strike": strike.id}),
        Answer(key="step", label=say("Resolve one step"), verb="impact", values={"strike": strike.id, "turns": 1}),
    ]
    if stepping:
        answers.reverse()
    question = say(
        "{name} ({load}) attacks {quarry}.",
        name=strike.name,
        load=describe_composition(simulation.world, strike),
        quarry=target.name,
    )
    if isinstance(target, Strike):
        simulation.act.create_stop(STRIKE_TOPIC, strike, question, answers, rule="HF-42")
    elif target.mutinous or strike.has_attack_begun:
        simulation.act.create_stop(STRIKE_TOPIC, strike, question, answers, rule="HF-41")
    else:
        answers += _build_interception_answers(simulation, target, strike)
        question = say("{attack} `defend` declares a ship's fire.", attack=question)
        asked = say(
            "{fleet} is under attack: {strike}. Which ship fires at which?",
            fleet=target.name,
            strike=describe_strike_for_target(strike),
        )
        simulation.act.create_stop(STRIKE_TOPIC, strike, question, answers, side=target.side, asked=asked, rule="HF-41")


def _build_interception_answers(simulation: SimulationContext, fleet: Fleet, strike: Strike) -> list[Answer]:
    contact = next(iter(simulation.world[Contact].where(side=fleet.side, source=strike.address, lost=None)), None)
    orders = propose_interceptions(simulation, simulation.get_squadron(fleet), contact, strike) if contact else []
    answers = []
    for number, order in enumerate(orders, start=1):
        values: Row = {"fleet": fleet.id, "number": order.lock}
        if isinstance(order, LaunchMissilesOrder):
            values |= {"missile": order.weapon, "count": order.count}
        else:
            values |= {"aircraft": order.aircraft}
        label = say("Intercept: {order}", order=describe_order(simulation.world, order))
        answers.append(
            Answer(key="meet" if number == 1 else f"meet{number}", label=label, verb="intercept", values=values)
        )
    return answers
