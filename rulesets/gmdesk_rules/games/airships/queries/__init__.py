"""Read-only functions over a `World`, shared by procedures, actions and views."""
