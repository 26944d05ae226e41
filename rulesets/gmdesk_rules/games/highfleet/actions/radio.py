"""Actions for radiograms, ciphers and intercepts."""

from collections.abc import Iterator
from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.core import Side, SideId
from gmdesk_rules.engine.state.kinds import FieldType, ProseField, Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.number_fields import AmountField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.fields import FleetAction
from gmdesk_rules.games.highfleet.actions.order_submission import (
    ON_CONTACT_FIELD,
    START_FIELD,
    enqueue_order,
    is_immediate,
    project_to_order_start,
    set_order_trigger,
)
from gmdesk_rules.games.highfleet.messages.radio import describe_signal
from gmdesk_rules.games.highfleet.procedures import radio
from gmdesk_rules.games.highfleet.queries.projection import project_fleet
from gmdesk_rules.games.highfleet.queries.radio import get_intercepted_text
from gmdesk_rules.games.highfleet.rules.game_time import compute_round_number, describe_time
from gmdesk_rules.games.highfleet.rules.radio import add_cipher_holder, can_transcribe, get_band
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import SetCipherOrder, TransmitOrder
from gmdesk_rules.games.highfleet.state.radio import (
    CIPHER_FRAGMENT_COUNT,
    DEFAULT_DELAY_MINUTES,
    Cipher,
    Delay,
    Frequency,
    Intercept,
    Radiogram,
    RadiogramText,
    ReceptionState,
)
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.stop_topics import SIGNALS_TOPIC
from gmdesk_rules.games.highfleet.state.values import MAX_TEXT_LENGTH, CipherId

type InterceptId = Annotated[str, Ref(Intercept.table)]

_DEFAULT_FREQUENCY_MHZ = 62
_MAX_SHOWN_INTERCEPT_COUNT = 6


class SendRadiogram(FleetAction):
    """Send a fleet's one radiogram of the round, in the cipher that it has set on that band."""

    verb = "send"
    title = say("Send a radiogram")
    rules = ("HF-23", "HF-24")
    positional = ("fleet", "frequency", "text")

    frequency: Frequency = field("Frequency, MHz", "The bands are 26-49, 50-79 and 80-109.")
    text: Annotated[RadiogramText, ProseField()] = field("Text")
    cipher: CipherId | None = field("Cipher", "Sets it on the band first. Empty: as the band is set.", default=None)
    delay: Delay = field("Delay beyond 7 hexes", "From 30 to 45 minutes.", default=DEFAULT_DELAY_MINUTES)
    queued: bool = field("After its orders", "No: at once.", default=False)
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    @field_suggestion("frequency")
    def suggest_frequency(cls, world: World, fleet: str) -> int:
        return _DEFAULT_FREQUENCY_MHZ

    def apply(self, act: Act) -> None:
        world, fleet = act.world, self.require_loyal_fleet(act)
        order = set_order_trigger(
            world, TransmitOrder(frequency=self.frequency, text=self.text, delay=self.delay), self.start, self.contact
        )
        cipher_orders = [SetCipherOrder(band=get_band(self.frequency), cipher=self.cipher)] if self.cipher else []
        for cipher_order in cipher_orders:
            act.require_no_violations(radio.list_cipher_violations(world, fleet, cipher_order))
        if self.cipher:
            add_cipher_holder(world[Cipher][self.cipher], fleet.side)
        projection = project_to_order_start(world, fleet, order, now=not self.queued)
        time = projection.time
        violations = radio.list_transmission_violations(fleet, time) or _list_duplicate_radiogram_violations(
            world, fleet, time
        )
        act.require_no_violations(violations)
        if not is_immediate(fleet, order, now=not self.queued):
            order.forced = bool(violations)
            fleet.orders += [
                set_order_trigger(world, cipher_order, self.start, self.contact) for cipher_order in cipher_orders
            ]
            act.add_step(say("Sent at"), describe_time(time))
            enqueue_order(act, order, projection, "HF-23")
            return
        for cipher_order in cipher_orders:
            radio.set_cipher(act, fleet, cipher_order)
        radio.transmit_radiogram(act, fleet, order, time)


class SetCipher(FleetAction):
    """Set the cipher, or none, with which a fleet sends and listens on a band."""

    verb = "tune"
    title = say("Set a cipher")
    rules = ("HF-24",)
    positional = ("fleet", "frequency", "cipher")

    frequency: Frequency = field("Frequency, MHz", "Any in the band: 26-49, 50-79 or 80-109.")
    cipher: CipherId | None = field("Cipher", "Empty: none.", default=None)

    @classmethod
    @field_suggestion("frequency")
    def suggest_frequency(cls, world: World, fleet: str) -> int:
        return _DEFAULT_FREQUENCY_MHZ

    def apply(self, act: Act) -> None:
        fleet, order = self.require_loyal_fleet(act), SetCipherOrder(band=get_band(self.frequency), cipher=self.cipher)
        act.require_no_violations(radio.list_cipher_violations(act.world, fleet, order))
        radio.set_cipher(act, fleet, order)


class GiveCipher(Action):
    """Give a side a whole cipher, so that its fleets can set it."""

    verb = "give-cipher"
    title = say("Give a cipher")
    rules = ("HF-24",)
    positional = ("side", "cipher")

    side: SideId = field("Side")
    cipher: CipherId = field("Cipher")

    def apply(self, act: Act) -> None:
        cipher, side = act.world[Cipher][self.cipher], act.world[Side][self.side]
        if side.id in cipher.sides:
            raise RuleViolationError(
                say("{side} already holds all of {cipher}.", side=side.name, cipher=cipher.name), "HF-24"
            )
        add_cipher_holder(cipher, side.id)
        text = say("{side} is given the cipher {cipher}.", side=side.name, cipher=cipher.name)
        act.event(text, "HF-24", audience=[side.id])


class TranscribeSignal(Action):
    """Choose which of several signals a fleet takes down first. One that it breaks off must be begun again."""

    verb = "listen"
    title = say("Take a signal")
    rules = ("HF-23",)
    positional = ("intercept",)

    intercept: InterceptId = field("Intercept", "Its number in the Radio pane.")

    def apply(self, act: Act) -> None:
        world, now = act.world, act.world.get_singleton(Clock).now
        intercept = world[Intercept][self.intercept]
        fleet = world[Fleet].get(intercept.fleet)
        is_transcribable = intercept.state is ReceptionState.WAITING and can_transcribe(intercept.arrives, now)
        if not fleet or not (is_transcribable or intercept.state is ReceptionState.TAKING):
            raise RuleViolationError(say("That signal is not on the air for long enough to take it down."), "HF-23")
        if is_transcribable:
            for other in world[Intercept].where(fleet=fleet.id, state=ReceptionState.TAKING):
                other.state = ReceptionState.WAITING
            radio.start_transcription(intercept, now)
        act.remove_stop(SIGNALS_TOPIC, fleet)
        signal = describe_signal(world[Radiogram][intercept.radiogram].frequency, intercept.bearing)
        act.event(
            say(
                "{fleet} takes down {signal}, until {time}.",
                fleet=fleet.name,
                signal=signal,
                time=describe_time(intercept.taken),
            ),
            "HF-23",
        )


class GrantFragment(Action):
    """Give a side a fragment of a cipher. Each clears a quarter of the masked words, in old intercepts too."""

    verb = "fragment"
    title = say("Grant a cipher fragment")
    rules = ("HF-24",)
    positional = ("side", "cipher")

    side: SideId = field("Side")
    cipher: CipherId = field("Cipher")
    held: int | None = field(
        "Fragments held", "From 0 to 4. Empty: one more.", default=None, ge=0, le=CIPHER_FRAGMENT_COUNT
    )

    @classmethod
    @field_suggestion("side")
    def suggest_side(cls, world: World) -> str | None:
        return next((intercept.side for intercept, _ in _list_garbled_intercepts(world)), None)

    @classmethod
    @field_suggestion("cipher")
    def suggest_cipher(cls, world: World, side: str | None = None) -> str | None:
        garbled = _list_garbled_intercepts(world)
        return next((cipher_id for intercept, cipher_id in garbled if side in (None, intercept.side)), None)

    @classmethod
    @field_choices("held")
    def build_fragment_count_field(cls, world: World, side: str, cipher: str) -> FieldType:
        return AmountField(world[Cipher][cipher].fragments.get(side, 0))

    def apply(self, act: Act) -> None:
        world = act.world
        cipher, side = world[Cipher][self.cipher], world[Side][self.side]
        previous_count = cipher.fragments.get(side.id, 0)
        fragment_count = previous_count + 1 if self.held is None else self.held
        if fragment_count > CIPHER_FRAGMENT_COUNT:
            raise RuleViolationError(
                say("{side} already holds all of {cipher}.", side=side.name, cipher=cipher.name), "HF-24"
            )
        cipher.fragments[side.id] = fragment_count
        garbled = world[Intercept].where(side=side.id, state=ReceptionState.HEARD, tuned=False)
        for intercept in [
            candidate for candidate in garbled if world[Radiogram][candidate.radiogram].cipher == cipher.id
        ][-_MAX_SHOWN_INTERCEPT_COUNT:]:
            remark = say("the master's words stand") if intercept.wording else ""
            act.add_step(describe_time(intercept.taken), get_intercepted_text(world, intercept), remark)
        text = say(
            "{side} holds {held} of the {all} fragments of {cipher}.",
            side=side.name,
            held=fragment_count,
            all=CIPHER_FRAGMENT_COUNT,
            cipher=cipher.name,
        )
        act.event(text, "HF-24", audience=[side.id] if fragment_count != previous_count else [])


class RewordIntercept(Action):
    """Write what a listener heard, in place of the garbled text. With no text, the garbled one comes back."""

    verb = "reword"
    title = say("Reword an intercept")
    rules = ("HF-24",)
    positional = ("intercept", "text")
    is_override = True

    intercept: InterceptId = field("Intercept", "Its number in the Radio pane.")
    text: str = field("Text", default="", max_length=MAX_TEXT_LENGTH)

    @classmethod
    @field_suggestion("intercept")
    def suggest_latest_intercept(cls, world: World) -> str | None:
        return next(reversed(world[Intercept].ids), None)

    @classmethod
    @field_suggestion("text")
    def suggest_heard_text(cls, world: World, intercept: str) -> str:
        return get_intercepted_text(world, world[Intercept][intercept])

    def apply(self, act: Act) -> None:
        intercept = act.world[Intercept][self.intercept]
        intercept.wording = self.text
        act.add_step(say("As sent"), act.world[Radiogram][intercept.radiogram].text)
        act.event(
            say(
                "{listener} hears: “{text}”",
                listener=intercept.listener,
                text=get_intercepted_text(act.world, intercept),
            ),
            "HF-24",
        )


def _list_garbled_intercepts(world: World) -> Iterator[tuple[Intercept, str]]:
    """Yield each intercept that a fragment would clear, with the id of its cipher, the latest first."""
    for id in reversed(world[Intercept].ids):
        intercept = world[Intercept][id]
        cipher_id = world[Radiogram][intercept.radiogram].cipher
        if cipher_id and intercept.state is ReceptionState.HEARD and not intercept.tuned:
            yield intercept, cipher_id


def _list_duplicate_radiogram_violations(world: World, fleet: Fleet, time: int) -> list[RuleViolation]:
    """Return a violation if `fleet` has already queued a radiogram for the round that contains `time`."""
    if not any(isinstance(order, TransmitOrder) for order in fleet.orders):
        return []
    projection = project_fleet(world, fleet, ())
    times = [(order, projection.project_order(order)) for order in fleet.orders]
    if any(
        isinstance(order, TransmitOrder) and compute_round_number(sent) == compute_round_number(time)
        for order, sent in times
    ):
        return [
            RuleViolation(
                "HF-23", say("{fleet} already has its one radiogram of the round in its orders.", fleet=fleet.name)
            )
        ]
    return []


ACTIONS = (SendRadiogram, SetCipher, GiveCipher, TranscribeSignal, GrantFragment, RewordIntercept)
