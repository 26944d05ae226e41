"""The entity that a timer refers to."""

from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.state.timers import Timer


def find_timer_subject(world: World, timer: Timer) -> Entity | None:
    """Return the entity at `timer.about`, or None for a reminder or an entity removed earlier in this clock run."""
    table, _, id = (timer.about or "").partition("/")
    return world.get_table(table).get(id) if table else None
