"""The saved entities and value types of Hapesire."""
