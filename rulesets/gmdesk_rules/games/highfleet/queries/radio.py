"""Which ciphers a side may set, and how much of a radiogram it can read (HF-24)."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.rules.radio import mask_text
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.radio import CIPHER_FRAGMENT_COUNT, Cipher, Intercept, Radiogram


def find_cipher_holders(world: World, cipher: Cipher) -> set[str]:
    """Return the ids of the sides that made `cipher`, were given it, have used it or hold all of its fragments."""
    holders = set(cipher.sides)
    holders.update(side for side, fragment_count in cipher.fragments.items() if fragment_count == CIPHER_FRAGMENT_COUNT)
    holders.update(fleet.side for fleet in world[Fleet] if cipher.id in fleet.ciphers.values())
    holders.update(radiogram.side for radiogram in world[Radiogram].where(cipher=cipher.id) if radiogram.side)
    return holders


def can_set_cipher(world: World, side: str, cipher: Cipher) -> bool:
    """Return whether `side` holds `cipher`, or `cipher` is unused: it has no holder and no side has a fragment."""
    holders = find_cipher_holders(world, cipher)
    return side in holders or not (holders or any(cipher.fragments.values()))


def count_held_fragments(world: World, radiogram: Radiogram, side: str) -> int:
    cipher = world[Cipher].get(radiogram.cipher)
    return cipher.fragments.get(side, 0) if cipher else 0


def is_readable(world: World, intercept: Intercept) -> bool:
    radiogram = world[Radiogram][intercept.radiogram]
    return intercept.tuned or count_held_fragments(world, radiogram, intercept.side) == CIPHER_FRAGMENT_COUNT


def get_intercepted_text(world: World, intercept: Intercept) -> str:
    """Return the text that the side of `intercept` can read with its current cipher fragments.

    The same words are masked for every listener, so comparing intercepts reveals nothing.
    """
    radiogram = world[Radiogram][intercept.radiogram]
    if intercept.wording:
        return intercept.wording
    if is_readable(world, intercept):
        return radiogram.text
    key = f"{radiogram.sent}/{radiogram.frequency}"
    return mask_text(radiogram.text, key, count_held_fragments(world, radiogram, intercept.side))
