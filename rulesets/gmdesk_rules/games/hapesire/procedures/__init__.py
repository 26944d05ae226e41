"""The steps that actions are made of. They roll dice, change the world and log events."""
