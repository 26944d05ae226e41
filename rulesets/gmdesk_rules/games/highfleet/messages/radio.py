"""Messages for radio bands, ciphers and signals."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.games.highfleet.rules.radio import BAND_FREQUENCIES
from gmdesk_rules.games.highfleet.state.radio import Band, Cipher


def describe_band(band: Band) -> Message:
    return say("{low}-{high} MHz", low=BAND_FREQUENCIES[band][0], high=BAND_FREQUENCIES[band][-1])


def get_cipher_name(world: World, cipher_id: str | None) -> Value:
    cipher = world[Cipher].get(cipher_id)
    return cipher.name if cipher else say("no cipher")


def describe_signal(frequency: int, bearing: int | None) -> Message:
    if bearing is None:
        return say("{frequency} MHz, same hex", frequency=frequency)
    return say("{frequency} MHz, bearing {hour}", frequency=frequency, hour=bearing)
