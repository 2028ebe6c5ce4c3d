"""One player over many rounds: what its decisions cost, its luck, its trend and its habits."""
