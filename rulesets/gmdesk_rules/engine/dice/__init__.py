"""Dice notation, rolls and exact odds. Imports nothing heavy, so that `gmdesk roll` starts fast."""
