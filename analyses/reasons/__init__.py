"""Why a move is good: facts of the table, computed by the plain rules from what the mover sees."""
