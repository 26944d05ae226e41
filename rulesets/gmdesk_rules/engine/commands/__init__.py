"""The typed form of actions: parsing, formatting, and the registry of verbs."""
