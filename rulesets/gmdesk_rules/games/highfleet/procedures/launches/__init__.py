"""Checking, proposing and executing launches of missiles and aircraft."""
