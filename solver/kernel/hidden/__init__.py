"""Hidden hands: one world at a time, or in a basic duel whole families of hands at once."""
