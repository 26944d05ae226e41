"""The sources of faces: a keyed hash, or faces that the master types."""

import re
from collections.abc import Sequence
from hashlib import blake2b

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.text import say, say_plural


def derive_face(seed: str, stream: str, counter: int, sides: int) -> int:
    """Return the face of die number `counter` of `stream`. The digest is so large that the modulo has no bias."""
    digest = blake2b(f"{seed}\0{stream}\0{counter}".encode(), digest_size=16).digest()
    return int.from_bytes(digest) % sides + 1


def parse_faces(text: str) -> list[int]:
    faces = re.split(r"[\s,;]+", text.strip())
    if not all(re.fullmatch("[0-9]{1,12}", face) for face in faces):
        raise InputError(say("Faces are whole numbers with commas between them, such as 6,4,2."))
    return list(map(int, faces))


class TypedFaces:
    """Faces rolled elsewhere, which are consumed in order."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self._used = 0

    def roll_die(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise InputError(
                say_plural(
                    "Only {n} face was given, and more dice are rolled.",
                    "Only {n} faces were given, and more dice are rolled.",
                    self._used,
                )
            )
        face = self._faces[self._used]
        if not 1 <= face <= sides:
            raise InputError(say("A d{sides} has no face {face}.", sides=sides, face=face))
        self._used += 1
        return face

    def check_all_used(self) -> None:
        """Raise `InputError` if some faces were not consumed."""
        if self._used < len(self._faces):
            raise InputError(
                say("Too many faces: {given} given, {used} rolled.", given=len(self._faces), used=self._used)
            )
