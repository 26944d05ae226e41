"""The panes and the report."""
