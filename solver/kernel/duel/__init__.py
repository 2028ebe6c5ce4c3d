"""The best-first search of duels with icons."""
