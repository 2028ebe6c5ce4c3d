"""An exact solver and endgame analyser for the card game Red7."""
