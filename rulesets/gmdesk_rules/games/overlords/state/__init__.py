"""The saved state of a Good Overlords campaign: entities, value types and settings."""
