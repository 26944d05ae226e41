"""An open campaign, and creating, opening, undoing and recovering one."""
