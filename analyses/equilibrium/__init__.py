"""The game value and the unexploitable strategy of a duel in which neither seat sees the other's hand."""
