"""The game's rules, as functions that use no `World` and roll no dice."""
