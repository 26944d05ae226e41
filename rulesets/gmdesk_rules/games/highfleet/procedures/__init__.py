"""Functions that change the world and log events. Both actions and the clock simulation call them."""
