"""Which stops interrupt the clock."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.state import stop_topics
from gmdesk_rules.games.highfleet.state.settings import ClockStops


def should_stop_clock(world: World, topic: str) -> bool:
    """Return whether a stop with `topic` interrupts the clock. A topic without a setting always does."""
    settings = world.get_singleton(ClockStops)
    is_enabled_by_topic = {
        stop_topics.CONTACT_TOPIC: settings.contact,
        stop_topics.MEETING_TOPIC: settings.meeting,
        stop_topics.SIGNALS_TOPIC: settings.signals,
        stop_topics.ORDERS_TOPIC: settings.orders,
        stop_topics.MUTINY_TOPIC: settings.mutiny,
        stop_topics.ALARM_TOPIC: settings.alarm,
        stop_topics.STRIKE_TOPIC: settings.strike,
        stop_topics.SALVAGE_TOPIC: settings.salvage,
    }
    base_topic, _separator, _entity_id = topic.partition(" ")
    return is_enabled_by_topic.get(base_topic, True)
