"""An exact solver and endgame analyser for the card game Red7.

>>> import red7
>>> position = red7.parse("R7O3G2/B4 | Y6I5V1/G5")
>>> red7.solve(position).best
(<Move R7>,)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from red7.shadowing import refuse_shadowed_packages

refuse_shadowed_packages()

from red7.web import notebook as _notebook  # noqa: E402, F401  (registers the drawings)
from red7.wording import notes as _notes  # noqa: E402, F401  (registers the sentences)
from solver.errors import BotError, Cancelled, IllegalMoveError, NotationError, Red7Error  # noqa: E402
from solver.game.move import Move  # noqa: E402
from solver.game.named_cards import Card, Colour  # noqa: E402
from solver.position import Position  # noqa: E402
from solver.position import parse_position as parse  # noqa: E402
from solver.search.budget import Progress  # noqa: E402

__all__ = [
    "Advice", "BotError", "Cancelled", "Card", "Colour", "IllegalMoveError", "Move", "NotationError",
    "Position", "Progress", "Red7Error", "Solution", "advise", "arena", "coach", "deal", "doomed", "env",
    "equilibrium", "odds", "parse", "play", "puzzle", "review", "rules", "solve", "survey", "tree", "verify",
]  # fmt: skip
_CLASS_MODULES = {"Advice": "analyses.advice.model", "Solution": "analyses.solve.solution"}

if TYPE_CHECKING:
    from analyses.advice.model import Advice
    from analyses.solve.solution import Solution
    from red7.api.advise import advise
    from red7.api.arena import arena
    from red7.api.coach import coach
    from red7.api.deal import deal
    from red7.api.doomed import doomed
    from red7.api.env import env
    from red7.api.equilibrium import equilibrium
    from red7.api.odds import odds
    from red7.api.play import play
    from red7.api.puzzle import puzzle
    from red7.api.review import review
    from red7.api.rules import rules
    from red7.api.solve import solve
    from red7.api.survey import survey
    from red7.api.tree import tree
    from red7.api.verify import verify
else:

    def __getattr__(name: str) -> object:
        """Import a function at its first use: some need libraries that are slow to load."""
        if name not in __all__:
            raise AttributeError(f"module 'red7' has no attribute {name!r}")
        module = _CLASS_MODULES.get(name, f"red7.api.{name}")
        return globals().setdefault(name, getattr(import_module(module), name))

    def __dir__() -> list[str]:
        return __all__
