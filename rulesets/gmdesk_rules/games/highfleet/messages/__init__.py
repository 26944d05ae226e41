"""Messages shared by the panes, the log and the reports. None reveals more than a side knows of its own entities."""
