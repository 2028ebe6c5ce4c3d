"""Solving many deals, and their statistics."""
