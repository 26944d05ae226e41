"""Functions that read a `World` and do not change it."""
