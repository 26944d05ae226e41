"""Rolls of d6 whose faces are read individually."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.text import Value, say


def roll_faces(act: Act, dice_count: int, roller_id: str, rule: str) -> list[int]:
    """Roll `dice_count` d6 and return the faces. No rule uses their sum, so its calculation step is removed."""
    if not dice_count:
        return []
    faces = act.roll(f"{dice_count}d6", roller_id, rule).faces
    if act.is_narrating:
        act.pending_steps.pop()
    return faces


def roll_successes(act: Act, label: Value, dice_count: int, threshold: int, roller_id: str, rule: str) -> int:
    """Roll `dice_count` d6, and return how many show at least `threshold`."""
    faces = roll_faces(act, dice_count, roller_id, rule)
    count = sum(face >= threshold for face in faces)
    act.add_step(label, count, say("[{faces}] on {least}+", faces=faces, least=threshold), rule)
    return count


def roll_check(act: Act, label: Value, threshold: int, roller_id: str, rule: str) -> bool:
    """Roll one d6, and return whether it shows at least `threshold`."""
    [face] = roll_faces(act, 1, roller_id, rule)
    act.add_step(label, face, say("d6 on {least}+", least=threshold), rule)
    return face >= threshold
