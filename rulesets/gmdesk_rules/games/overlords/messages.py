"""The phrases that actions, procedures and views share."""

from collections.abc import Sequence

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, format_signed, say
from gmdesk_rules.games.overlords.rules.checks import CheckResult
from gmdesk_rules.games.overlords.state.abilities import Layer

_SUCCESS_VERDICTS = (
    say("success"),
    say("critical success"),
    say("double critical success"),
    say("triple critical success"),
)


_FAILURE_VERDICTS = (
    say("failure"),
    say("critical failure"),
    say("double critical failure"),
    say("triple critical failure"),
)


def format_verdict(result: CheckResult) -> Message:
    return (_SUCCESS_VERDICTS if result.is_success else _FAILURE_VERDICTS)[result.critical_level]


def format_plain_verdict(is_success: bool) -> Message:
    return (_SUCCESS_VERDICTS if is_success else _FAILURE_VERDICTS)[0]


def format_roll(bonus: int, faces: Sequence[int]) -> Message:
    return say("[{faces}]{bonus} = {total}", faces=faces, bonus=format_signed(bonus), total=bonus + sum(faces))


def format_check_result(result: CheckResult) -> Message:
    """Return the dice, the total, the difficulty, the verdict and the margin of `result`."""
    return say(
        "{thrown} vs {difficulty}: {verdict}, margin {margin}",
        thrown=format_roll(result.bonus, result.faces),
        difficulty=result.difficulty,
        verdict=format_verdict(result),
        margin=format_signed(result.margin),
    )


def format_side_name(world: World, side: str | None) -> Value:
    return world[Side].get_name(side) if side else say("no side")


LOST_LAYER_LABELS = {Layer.BODY: say("a ghost"), Layer.AURA: say("on reserve circuits")}
