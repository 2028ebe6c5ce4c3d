"""The guided search: who wins where every card is known, searched in the order of a network's guesses."""
