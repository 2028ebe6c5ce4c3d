"""A game tree as indented text."""

import sys
from collections import Counter
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from analyses.trees.model import Edge, Tree
from red7.terminal.cards import coloured
from red7.terminal.table import position_table
from red7.wording.trees import cut_words, edge_words, line_words, marked_move, node_words, size, title

_GUIDES = ("├─ ", "└─ ", "│  ")
_ASCII_GUIDES = ("|- ", "`- ", "|  ")
_LONG = 200  # edges


def tree_page(tree: Tree) -> list[RenderableType]:
    lines = Text("\n").join(_Outline(tree).lines())
    legend = 'A result is for the seat that moves; * marks a best move; "in N" counts the winner\'s moves.'
    if tree.guesses:
        legend += " ~ marks an estimate of the best move."
    if tree.edge_count > _LONG:
        legend += " For less, try --max-nodes 60 or --keep best; to explore it, --out tree.html."
    return [
        position_table(tree.root.position),
        "",
        lines,
        "",
        *map(coloured, filter(None, [line_words(tree)])),
        Text(f"{title(tree)}: {size(tree)}."),
        Text(legend, "dim"),
        *map(Text, tree.notes),
    ]


class _Outline:
    """A position that several lines reach is written out once, numbered, and referred to elsewhere."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._arrivals = Counter(edge.target for node in tree.nodes for edge in node.edges)
        self._numbers: dict[int, int] = {}
        is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        self._fork, self._corner, self._trunk = _GUIDES if is_unicode else _ASCII_GUIDES

    def lines(self) -> Iterator[Text]:
        root = self._tree.root
        cut = f" [{cut_words(root)}]" if root.cut else ""
        yield Text(node_words(root, self._tree.objective).capitalize() + cut, "bold")
        yield from self._below(0, "")

    def _below(self, index: int, indent: str) -> Iterator[Text]:
        node = self._tree.nodes[index]
        for edge in node.edges:
            is_last = edge is node.edges[-1]
            is_repeat = edge.target in self._numbers
            actor = "draws" if node.kind == "chance" else f"seat {node.seat}"
            words = edge_words(edge, self._tree.objective)
            guide = indent + (self._corner if is_last else self._fork)
            yield coloured(f"{guide}{actor} {marked_move(edge)}  {words}{self._remark(edge)}")
            if not is_repeat:
                yield from self._below(edge.target, indent + ("   " if is_last else self._trunk))

    def _remark(self, edge: Edge) -> str:
        target = self._tree.nodes[edge.target]
        remark = ""
        if target.kind == "terminal" or edge.worth is None:
            remark = "; " + node_words(target, self._tree.objective)
        if edge.target in self._numbers:
            return f"{remark} [as #{self._numbers[edge.target]}]"
        if target.cut:
            remark += f" [{cut_words(target)}]"
        if target.edges and self._arrivals[edge.target] > 1:
            self._numbers[edge.target] = len(self._numbers) + 1
            return f"{remark} [#{len(self._numbers)}]"
        return remark
