"""The rules of strikes. Nothing here rolls a die."""
