"""Rolling an expression, with the working that explains its total."""

import operator
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from gmdesk_rules.engine.dice.notation import DicePool, Expression, Node, OperatorChain, format_token
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.text import Message, format_signed, say

type DieRoller = Callable[[int], int]
"""Returns the face of the next die, given its number of sides."""

_MAX_SHOWN_FACES = 60


def _divide_down(dividend: int, divisor: int) -> int:
    if not divisor:
        raise InputError(say("The dice expression divides by zero."))
    return dividend // divisor


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide_down,
}


class Roll(NamedTuple):
    """A rolled expression. `faces` has every die in the order thrown, dropped ones too."""

    total: int
    faces: list[int]
    expression: Expression
    target: int | None = None

    @property
    def working(self) -> str:
        """Each die and each operation as text. It is computed from the faces on demand, so an unread roll is cheap."""
        faces = iter(self.faces)
        sides = ((self.expression.left, self.total), (self.expression.right, self.target))
        return " vs ".join(
            _format_node(node, faces) + f" = {total}" * (not isinstance(node, int))
            for node, total in sides
            if node is not None
        )

    @property
    def margin(self) -> int:
        return self.total - (self.target or 0)

    @property
    def success(self) -> bool:
        return self.margin >= 0

    @property
    def summary(self) -> Message:
        """The working, and the verdict if this was a check."""
        if self.target is None:
            return say("{working}", working=self.working)
        verdict = say("success") if self.success else say("failure")
        return say(
            "{working}: {verdict}, margin {margin}",
            working=self.working,
            verdict=verdict,
            margin=format_signed(self.margin),
        )


def roll_expression(expression: Expression, roll_die: DieRoller) -> Roll:
    faces: list[int] = []
    total = _roll_node(expression.left, roll_die, faces)
    return Roll(
        total, faces, expression, None if expression.right is None else _roll_node(expression.right, roll_die, faces)
    )


def _roll_node(node: Node, roll_die: DieRoller, faces: list[int]) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, DicePool):
        pool_faces = [roll_die(node.sides) for _ in range(node.dice_count)]
        faces += pool_faces
        return sum(
            pool_faces
            if node.kept_count == node.dice_count
            else map(pool_faces.__getitem__, _select_kept_faces(node, pool_faces))
        )
    total = _roll_node(node.first, roll_die, faces)
    for sign, inner in node.rest:
        total = OPERATIONS[sign](total, _roll_node(inner, roll_die, faces))
    return total


def _format_node(node: Node, faces: Iterator[int]) -> str:
    if isinstance(node, int):
        return str(node)
    if isinstance(node, DicePool):
        return _format_pool(node, list(islice(faces, node.dice_count)))

    def format_operand(inner: Node) -> str:
        binds_tighter = isinstance(inner, OperatorChain) and _is_sum(node) and not _is_sum(inner)
        text = _format_node(inner, faces)
        return f"({text})" if isinstance(inner, OperatorChain) and not binds_tighter else text

    return " ".join([format_operand(node.first), *(f"{sign} {format_operand(inner)}" for sign, inner in node.rest)])


def _is_sum(chain: OperatorChain) -> bool:
    return chain.rest[0][0] in "+-"


def _select_kept_faces(pool: DicePool, pool_faces: list[int]) -> list[int]:
    """Return the indexes of the faces that are kept."""
    return sorted(range(pool.dice_count), key=pool_faces.__getitem__, reverse=pool.highest)[: pool.kept_count]


def _format_pool(pool: DicePool, pool_faces: list[int]) -> str:
    """Return the faces as text, with the dropped ones in brackets."""
    kept = set(_select_kept_faces(pool, pool_faces))
    shown = [str(face) if index in kept else f"({face})" for index, face in enumerate(pool_faces[:_MAX_SHOWN_FACES])]
    more = ["…"] * (pool.dice_count > _MAX_SHOWN_FACES)
    return f"{format_token(pool)} [{', '.join(shown + more)}]"
