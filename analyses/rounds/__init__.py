"""Rounds that people play: records, their review, and games against the solver."""
