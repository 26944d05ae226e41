"""The topics of the game's stops. A saved topic is one of these, optionally followed by a space and an id."""

CONTACT_TOPIC = "contact"


WATCH_TOPIC = "watch"
"""A contact for which a `WatchOrder` requested a stop."""


MEETING_TOPIC = "meeting"


BATTLE_TOPIC = "battle"


SIGNALS_TOPIC = "signals"


ORDERS_TOPIC = "orders"
"""Blocks the fleet's order queue until it is answered."""


MUTINY_TOPIC = "mutiny"


ALARM_TOPIC = "alarm"


STRIKE_TOPIC = "strike"


SALVAGE_TOPIC = "salvage"


PRISONERS_TOPIC = "prisoners"


REMINDER_TOPIC = "reminder"
