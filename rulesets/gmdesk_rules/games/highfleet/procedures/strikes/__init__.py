"""The procedures of a strike, from its launch to its removal."""
