"""The panels of a pane: a listing, a board, a plot or the log, and the detail beside it."""
