"""The rules in plain Python: cards, moves, states and a seat's view."""
