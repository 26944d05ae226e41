"""Changes to a character's hit points, sanity and mana."""

from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.overlords.rules import sheet
from gmdesk_rules.games.overlords.state.characters import Character, Pool


def change_points(character: Character, pool: Pool, delta: int) -> Message:
    """Add `delta` to `pool`, clamped between 0 and the maximum, and return a message with the old and the new points.

    A lost layer is restored once it has points.
    """
    max_points, old_points = sheet.compute_max_points(character, pool), sheet.compute_current_points(character, pool)
    lost_points = min(max_points, max_points - old_points - delta)
    if lost_points > 0:
        character.lost[pool] = lost_points
    else:
        character.lost.pop(pool, None)
    if lost_points < max_points and pool in sheet.HIT_POINT_SOURCES:
        character.without = [layer for layer in character.without if layer is not sheet.HIT_POINT_SOURCES[pool][1]]
    new_points = sheet.compute_current_points(character, pool)
    return say("{pool} {before} → {after} of {most}", pool=pool, before=old_points, after=new_points, most=max_points)
