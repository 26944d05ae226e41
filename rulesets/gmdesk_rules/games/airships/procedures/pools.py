"""The flak and boarding dice pools (AS-11, AS-14)."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.airships.procedures.dice import roll_faces
from gmdesk_rules.games.airships.procedures.requirements import require_in_play
from gmdesk_rules.games.airships.queries.vessels import AirshipVessel
from gmdesk_rules.games.airships.state.boxes import SheetSection


def prepare_dice_pool(act: Act, vessel: AirshipVessel, section: SheetSection) -> int:
    """Add a step for the pool of `section`, require that `vessel` is in play, and return the number of dice."""
    dice_count = vessel.count_working_boxes(section)
    act.add_step(vessel.name, f"{dice_count}d6", say("a die for each working box: {row}", row=section), "AS-11")
    require_in_play(act, vessel)
    return dice_count


def roll_sorted_faces(act: Act, vessel: AirshipVessel, dice_count: int) -> list[int]:
    """Roll `dice_count` d6, and return the faces in descending order."""
    return sorted(roll_faces(act, dice_count, vessel.ship.id, "AS-14"), reverse=True)
