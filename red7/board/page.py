"""The page, with its scripts and styles."""

from analyses.players.engine import STRONGEST
from analyses.puzzles.model import HARDEST, KINDS
from analyses.puzzles.themes import THEMES
from red7.web.assets import assets, modules_of
from red7.web.pages import render_page
from red7.wording.rules import TOPICS
from solver.game.variant import HAND_SIZE, MATCH_TARGETS, MODES, Variant

INDEX = "index.html"


def page_files(main: str = "board/main.js", template: str = "board.html", **values: object) -> dict[str, str]:
    """Each file's text by its path. They refer to one another by relative addresses."""
    choices = {
        "players": list(MATCH_TARGETS),
        "modes": MODES,
        "scoringModes": [mode for mode in MODES if Variant(mode).scoring],
        "handSize": HAND_SIZE,
        "strongest": STRONGEST,
        "kinds": KINDS,
        "themes": list(THEMES),
        "hardest": HARDEST,
    }
    page = render_page(
        template, choices=choices, topics=TOPICS, main=main, modules=modules_of(main), **values
    )
    return {INDEX: page} | {f"static/{name}": text for name, text in assets().items()}
