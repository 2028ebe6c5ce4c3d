"""What to play at a real table, by the engine. Estimates, with the proofs that come cheaply."""
