"""The page and its scripts, each a fixed route to text in memory. No request reaches the file system."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from analyses.players.engine import STRONGEST
from analyses.puzzles.model import HARDEST, KINDS
from analyses.puzzles.themes import THEMES
from red7.web.assets import assets, modules_of
from red7.web.pages import render_page
from red7.wording.rules import TOPICS
from solver.game.variant import HAND_SIZE, MATCH_TARGETS, MODES, Variant


def page_routes() -> list[Route]:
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
    page = render_page("board.html", choices=choices, topics=TOPICS, modules=modules_of("board/main.js"))
    return [_fixed("/", page, "text/html")] + [
        _fixed(f"/static/{name}", text, "text/css" if name.endswith(".css") else "text/javascript")
        for name, text in assets().items()
    ]


def _fixed(path: str, text: str, media_type: str) -> Route:
    async def endpoint(request: Request) -> Response:
        return Response(text, media_type=media_type)

    return Route(path, endpoint)
