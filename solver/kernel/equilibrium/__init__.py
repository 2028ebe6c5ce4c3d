"""A duel in which neither seat sees the other's hand: its tree of public moves, and regret minimisation."""
