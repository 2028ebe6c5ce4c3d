"""Expected values over an unknown deck, and random playouts."""
