"""The preconditions that several actions share."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.airships.queries.vessels import AirshipVessel
from gmdesk_rules.games.airships.state.pieces import TablePiece
from gmdesk_rules.games.airships.state.skirmish import Skirmish, SkirmishPhase


def require_phase(act: Act, expected_phase: SkirmishPhase) -> None:
    phase = act.world.get_singleton(Skirmish).phase
    act.require(
        phase is expected_phase,
        "AS-01",
        say(
            "The phase is {phase}, not {wanted}. Space or `proceed` starts the next.",
            phase=phase,
            wanted=expected_phase,
        ),
    )


def require_in_play(act: Act, vessel: AirshipVessel) -> None:
    act.require(
        vessel.is_in_play,
        "AS-11",
        say("{name} is out of the fight: {condition}.", name=vessel.name, condition=vessel.condition),
    )


def require_enemy(act: Act, attacker: TablePiece, target: TablePiece, rule: str) -> None:
    act.require(target.side != attacker.side, rule, say("{target} is of the same side.", target=target.name))
