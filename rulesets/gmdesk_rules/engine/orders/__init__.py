"""Parsing a player's post into commands."""
