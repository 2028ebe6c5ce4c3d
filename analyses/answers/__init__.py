"""The one analysis behind every figure of a move: what is proved, and the engine's estimate of the rest."""
