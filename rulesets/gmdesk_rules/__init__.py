"""The engine of gmdesk and its games."""
