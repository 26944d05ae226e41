"""The rules of the skirmish, as pure functions."""
