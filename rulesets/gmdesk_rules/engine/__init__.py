"""The engine: the state, actions, dice, storage, views and text that all games share."""
