"""Reading and writing the text of cards, positions and moves."""
