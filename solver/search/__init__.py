"""The engine's Python face: budgets, values and the game's questions."""
