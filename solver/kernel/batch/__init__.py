"""Positions taken straight from their text: building them in Python costs as much as their search."""
