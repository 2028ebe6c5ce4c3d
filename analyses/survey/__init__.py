"""Solving many seeded deals, and their statistics."""
