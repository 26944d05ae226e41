"""The panes and the report. Each view is built for the master, or from what one side knows."""
