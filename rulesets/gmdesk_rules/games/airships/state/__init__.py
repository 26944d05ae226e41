"""The saved entities and value types of the skirmish."""
