"""Looking for a puzzle in one seeded deal."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, combinations, islice
from typing import NamedTuple

from analyses.puzzles.brief import Brief
from analyses.puzzles.judges import Judge, judge_for
from analyses.puzzles.model import (
    DECK_SHOWN,
    MOST_MOVES,
    Kind,
    Line,
    Origin,
    Puzzle,
    Steps,
    main_line,
    moves_to_win,
)
from analyses.puzzles.solving import has_enough_choices, make_puzzle, unique_solutions
from analyses.puzzles.themes import THEMES, themes_of
from analyses.puzzles.trimming import idle_cards, trimmed
from solver.dealing import deal, shuffled
from solver.game.cards import cards_in, set_of
from solver.game.move import Move
from solver.game.rules import after, is_stuck, moves_staying_in
from solver.game.variant import HAND_SIZE, Variant
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.prover import Prover

_MOST_NODES_A_DEAL = 20_000_000  # a last resort, or one freak deal would end its seed's series
_DEFENCES_TRIED = 8
_SOLUTIONS_TRIED = 8
_MOVES_TRIED = 4
_MOST_HIDDEN = {2: 2, 3: 3, 4: 5}  # by players, up to win in 3
_DEALS_TO_A_CONCESSION = 5  # they are so common that "pass" would be a good guess


class Find(NamedTuple):
    puzzle: Puzzle
    idle_cards: int  # counted only where it matters


@dataclass(frozen=True)
class Prospector:
    """What a deal yields depends on the brief, the seed and the deal's number, not on other deals."""

    brief: Brief
    seed: int

    @cached_property
    def kind(self) -> Kind:
        return self.brief.kind_to_mine()

    @cached_property
    def variant(self) -> Variant:
        return self.brief.variant_to_mine()

    def find_in(self, index: int, prover: Prover) -> Find | None:
        """The first puzzle that play meets. One a deal, so that no two are variations of each other."""
        with prover.portion(nodes=_MOST_NODES_A_DEAL):
            return self._first_find(index, prover)
        if prover.is_spent:
            raise OutOfBudget
        return None

    def _first_find(self, index: int, prover: Prover) -> Find | None:
        brief, lengths = self.brief, self._lengths(index)
        for position, moves in self._positions(index):
            judge = judge_for(self.kind, prover, position.mover)
            if not (self._is_promising(judge, position, index, lengths) and has_enough_choices(position)):
                continue
            for steps in islice(unique_solutions(judge, position, _DEFENCES_TRIED), _SOLUTIONS_TRIED):
                if not self._fits(steps, lengths):
                    continue
                puzzle = make_puzzle(self.kind, judge, steps, Origin(self.seed, index + 1, moves))
                if brief.trim:
                    puzzle = trimmed(judge, puzzle)
                if not (brief.admits(puzzle) and self._fits(puzzle.steps, lengths)):
                    continue
                idle = _idle_count(judge, puzzle) if brief.graded or brief.trim else 0
                if not brief.trim or (idle == 0 and _looks_like_play(puzzle.position)):
                    return Find(puzzle, idle)
        return None

    def _lengths(self, index: int) -> tuple[int, ...]:
        """Those that a deal may give. Short puzzles get fewer deals, or they would crowd out the rest."""
        moves = self.brief.moves
        if self.brief.graded or self.brief.difficulty or self.kind != "win":
            return moves
        return tuple(length for length in moves if index % 2 ** max(0, moves[-1] - max(2, length)) == 0)

    def _positions(self, index: int) -> Iterator[tuple[Position, Line]]:
        """A round of random play for as long as everybody is in, with the moves so far."""
        players = self.brief.players_to_mine()
        position = deal(self.seed, index, players, self.variant, known_deck=self.variant.uses_deck)
        line: Line = ()
        while self._has_cards_enough(position):
            shown = blind_view(position) if self.kind == "blind" else position
            if self._is_in_reach(shown):
                yield shown, line
            turn = _random_turn(position, f"puzzle {self.seed} {index} {len(line)}")
            if turn is None:
                return
            move, position = turn
            line = (*line, move)

    def _has_cards_enough(self, position: Position) -> bool:
        """Without draws, each move costs a card."""
        largest_hand = max(map(position.hand_size, position.seats_in))
        return self.variant.uses_deck or largest_hand >= min(self.brief.moves, default=1)

    def _is_in_reach(self, position: Position) -> bool:
        """Whether the proof is likely to be quick, judged by the cards and so not by the search order."""
        variant, players = self.variant, position.players
        extra_moves = max(0, max(self.brief.moves, default=0) - 3)
        if self.kind == "blind":
            most_hidden = _MOST_HIDDEN[players] + (0 if variant.scoring else extra_moves)
            most_held = 4 if variant.mode == "expert" else HAND_SIZE
            if not 0 < sum(position.hidden) <= most_hidden or position.hand_size(position.mover) > most_held:
                return False
        cards = sum(map(position.hand_size, position.seats_in))
        return not variant.uses_deck or cards <= 4 + (2 if variant.icons else 3) * players + extra_moves

    def _is_promising(self, judge: Judge, position: Position, index: int, lengths: tuple[int, ...]) -> bool:
        if self.brief.seat not in (None, position.turn):
            return False
        if self.kind == "points":
            may_concede = "concede" in self.brief.themes or index % _DEALS_TO_A_CONCESSION == 0
            return _is_about_points(judge, position, may_concede and self.brief.admits_length(1))
        wins_in = partial(judge.prover.wins_in, position, judge.seat)
        # Unless asked for, wins in 1 would crowd out better puzzles.
        return wins_in(max(lengths, default=MOST_MOVES)) and not wins_in(min(lengths, default=2) - 1)

    def _fits(self, steps: Steps, lengths: tuple[int, ...]) -> bool:
        """The tests that need no refutations."""
        return (
            (not lengths or (moves_to_win(steps) or 1) in lengths)
            and len(steps) <= MOST_MOVES
            and all(has_enough_choices(step.position) for step in steps[1:-1])
            and all(THEMES[name].is_shown(steps) for name in self.brief.themes)
            and (not self.brief.graded or bool(themes_of(steps)))
        )


def _idle_count(judge: Judge, puzzle: Puzzle) -> int:
    """On its own main line, or on the one that a check follows if that has more."""
    as_checked = next(unique_solutions(judge, puzzle.position))
    lines = [puzzle.steps] if main_line(as_checked) == puzzle.solution else [puzzle.steps, as_checked]
    return max(len(idle_cards(judge, steps)) for steps in lines)


def _looks_like_play(position: Position) -> bool:
    """The last move must have taken the lead."""
    return position.leader not in (None, position.turn)


def blind_view(position: Position) -> Position:
    """What the mover of a blind puzzle is told. The whole deck would give a hidden hand away."""
    deck = position.deck[:DECK_SHOWN]
    return replace(position.seen_by(position.mover), deck=deck, deck_unknown=position.deck_size - len(deck))


def _is_about_points(judge: Judge, position: Position, may_concede: bool) -> bool:
    """Either several moves win, so that the score decides, or passing is best."""
    if not judge.prover.forces_win(position, judge.seat):
        return may_concede and next(judge.right_moves(position)).passes
    winning = judge_for("win", judge.prover, judge.seat).right_moves(position)
    return len(list(islice(winning, 2))) == 2


def _random_turn(position: Position, key: str) -> tuple[Move, Position] | None:
    """The first move, in a random order, that leaves a reply: few random rounds would reach an endgame."""
    for move in islice(_moves_at_random(position, key), _MOVES_TRIED):
        end = after(position, move)
        if not is_stuck(end):
            return move, end
    return None


def _moves_at_random(position: Position, key: str) -> Iterator[Move]:
    """Some legal moves, those with one card first. Listing them all would take most of the mining time."""
    cards = shuffled(cards_in(position.hands[position.mover]), key)
    for chosen in chain(combinations(cards, 1), combinations(cards, 2)):
        if moves := list(moves_staying_in(position, set_of(chosen))):
            yield moves[shuffled(range(len(moves)), f"{key} {chosen}", 1)[0]]
