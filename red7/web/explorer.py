"""A game tree as one offline page, to click through."""

from typing import Any

from analyses.trees.model import Edge, Node, Tree
from red7.web.cards import seat_states
from red7.web.pages import render_page
from red7.wording.moves import caption
from red7.wording.trees import cut_words, edge_words, node_words, size, title
from solver.game.cards import COLOUR_LETTERS, COLOUR_NAMES, COLOURS, card_text, set_text
from solver.game.leading import RULE_NAMES, matching
from solver.position import Position


def explorer_page(tree: Tree) -> str:
    """The page holds no rules: all that it shows is worked out here."""
    data = {
        "colours": {COLOUR_LETTERS[colour]: COLOUR_NAMES[colour] for colour in COLOURS},
        "rules": {COLOUR_LETTERS[colour]: RULE_NAMES[colour] for colour in COLOURS},
        "nodes": [_node(node, tree) for node in tree.nodes],
    }
    return render_page("explorer.html", title=title(tree), size=size(tree), notes=tree.notes, data=data)


def _node(node: Node, tree: Tree) -> dict[str, Any]:
    position = node.position
    fields = {
        "position": str(position) if node.kind == "decision" else "",
        "verdict": node_words(node, tree.objective).capitalize(),
        "result": node.worth.result,
        "cut": cut_words(node),
        "rule": COLOUR_LETTERS[position.rule],
        "seats": [_seat(node, seat) for seat in range(position.players)],
        "moves": [_move(edge, tree) for edge in node.edges],
    }
    return fields | ({"deck": _deck(position)} if position.variant.uses_deck else {})


def _seat(node: Node, seat: int) -> list[str]:
    """The hand, the palette, its matching cards, and what to say of the seat."""
    position = node.position
    states = seat_states(position, seat)
    if node.kind == "chance":
        states = ["draws"] * (seat + 1 == node.seat) + [state for state in states if state != "to move"]
    palette = position.palettes[seat]
    hand = set_text(position.hands[seat]) + "?" * position.hidden[seat]
    return [hand, set_text(palette), set_text(matching(palette, position.rule)), ", ".join(states)]


def _deck(position: Position) -> tuple[str, int]:
    return "".join(map(card_text, position.deck)) + "?" * bool(position.deck_unknown), position.deck_size


def _move(edge: Edge, tree: Tree) -> list[Any]:
    """The target, the text, the words, the worth, the result to colour it by, and whether it is best."""
    objective = tree.objective
    if edge.worth is None:
        words = node_words(tree.nodes[edge.target], objective)
        return [edge.target, edge.text, words, edge_words(edge, objective), "chance", False]
    return [
        edge.target,
        edge.text,
        caption(edge.move),
        edge_words(edge, objective),
        edge.worth.result,
        edge.best,
    ]
