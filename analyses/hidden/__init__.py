"""Hidden hands: their worlds, and what holds in all of them."""
