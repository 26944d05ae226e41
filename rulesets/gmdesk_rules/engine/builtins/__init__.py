"""The actions that every campaign has."""
