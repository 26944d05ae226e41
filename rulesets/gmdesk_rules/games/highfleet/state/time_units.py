"""The units of game time (HF-01)."""

MINUTES_PER_HOUR = 60


MINUTES_PER_ROUND = 36 * MINUTES_PER_HOUR
