"""Radio bands, the arrival time of a radiogram, and the masking of its text (HF-23, HF-24)."""

from fractions import Fraction
from hashlib import blake2b

from gmdesk_rules.games.highfleet.state.radio import CIPHER_FRAGMENT_COUNT, Band, Cipher

TRANSMISSION_MINUTES = 10
TRANSCRIPTION_MINUTES = 10
ON_AIR_MINUTES = 30
SHORT_RANGE_HEXES = 7
SHORT_RANGE_DELAY_MINUTES = 10
MASKED_WORD_FRACTION = Fraction(7, 10)
WORD_MASK = "░░░"
"""Has a fixed length, so that it does not reveal the length of a word."""

BAND_FREQUENCIES = {Band.FIRST: range(26, 50), Band.SECOND: range(50, 80), Band.THIRD: range(80, 110)}


def get_band(frequency: int) -> Band:
    return next(band for band, frequencies in BAND_FREQUENCIES.items() if frequency in frequencies)


def compute_arrival_time(sent_time: int, distance: int, long_range_delay: int) -> int:
    return (
        sent_time
        + TRANSMISSION_MINUTES
        + (SHORT_RANGE_DELAY_MINUTES if distance <= SHORT_RANGE_HEXES else long_range_delay)
    )


def can_transcribe(arrival_time: int, now: int) -> bool:
    """Return whether a transcription that starts at `now` ends while the signal is still on the air."""
    return now + TRANSCRIPTION_MINUTES <= arrival_time + ON_AIR_MINUTES


def count_masked_words(word_count: int, fragment_count: int) -> int:
    masked_count = max(1, int(word_count * MASKED_WORD_FRACTION))
    return masked_count - masked_count * fragment_count // CIPHER_FRAGMENT_COUNT


def mask_text(text: str, key: str, fragment_count: int) -> str:
    """Mask words of `text` in an order determined by `key`, so that a further fragment never hides a readable word."""
    words = text.split()
    shuffled_indexes = sorted(
        range(len(words)), key=lambda index: blake2b(f"{key}/{index}".encode(), digest_size=8).digest()
    )
    masked_indexes = set(shuffled_indexes[: count_masked_words(len(words), fragment_count)])
    return " ".join(WORD_MASK if index in masked_indexes else word for index, word in enumerate(words))


def add_cipher_holder(cipher: Cipher, side: str) -> None:
    cipher.sides = sorted({*cipher.sides, side})
