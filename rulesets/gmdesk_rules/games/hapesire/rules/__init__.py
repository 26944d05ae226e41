"""The book's rules, as pure functions."""
