"""How an action is declared, filled in from text, previewed and run."""
