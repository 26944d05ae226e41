"""The panes of the console, and the report to a side."""
