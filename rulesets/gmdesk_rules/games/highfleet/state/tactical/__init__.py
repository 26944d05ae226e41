"""The saved state of battles on the tactical board."""
