"""The discrete-event simulation that advances the game clock."""
