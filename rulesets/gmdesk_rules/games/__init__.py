"""One package a game; each exposes its `RULESET`."""

DEFAULTS = ("highfleet", "overlords")
