"""The steps of play that actions share. They take an `Act`, and may roll dice, change state and log events."""
