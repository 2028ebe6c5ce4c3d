"""Puzzles with one proved solution: mining, judging and storing them."""
