"""Meetings of fleets of different sides (HF-03, HF-14)."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.state.core import Answer
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.battles import compute_firepower
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.queries.stops import should_stop_clock
from gmdesk_rules.games.highfleet.rules.sensors import FLEET_ECHO_TYPES, SensorNode
from gmdesk_rules.games.highfleet.state.fleets import Fleet, FleetRole
from gmdesk_rules.games.highfleet.state.stop_topics import BATTLE_TOPIC, MEETING_TOPIC


def update_meeting(simulation: SimulationContext, fleet: Fleet, other_id: str, *, is_same_hex: bool) -> None:
    """Start or end the meeting of `fleet` with the fleet `other_id`. Fleets meet only once while they share a hex."""
    if is_same_hex and other_id not in fleet.met:
        fleet.met = sorted([*fleet.met, other_id])
        start_meeting(simulation, fleet, simulation.world[Fleet][other_id])
    elif not is_same_hex and other_id in fleet.met:
        fleet.met.remove(other_id)


def is_meeting_initiator(node: SensorNode, other: SensorNode) -> bool:
    """Return whether a meeting with `other` is recorded on the fleet of `node`. Non-player factions never meet."""
    return node.is_player and other.echo in FLEET_ECHO_TYPES and (not other.is_player or node.address < other.address)


def start_meeting(simulation: SimulationContext, fleet: Fleet, other: Fleet) -> None:
    act, world = simulation.act, simulation.world
    attacker = _choose_attacker(simulation, fleet, other)
    if attacker is other and is_player(world, other.side) and not other.mutinous:
        fleet, other = other, fleet
    for participant, opponent in ((fleet, other), (other, fleet)):
        if is_player(world, participant.side) and not participant.mutinous:
            act.tell([participant.side], _describe_meeting_for_player(participant, opponent), "HF-14")
    text = say(
        "{fleet} meets {other} ({role}) at {place}.",
        fleet=fleet.name,
        other=other.name,
        role=other.role,
        place=simulation.format_location(fleet.at),
    )
    topic = _build_stop_topic(other)
    if not should_stop_clock(world, topic):
        act.event(text, "HF-14", Severity.ALERT)
        return
    own_firepower, other_firepower = (
        compute_firepower(world, simulation.get_squadron(participant).vessels, participant.role)
        for participant in (fleet, other)
    )
    question = say(
        "{meeting} Firepower {ours} against {theirs}.", meeting=text, ours=own_firepower, theirs=other_firepower
    )
    asked = say("{meeting} Does it give battle?", meeting=_describe_meeting_for_player(fleet, other))
    act.create_stop(
        topic,
        fleet,
        question,
        _build_meeting_answers(world, fleet, other, attacker),
        side=fleet.side,
        asked=asked,
        rule="HF-14",
    )


def _choose_attacker(simulation: SimulationContext, fleet: Fleet, other: Fleet) -> Fleet:
    """Return the fleet that entered the other's hex (HF-25). If both or neither did, return `fleet`."""
    return other if simulation.has_just_arrived(other) and not simulation.has_just_arrived(fleet) else fleet


def _build_meeting_answers(world: World, fleet: Fleet, other: Fleet, attacker: Fleet) -> list[Answer]:
    """Return the answers of a meeting stop.

    The first is the default, so it never starts a battle between players or plays a player's battle automatically.
    """
    defender = other if attacker is fleet else fleet
    values, sides = {"fleet": fleet.id, "enemy": other.id}, {"fleets": [attacker.id], "enemies": [defender.id]}
    fight = Answer(key="fight", label=say("Compute the battle"), verb="engage", values=values)
    board = Answer(key="board", label=say("Fight it on the board"), verb="battle", values=sides | {"met": True})
    automatic = Answer(
        key="auto", label=say("Let the proposals fight it"), verb="battle", values=sides | {"whole": True}
    )
    won = Answer(key="won", label=say("Played out, and won"), verb="engage", values=values | {"outcome": "won"})
    lost = Answer(key="lost", label=say("Played out, and lost"), verb="engage", values=values | {"outcome": "lost"})
    no_battle = Answer(key="pass", label=say("No battle"))
    battles = [board, automatic, fight] if other.role is FleetRole.STRIKE_GROUP else [fight, board]
    if is_player(world, other.side) and not other.mutinous:
        return [no_battle, *battles, won, lost]
    return [*battles, won, lost, no_battle]


def remove_meeting_stop(act: Act, fleet: Fleet, other: Fleet) -> None:
    act.remove_stop(_build_stop_topic(other), fleet)


def _build_stop_topic(other: Fleet) -> str:
    return f"{BATTLE_TOPIC if other.role is FleetRole.STRIKE_GROUP else MEETING_TOPIC} {other.id}"


def _describe_meeting_for_player(fleet: Fleet, other: Fleet) -> Message:
    return say("{fleet} meets another fleet ({role}) at {hex}.", fleet=fleet.name, role=other.role, hex=str(fleet.at))
