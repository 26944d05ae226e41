"""Queries about missiles and aircraft on the world map."""
