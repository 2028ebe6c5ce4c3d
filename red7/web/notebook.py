"""Positions and solutions draw themselves in notebooks. Importing this module registers the drawings."""

from red7.web.cards import table_svg
from solver.pictures import draw
from solver.position import Position

draw.register(Position, table_svg)
