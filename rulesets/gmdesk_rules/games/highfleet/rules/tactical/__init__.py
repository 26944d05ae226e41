"""The rules of the board, as functions that change nothing."""
