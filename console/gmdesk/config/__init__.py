"""Paths, preferences and process-wide settings."""
