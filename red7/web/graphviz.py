"""A game tree as DOT, and as pictures that Graphviz lays out."""

import shutil
import subprocess
import textwrap
from collections import Counter
from collections.abc import Mapping
from html import escape
from typing import Any

import pydot

from analyses.trees.graph import edge_attributes, graph_attributes, node_attributes, node_name
from analyses.trees.model import Edge, Node, Tree
from red7.web.cards import FAINT, FILLS, INKS, PAPER, TEXT
from red7.wording.trees import cut_words, line_words, node_words, title
from solver.errors import Red7Error
from solver.game.cards import COLOUR_LETTERS, CardSet, Colour, card_text, cards_in, colour_of

_FONT = "Helvetica"
_RESULT_FILLS = {"win": "#dcf1dd", "loss": "#fadfdc", "open": "#fdf1c9", "unknown": "#e6e6ea"}
# Above this many edges, Graphviz needs minutes to polish a layout, so it is told not to.
_MOST_POLISHED = 400
_ROUGH_LAYOUT = {"splines": "line", "nslimit": 1, "nslimit1": 1, "mclimit": 0.1}
_WIDE_FAN = 5  # edges
_KEY = "Each seat shows hand / palette. A result is for the seat to move. Bold moves are best."
_LINE_COLOUR = "#1558c0"
# Graphviz keeps a group in a row.
_ON_LINE: dict[str, Any] = {"group": "line", "color": _LINE_COLOUR, "penwidth": 2}


def dot_text(tree: Tree, with_cards: bool = False) -> str:
    """The data of every other format, plus the attributes that draw it. Cards make it far longer."""
    legend = "Blue is the best line" + ", and ~ marks an estimate of the best move" * bool(tree.guesses) + "."
    sentences = [f"{title(tree)}.", _KEY, legend, line_words(tree), *tree.notes]
    caption = [line for sentence in sentences for line in textwrap.wrap(sentence, 90)]
    graph = pydot.Dot(
        "red7",
        graph_type="digraph",
        **_as_text(graph_attributes(tree)),
        **(_ROUGH_LAYOUT if tree.edge_count > _MOST_POLISHED else {}),
        label=f"<<br/>{'<br/>'.join(map(escape, caption))}>",
        fontname=_FONT, fontsize=11, fontcolor=FAINT, bgcolor="white",
        rankdir="LR", nodesep=0.15, ranksep=0.3, pad=0.15,
    )  # fmt: skip
    graph.set_node_defaults(fontname=_FONT, fontsize=11, fontcolor=TEXT, color=FAINT, height=0.3, margin=0.06)
    graph.set_edge_defaults(fontsize=12, arrowsize=0.6)
    on_line = {0, *(edge.target for edge in tree.line_edges)}
    arrivals = _arrivals(tree)
    for index, node in enumerate(tree.nodes):
        look = _look(node, tree, with_cards, arrivals.get(index)) | (_ON_LINE if index in on_line else {})
        graph.add_node(pydot.Node(node_name(index), **_as_text(node_attributes(node)), **look))
    edges = ((index, edge) for index, node in enumerate(tree.nodes) for edge in node.edges)
    for key, (index, edge) in enumerate(edges):
        source, target = node_name(index), node_name(edge.target)
        graph.add_edge(
            pydot.Edge(source, target, key=f"e{key}", **_as_text(edge_attributes(edge)), **_stroke(edge))
        )
    return str(graph.to_string())


def find_graphviz() -> str:
    program = shutil.which("dot")
    if program is None:
        raise Red7Error(
            "pictures need Graphviz, and its program dot is not on PATH: install it "
            "(apt install graphviz, brew install graphviz), or write .html or .dot, which need nothing"
        )
    return program


def picture(tree: Tree, kind: str) -> bytes:
    """`kind` is svg or png."""
    done = subprocess.run(
        [find_graphviz(), f"-T{kind}"], input=dot_text(tree, with_cards=True).encode(), capture_output=True
    )
    if done.returncode or not done.stdout:
        cause = (
            done.stderr.decode(errors="replace").strip()[-500:]
            or f"nothing, with exit status {done.returncode}"
        )
        raise Red7Error(
            f"Graphviz could not draw the tree, and said: {cause}. A .html file needs no Graphviz"
        )
    return done.stdout


def _as_text(attributes: Mapping[str, Any]) -> dict[str, Any]:
    return {name: str(value) for name, value in attributes.items()}


def _arrivals(tree: Tree) -> dict[int, Edge]:
    """Edges for their nodes to repeat: in a wide fan, Graphviz sets a label beside the wrong node."""
    counts = Counter(edge.target for node in tree.nodes for edge in node.edges)
    fans = (node.edges for node in tree.nodes if len(node.edges) >= _WIDE_FAN)
    return {edge.target: edge for fan in fans for edge in fan if counts[edge.target] == 1}


def _look(node: Node, tree: Tree, with_cards: bool, arrival: Edge | None) -> dict[str, Any]:
    after = f"after {arrival.text}, " if arrival and node.kind != "terminal" else ""
    lines = [after + node_words(node, tree.objective), *filter(None, [cut_words(node)])]
    if node.kind != "decision":
        label = "\\n".join(lines)
    else:
        label = _table(node, lines) if with_cards else "\\n".join([str(node.position), *lines])
    return {
        "label": label,
        "shape": "ellipse" if node.kind == "chance" else "box",
        "style": "filled,rounded" + ",dashed" * bool(node.cut),
        "fillcolor": PAPER if node.kind == "terminal" else _RESULT_FILLS[node.worth.result],
    }


def _table(node: Node, lines: list[str]) -> str:
    """The cards in aligned columns, above the words."""
    position = node.position
    hand_width = max(hand.bit_count() for hand in position.hands)
    palette_width = max(palette.bit_count() for palette in position.palettes)
    rows = []
    for seat in position.seats_in:
        name = f"<b>{seat + 1}:</b>" if seat == position.mover else f"{seat + 1}:"
        hand, palette = (
            _chips(position.hands[seat], hand_width),
            _chips(position.palettes[seat], palette_width),
        )
        rows.append(f"<td>{name}</td>{hand}<td>/</td>{palette}")
    rows[0] += '<td align="right" width="34">rule</td>' + _chip(COLOUR_LETTERS[position.rule], position.rule)
    rows += [f'<td colspan="{hand_width + palette_width + 4}">{escape(line)}</td>' for line in lines]
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<<table border="0" cellspacing="2" cellpadding="1">{body}</table>>'


def _chips(cards: CardSet, width: int) -> str:
    chips = [_chip(card_text(card), colour_of(card)) for card in cards_in(cards)]
    return "".join(chips) + "<td></td>" * (width - len(chips))


def _chip(text: str, colour: Colour) -> str:
    size = 'fixedsize="true" width="24" height="17"'
    return f'<td bgcolor="{FILLS[colour]}" {size}><font color="{INKS[colour]}"><b>{text}</b></font></td>'


def _stroke(edge: Edge) -> dict[str, Any]:
    label = edge.text if edge.probability is None else f"{edge.text} {edge.probability}"
    colour = _LINE_COLOUR if edge.on_line else TEXT if edge.best else FAINT
    return {
        "label": label + " ~" * edge.is_guess,
        "fontname": _FONT + "-Bold" * edge.best,
        "fontcolor": colour,
        "color": colour,
        "penwidth": 3 if edge.on_line else 2 if edge.best else 0.7,
        "style": "solid" if edge.probability is None else "dotted",
    }
