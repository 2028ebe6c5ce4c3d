"""Checking a proof with the plain rules alone. Nothing here imports the kernel, the engine or a search.

Only the root's text is read as a position. Every other position is worked out by the rules and
compared with its node's text. If the walk ends without a fault, every way the others can play and
every draw has been followed to a finished round that the winner has won.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeAlias

from analyses.trees.model import move_text
from analyses.trees.stored import Attributes, Name, StoredProof
from solver.errors import NotationError, quote
from solver.game.legality import why_illegal
from solver.game.move import Move
from solver.game.rules import after, legal_moves, outcomes
from solver.notation.moves import parse_move
from solver.position import Position, parse_position
from solver.search.budget import Monitor

FaultKind: TypeAlias = Literal[
    "missing-reply", "illegal-move", "wrong-child", "false-leaf", "cycle", "false-label", "stray-node"
]


@dataclass(frozen=True, slots=True)
class Fault:
    kind: FaultKind
    node: str
    line: tuple[str, ...]  # the moves from the root to the node
    reason: str

    def __str__(self) -> str:
        where = f" (after {' '.join(self.line)})" if self.line else ""
        return f"{self.kind.replace('-', ' ')} at node {quote(self.node)}{where}: {self.reason}"

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "node": self.node, "line": list(self.line), "reason": self.reason}


@dataclass(frozen=True, slots=True)
class Verification:
    """Whether a proof shows that `winner`, counted from 1, forces the win in `position`."""

    position: Position
    winner: int
    nodes: int
    fault: Fault | None  # the first one, depth first
    world_of: str | None = None  # the file says that the position is one world of this one

    @property
    def valid(self) -> bool:
        return self.fault is None

    def __bool__(self) -> bool:
        return self.valid

    def to_json(self) -> dict[str, Any]:
        return {
            "valid": self.valid,
            "position": str(self.position),
            "winner": self.winner,
            "nodes": self.nodes,
            "fault": None if self.fault is None else self.fault.to_json(),
            "world_of": self.world_of,
        }


def verify_proof(proof: StoredProof, monitor: Monitor | None = None) -> Verification:
    try:
        root = parse_position(proof.nodes[proof.root]["position"])
    except NotationError as error:
        raise NotationError(f"this is not a proof, because its root is no position: {error}") from error
    if root.has_hidden:
        raise NotationError("this is not a proof: its root has hidden hands, and a proof shows them all")
    fault = _Walk(proof, monitor or Monitor()).first_fault(root)
    return Verification(root, proof.winner, len(proof.nodes), fault, proof.world_of)


class _Found(Exception):
    def __init__(self, kind: FaultKind, reason: str) -> None:
        self.kind, self.reason = kind, reason


class _Step(NamedTuple):
    """An arrival at a node."""

    name: Name
    position: Position
    before: Position | None = None
    move: Move | None = None


class _Walk:
    def __init__(self, proof: StoredProof, monitor: Monitor) -> None:
        self._proof, self._monitor = proof, monitor
        self._reached: dict[Name, Position] = {}
        self._path: dict[Name, _Step] = {}  # from the root, in order

    def first_fault(self, root: Position) -> Fault | None:
        try:
            self._visit(_Step(self._proof.root, root))
        except _Found as found:
            line = tuple(move_text(step.move) for step in self._path.values() if step.move)
            return Fault(found.kind, str(next(reversed(self._path))), line, found.reason)
        for name in (*self._proof.nodes, *self._proof.edges):
            if name not in self._reached:
                return Fault("stray-node", str(name), (), "no move of the proof leads to it")
        return None

    def _visit(self, step: _Step) -> None:
        """The rules bound the depth: every turn uses up a card or a seat."""
        self._monitor.check_in("checking the proof", len(self._reached), len(self._proof.nodes))
        self._reached[step.name], self._path[step.name] = step.position, step
        edges = self._proof.edges.get(step.name, [])
        children = list(self._draws(step, edges) if step.position.has_hidden else self._moves(step, edges))
        self._check_labels(step, edges)
        for child in children:
            self._check_child(child)
            if child.name not in self._reached:
                self._visit(child)
        del self._path[step.name]

    def _moves(self, step: _Step, edges: list[Attributes]) -> Iterator[_Step]:
        position, winner = step.position, self._proof.winner
        if winner - 1 not in position.seats_in:
            raise _Found("false-leaf", f"seat {winner} is not in the round, so it cannot win")
        if not edges and not position.is_over:
            self._refuse_leaf(step)
        is_reply = position.turn != winner  # and then one move more than the edges shows any that is missing
        replies = {
            str(move): move for move in islice(legal_moves(position), len(edges) + 1 if is_reply else 0)
        }
        moves = [replies.get(edge["move"]) or _legal(position, edge["move"]) for edge in edges]
        given = set(moves)
        for text, move in replies.items():
            if move not in given:
                raise _Found("missing-reply", f"seat {position.turn} can also play {text}")
        for edge, move in zip(edges, moves, strict=True):
            yield _Step(edge["target"], after(position, move), position, move)

    def _draws(self, step: _Step, edges: list[Attributes]) -> Iterator[_Step]:
        assert step.before is not None and step.move is not None
        if not edges:
            self._refuse_leaf(step)
        draws = {move_text(move): (move, child) for move, child in outcomes(step.before, step.move)}
        chance = str(Fraction(1, len(draws)))
        for edge in edges:
            if edge["move"] not in draws:
                raise _Found("illegal-move", f"{quote(edge['move'])} is not a card that can be drawn")
            if edge.get("probability", chance) != chance:
                raise _Found("false-label", f"the probability of {edge['move']} is {chance}")
            move, child = draws[edge["move"]]
            yield _Step(edge["target"], child, step.position, move)
        for text in sorted(draws.keys() - {edge["move"] for edge in edges}):
            raise _Found("missing-reply", f"the draw can also be {text}")

    def _refuse_leaf(self, step: _Step) -> None:
        node = self._proof.nodes[step.name]
        cause = "the export was cut here" if node.get("cut") else "the proof ends here"
        raise _Found("false-leaf", f"{cause}, but the round is not over, so a move or reply is missing")

    def _check_child(self, child: _Step) -> None:
        assert child.move is not None
        move, target = move_text(child.move), quote(str(child.name))
        if child.name in self._path:
            raise _Found("cycle", f"{move} leads back to node {target}")
        if child.name not in self._proof.nodes:
            raise _Found("wrong-child", f"{move} leads to node {target}, which does not exist")
        if child.name in self._reached:
            is_right = self._reached[child.name] == child.position
        else:
            is_right = self._proof.nodes[child.name]["position"] == str(child.position)
        if not is_right:
            reason = f"{move} leads to the position {child.position}, and node {target} holds another"
            raise _Found("wrong-child", reason)

    def _check_labels(self, step: _Step, edges: list[Attributes]) -> None:
        """A reader would believe what a verified file says of its nodes, so that must be true too."""
        position = step.position
        seat, kind = position.turn, "terminal" if position.is_over else "decision"
        if position.has_hidden and step.before is not None:
            seat, kind = step.before.turn, "chance"
        result, value = ("win", "1") if seat == self._proof.winner else ("loss", "0")
        node = self._proof.nodes[step.name]
        for name, truth in (("kind", kind), ("seat", seat), ("result", result), ("value", value)):
            if node.get(name, truth) != truth:
                raise _Found("false-label", f"its {name} is {truth!r}, not {quote(repr(node[name]))[1:-1]}")
        for edge in edges:
            if (edge.get("result", result), edge.get("value", value)) != (result, value):
                raise _Found("false-label", f"{quote(edge['move'])} is a {result}, of value {value}")


def _legal(position: Position, text: str) -> Move:
    try:
        move = parse_move(text)
    except NotationError as error:
        raise _Found("illegal-move", str(error)) from error
    if move.drawn is not None:
        raise _Found("illegal-move", f"{quote(text)} chooses its draw, which is for a chance node to do")
    if reason := why_illegal(position, move):
        raise _Found("illegal-move", f"{quote(text)} is not legal: {reason}")
    return move
