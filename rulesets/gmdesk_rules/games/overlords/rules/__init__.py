"""The rules of the book, as pure functions."""
