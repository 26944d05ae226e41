"""Morale changes, and mutiny at morale 0 (HF-46)."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.state.core import Answer, Side
from gmdesk_rules.engine.text import format_signed, say
from gmdesk_rules.games.highfleet.procedures.order_queues import drop_orders
from gmdesk_rules.games.highfleet.queries.sides import is_player, list_fleet_audience
from gmdesk_rules.games.highfleet.rules.casualties import compute_unrest_penalty
from gmdesk_rules.games.highfleet.rules.morale import compute_changed_morale
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.fleets import MAX_MORALE, Fleet
from gmdesk_rules.games.highfleet.state.stop_topics import MUTINY_TOPIC


def change_morale(act: Act, fleet: Fleet, change: int, rule: str) -> None:
    max_morale = MAX_MORALE - fleet.unrest
    previous_morale, fleet.morale = fleet.morale, compute_changed_morale(fleet.morale, change, max_morale)
    working = say(
        "{before} {change}, within 0 to {best}", before=previous_morale, change=format_signed(change), best=max_morale
    )
    act.add_step(say("Morale of {fleet}", fleet=fleet.name), fleet.morale, working, rule)


def update_unrest(act: Act, squadron: Squadron) -> None:
    """Update the morale penalty for pressed crew. Morale is restored when their share of the crew falls (HF-37)."""
    fleet = squadron.fleet
    penalty = compute_unrest_penalty(fleet.pressed, squadron.crew.remaining) if fleet.pressed else 0
    if change := fleet.unrest - penalty:
        fleet.unrest = penalty
        act.add_step(say("Pressed crew"), f"{fleet.pressed}/{squadron.crew.remaining}")
        change_morale(act, fleet, change, "HF-37")
        text = say(
            "{fleet}: morale {change} for pressed crew, now {morale}.",
            fleet=fleet.name,
            change=format_signed(change),
            morale=fleet.morale,
        )
        act.event(text, "HF-37", audience=list_fleet_audience(act.world, fleet))
        check_mutiny(act, fleet)


def check_mutiny(act: Act, fleet: Fleet) -> None:
    """Start a mutiny if `fleet` is a player's and has morale 0: drop its orders and create a stop for the master."""
    if fleet.morale or fleet.mutinous or not is_player(act.world, fleet.side):
        return
    act.event(
        say("{fleet} mutinies.", fleet=fleet.name),
        "HF-46",
        Severity.BAD,
        audience=list_fleet_audience(act.world, fleet),
    )
    fleet.mutinous, fleet.landed = True, True
    drop_orders(act, fleet)
    answers = [
        Answer(
            key="join" if number == 1 else f"join{number}",
            label=say("It goes over to {side}", side=faction.name),
            verb="defect",
            values={"fleet": fleet.id, "side": faction.id},
        )
        for number, faction in enumerate(act.world[Side].where(player=False), start=1)
    ]
    answers += [
        Answer(key="rogue", label=say("It stays hostile, on its own")),
        Answer(key="quell", label=say("The mutiny is put down"), verb="quell", values={"fleet": fleet.id}),
    ]
    act.create_stop(
        MUTINY_TOPIC, fleet, say("{fleet} has mutinied. What becomes of it?", fleet=fleet.name), answers, rule="HF-46"
    )
