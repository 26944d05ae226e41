"""Queries about battles on the tactical board."""
