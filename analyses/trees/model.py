"""A game tree in which transpositions are merged."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from analyses.notes import Note
from solver.game.cards import card_text
from solver.game.move import Move
from solver.game.variant import Objective
from solver.position import Position

if TYPE_CHECKING:  # `verify` must not load a search
    from solver.search.prover import Result

Keep: TypeAlias = Literal["all", "best", "proof"]
Kind: TypeAlias = Literal["decision", "chance", "terminal"]
Cut: TypeAlias = Literal["depth", "max-nodes", "budget"]

KEEPS: tuple[Keep, ...] = get_args(Keep)
CUTS: tuple[Cut, ...] = get_args(Cut)
FORMAT = 1  # of every exported tree and proof


@dataclass(frozen=True, slots=True)
class Worth:
    """What is proved of a position or a move, for the seat that acts."""

    result: "Result"
    value: Fraction | None
    turns: int | None = None
    bounds: tuple[Fraction, Fraction] | None = None  # in place of a value

    @classmethod
    def between(cls, low: Fraction, high: Fraction, result: "Result", turns: int | None = None) -> "Worth":
        return cls(result, low, turns) if low == high else cls(result, None, turns, (low, high))

    @property
    def limits(self) -> tuple[Fraction, Fraction]:
        """The bounds, or the value twice."""
        if self.value is not None:
            return self.value, self.value
        assert self.bounds is not None
        return self.bounds


@dataclass(frozen=True, slots=True)
class Edge:
    """A move, or below a chance node one card that may be drawn."""

    target: int  # an index into the tree's nodes
    move: Move  # names its card below a chance node
    best: bool = False
    worth: Worth | None = None  # None below a chance node
    probability: Fraction | None = None  # only below a chance node
    on_line: bool = False

    @property
    def text(self) -> str:
        return move_text(self.move)

    @property
    def is_guess(self) -> bool:
        """A move of the best line that is not proved best."""
        return self.on_line and self.worth is not None and not self.best


@dataclass(frozen=True, slots=True)
class Node:
    position: Position  # at a chance node, the card being drawn is a `?` in the hand
    kind: Kind
    seat: int  # from 1: who moves, draws or has won
    depth: int  # the fewest moves from the root; a draw is part of its move
    worth: Worth
    edges: tuple[Edge, ...]  # best first
    cut: Cut | None  # why it has no edges though the round goes on, or not all of them
    omitted: int = 0  # how many edges are left out, where it has some


@dataclass(frozen=True, slots=True)
class Tree:
    nodes: tuple[Node, ...]  # breadth first, from the root
    keep: Keep
    objective: Objective
    winner: int | None  # of a proof, from 1
    world_of: Position | None  # the position with hidden hands, of which the root is one world
    seed: int

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @property
    def is_cut(self) -> bool:
        return any(node.cut for node in self.nodes)

    @property
    def edge_count(self) -> int:
        return sum(len(node.edges) for node in self.nodes)

    @property
    def line_edges(self) -> list[Edge]:
        """The best line, to the end of the round unless a limit is too tight for it."""
        edges, node = [], self.root
        while node.edges and node.edges[0].on_line:
            edges.append(node.edges[0])
            node = self.nodes[node.edges[0].target]
        return edges

    @property
    def line(self) -> list[Move]:
        """Its moves, each naming the card that it draws."""
        moves: list[Move] = []
        for edge in self.line_edges:
            is_draw = edge.probability is not None
            moves.append(moves.pop().naming(edge.move.drawn) if is_draw else edge.move)
        return moves

    @property
    def guesses(self) -> int:
        return sum(edge.is_guess for edge in self.line_edges)

    @property
    def notes(self) -> list[Note]:
        notes = []
        if self.world_of is not None:
            notes.append(Note("one-world", position=self.world_of, seed=self.seed))
        for cut in CUTS:
            if count := sum(node.cut == cut for node in self.nodes):
                notes.append(Note(f"cut-by-{cut}", count=count))
        if self.keep == "proof" and self.is_cut:
            notes.append(Note("proof-incomplete"))
        if count := sum(node.worth.value is None for node in self.nodes):
            notes.append(Note("only-bounds", count=count))
        if self.guesses:
            notes.append(
                Note("best-estimated" if self.keep == "best" else "line-estimated", count=self.guesses)
            )
        return notes


def move_text(move: Move) -> str:
    """An edge's text. A draw is only its card, `(R4)`, since several moves may lead to one chance node."""
    return str(move) if move.drawn is None else f"({card_text(move.drawn)})"
