"""The procedures of the tactical board, which roll dice and log events."""
