"""A round as a PettingZoo environment."""
