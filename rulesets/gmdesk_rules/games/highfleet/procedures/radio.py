"""Transmitting and transcribing radiograms (HF-23, HF-24)."""

from collections.abc import Sequence

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.state.core import Answer, Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say, say_plural
from gmdesk_rules.games.highfleet.messages.quantities import describe_hex_count
from gmdesk_rules.games.highfleet.messages.radio import describe_band, describe_signal, get_cipher_name
from gmdesk_rules.games.highfleet.queries.radio import can_set_cipher, get_intercepted_text, is_readable
from gmdesk_rules.games.highfleet.queries.sides import is_player, list_fleet_audience
from gmdesk_rules.games.highfleet.queries.stops import should_stop_clock
from gmdesk_rules.games.highfleet.rules.game_time import compute_round_number, describe_time
from gmdesk_rules.games.highfleet.rules.radio import (
    ON_AIR_MINUTES,
    TRANSCRIPTION_MINUTES,
    TRANSMISSION_MINUTES,
    add_cipher_holder,
    can_transcribe,
    compute_arrival_time,
    get_band,
)
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import SetCipherOrder, TransmitOrder
from gmdesk_rules.games.highfleet.state.radio import CIPHER_FRAGMENT_COUNT, Cipher, Intercept, Radiogram, ReceptionState
from gmdesk_rules.games.highfleet.state.stop_topics import SIGNALS_TOPIC

_MAX_LISTENER_STEP_COUNT = 20


def list_transmission_violations(fleet: Fleet, now: int) -> list[RuleViolation]:
    if fleet.sent_in != compute_round_number(now):
        return []
    reason = say("{fleet} has already sent its one radiogram of round {round}.", fleet=fleet.name, round=fleet.sent_in)
    return [RuleViolation("HF-23", reason)]


def list_cipher_violations(world: World, fleet: Fleet, order: SetCipherOrder) -> list[RuleViolation]:
    cipher = world[Cipher].get(order.cipher)
    if cipher is None or can_set_cipher(world, fleet.side, cipher):
        return []
    reason = say(
        "{side} did not make {cipher}, was not given it, and holds {held} of its {all} fragments.",
        side=world[Side].get_name(fleet.side),
        cipher=cipher.name,
        held=cipher.fragments.get(fleet.side, 0),
        all=CIPHER_FRAGMENT_COUNT,
    )
    return [RuleViolation("HF-24", reason)]


def set_cipher(act: Act, fleet: Fleet, order: SetCipherOrder) -> None:
    """Execute `order`. If its cipher has been deleted, keep the band's cipher, so that nothing is sent in clear."""
    # The replaced cipher is recorded too: `generate` and `edit` set a band without recording the holder.
    for id in (fleet.ciphers.get(order.band), order.cipher):
        if held_cipher := act.world[Cipher].get(id):
            add_cipher_holder(held_cipher, fleet.side)
    if order.cipher is None:
        fleet.ciphers.pop(order.band, None)
    elif order.cipher in act.world[Cipher]:
        fleet.ciphers[order.band] = order.cipher
    cipher = get_cipher_name(act.world, fleet.ciphers.get(order.band))
    text = say("{fleet} sets {band} to {cipher}.", fleet=fleet.name, band=describe_band(order.band), cipher=cipher)
    act.event(text, "HF-24", audience=list_fleet_audience(act.world, fleet))


def transmit_radiogram(act: Act, fleet: Fleet, order: TransmitOrder, now: int) -> list[Intercept]:
    """Create the radiogram of `order`, and return a pending intercept for each listener."""
    world = act.world
    radiogram = Radiogram(
        text=order.text,
        frequency=order.frequency,
        cipher=fleet.ciphers.get(get_band(order.frequency)),
        sender=fleet.name,
        side=fleet.side,
        origin=fleet.at,
        sent=now,
    )
    world[Radiogram].add(radiogram)
    fleet.sent_in = compute_round_number(now)
    act.add_step(say("Cipher"), get_cipher_name(world, radiogram.cipher), rule="HF-24")
    intercepts = []
    for listener in _list_listeners(world, fleet):
        distance = listener.at.measure_distance(fleet.at)
        arrival_time = compute_arrival_time(now, distance, order.delay)
        intercept = Intercept(
            radiogram=radiogram.id, side=listener.side, fleet=listener.id, listener=listener.name, arrives=arrival_time
        )
        intercepts.append(world[Intercept].add(intercept))
        if len(intercepts) <= _MAX_LISTENER_STEP_COUNT:
            working = say(
                "{hexes}: {sending} + {delay} min; {cipher}",
                hexes=describe_hex_count(distance),
                sending=TRANSMISSION_MINUTES,
                delay=arrival_time - now - TRANSMISSION_MINUTES,
                cipher=say("same cipher") if _has_matching_cipher(listener, radiogram) else say("will be garbled"),
            )
            act.add_step(listener.name, describe_time(arrival_time), working)
    text = say(
        "{fleet} sends on {frequency} MHz: “{text}”", fleet=fleet.name, frequency=order.frequency, text=order.text
    )
    act.event(text, "HF-23", audience=list_fleet_audience(world, fleet))
    return intercepts


def list_pending_intercepts(world: World) -> list[Intercept]:
    """Return the intercepts that are neither heard nor missed, in order of arrival."""
    states = (ReceptionState.COMING, ReceptionState.WAITING, ReceptionState.TAKING)
    return sorted(
        (intercept for state in states for intercept in world[Intercept].where(state=state)), key=_get_arrival_sort_key
    )


def process_signals(act: Act, fleet: Fleet, intercepts: Sequence[Intercept], now: int) -> None:
    """Update the `intercepts` of `fleet` to the time `now`, and create a stop if signals overlap."""
    previous_states = [intercept.state for intercept in intercepts]
    for intercept in intercepts:
        if intercept.state is ReceptionState.TAKING and intercept.taken <= now:
            _finish_transcription(act, fleet, intercept, now)
        elif intercept.state is ReceptionState.COMING and intercept.arrives <= now:
            intercept.state, intercept.heard_at = ReceptionState.WAITING, fleet.at
            intercept.bearing = fleet.at.compute_bearing(act.world[Radiogram][intercept.radiogram].origin)
    if previous_states == [intercept.state for intercept in intercepts]:
        return
    _drop_expired_signals(act, fleet, intercepts, now)
    on_air = sorted(
        (candidate for candidate in intercepts if candidate.state in (ReceptionState.WAITING, ReceptionState.TAKING)),
        key=_get_arrival_sort_key,
    )
    if on_air and all(intercept.state is ReceptionState.WAITING for intercept in on_air):
        start_transcription(on_air[0], now)
    if len(on_air) > 1 and is_player(act.world, fleet.side) and should_stop_clock(act.world, SIGNALS_TOPIC):
        _create_signal_stop(act, fleet, on_air)
    else:
        act.remove_stop(SIGNALS_TOPIC, fleet)


def start_transcription(intercept: Intercept, now: int) -> None:
    intercept.state, intercept.taken = ReceptionState.TAKING, now + TRANSCRIPTION_MINUTES


def _get_arrival_sort_key(intercept: Intercept) -> tuple[int, int, str]:
    return intercept.arrives, len(intercept.id), intercept.id


def _list_listeners(world: World, sender: Fleet) -> list[Fleet]:
    """Return the fleets that receive from `sender`: all players' fleets, and the nearest of each other faction."""
    others = [fleet for fleet in world[Fleet].where(parent=None, mutinous=False) if fleet.id != sender.id]
    others.sort(key=lambda fleet: fleet.at.measure_distance(sender.at))
    listeners, listening_sides = [], {sender.side}
    for fleet in others:
        if fleet.side not in listening_sides or is_player(world, fleet.side):
            listeners.append(fleet)
            listening_sides.add(fleet.side)
    return listeners


def _has_matching_cipher(listener: Fleet, radiogram: Radiogram) -> bool:
    return listener.ciphers.get(get_band(radiogram.frequency)) == radiogram.cipher


def _finish_transcription(act: Act, fleet: Fleet, intercept: Intercept, now: int) -> None:
    radiogram = act.world[Radiogram][intercept.radiogram]
    intercept.state, intercept.tuned = ReceptionState.HEARD, _has_matching_cipher(fleet, radiogram)
    if radiogram.side == fleet.side and is_readable(act.world, intercept):
        fleet.briefed_in = compute_round_number(now)
    act.add_step(say("Heard"), get_intercepted_text(act.world, intercept), rule="HF-24")
    act.add_step(say("Sender"), radiogram.sender, describe_time(radiogram.sent))
    # The event omits the radiogram's text, because the master may still reword it.
    signal = describe_signal(radiogram.frequency, intercept.bearing)
    act.event(
        say("{fleet} intercepts a radiogram: {signal}.", fleet=fleet.name, signal=signal),
        "HF-23",
        audience=list_fleet_audience(act.world, fleet),
    )


def _drop_expired_signals(act: Act, fleet: Fleet, intercepts: Sequence[Intercept], now: int) -> None:
    for intercept in intercepts:
        if intercept.state is ReceptionState.WAITING and not can_transcribe(intercept.arrives, now):
            intercept.state = ReceptionState.MISSED
            signal = describe_signal(act.world[Radiogram][intercept.radiogram].frequency, intercept.bearing)
            act.event(
                say("{fleet} loses a signal: {signal}.", fleet=fleet.name, signal=signal),
                "HF-23",
                audience=list_fleet_audience(act.world, fleet),
            )


def _create_signal_stop(act: Act, fleet: Fleet, on_air: Sequence[Intercept]) -> None:
    answers = [
        Answer(
            key=str(number),
            label=say(
                "{signal}, on the air until {time}",
                signal=describe_signal(act.world[Radiogram][intercept.radiogram].frequency, intercept.bearing),
                time=describe_time(intercept.arrives + ON_AIR_MINUTES),
            ),
            verb="listen",
            values={"intercept": intercept.id},
        )
        for number, intercept in enumerate(on_air, start=1)
    ]
    question = say_plural(
        "{fleet} hears {n} signal at once. Which does it take first?",
        "{fleet} hears {n} signals at once. Which does it take first?",
        len(on_air),
        fleet=fleet.name,
    )
    asked = say("{question} Signals: {signals}.", question=question, signals=[answer.label for answer in answers])
    act.create_stop(SIGNALS_TOPIC, fleet, question, answers, side=fleet.side, asked=asked, rule="HF-23")
