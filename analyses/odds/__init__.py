"""The exact chance that a player has no legal move."""
