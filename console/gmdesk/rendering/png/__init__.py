"""Boards and plots as PNG images for the forum."""
