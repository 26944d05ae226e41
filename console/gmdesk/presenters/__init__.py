"""Campaign data as styled lines and JSON, shared by the console and the command line."""
