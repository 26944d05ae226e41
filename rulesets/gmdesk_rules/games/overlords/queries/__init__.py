"""Read-only functions and calculators over a `World`, shared by actions, procedures and views."""
