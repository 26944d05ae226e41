"""Exporting files, and delivering them to the master."""
