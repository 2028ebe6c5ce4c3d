"""The rules in plain Python: which moves are legal, and where they lead."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from solver.game.cards import ALL_CARDS, Card, CardSet, cards_in, colour_of, number_of, set_of
from solver.game.move import PASS, Move
from solver.game.state import AnyState, State
from solver.game.turn import Turn
from solver.game.variant import Objective, Variant

MOST_MOVES = 20_000  # that an analysis lists: chains of 5s in a composed hand can give millions
FEW_MOVES = 1000  # so many are listed even when the time is up

Plays: TypeAlias = tuple[Card, ...]
# The 5s played and the next card, where no move follows. Every order of those 5s fails alike.
DeadEnds: TypeAlias = set[tuple[CardSet, Card]]
# Lists the moves that begin with some plays, given the turn before the last of them.
Sequel: TypeAlias = Callable[[Turn[State], Plays, CardSet, DeadEnds], Iterator[Move]]


def starter(palettes: Sequence[CardSet], variant: Variant) -> int:
    """The seat that opens a fresh deal."""
    if variant.start_left:
        return (palettes.index(max(palettes)) + 1) % len(palettes)
    return palettes.index(min(palettes))


def legal_moves(position: State) -> Iterator[Move]:
    if not position.is_over:
        yield from moves_staying_in(position)
        if may_pass(position):
            yield from losing_plays(position)
            yield PASS


def moves_staying_in(position: State, among: CardSet = ALL_CARDS) -> Iterator[Move]:
    """The legal moves besides passing that take only the cards `among` from the hand."""
    turn = Turn.begin(position)
    if position.paused and turn.leads(turn.rule):
        yield Move()
    if not position.paused:
        yield from _plays(turn, (), among, set(), _after_playing)
    yield from _discards(turn, (), None, among)


def losing_plays(position: State, among: CardSet = ALL_CARDS) -> Iterator[Move]:
    """Under losing=acts, the plays that end without the lead. They are legal where a pass is."""
    if position.variant.has_losing_plays and not position.paused:
        yield from _plays(Turn.begin(position), (), among, set(), _losing_after)


def is_stuck(position: State) -> bool:
    """Whether the mover can only go out."""
    return next(moves_staying_in(position), None) is None


def may_pass(position: State) -> bool:
    if not position.variant.pass_stuck:
        return True
    # Hidden cards may all be useless, so only a move made of shown cards forbids the pass.
    shown = ALL_CARDS & ~position.unseen
    return next(moves_staying_in(position, shown), None) is None


def after(position: AnyState, move: Move) -> AnyState:
    """The position after a move that is known to be legal."""
    if move.passes and not move.plays:
        return _gone_out(position, position.mover)
    turn = Turn.begin(position)
    turn.make(move)
    return _gone_out(turn.end(), position.mover) if move.passes else turn.end()


def possible_draws(position: State, move: Move) -> list[Card]:
    """The equally likely cards that a legal move may draw; empty unless it draws an unknown card."""
    if not position.has_chance:
        return []
    turn = Turn.begin(position)
    turn.make(move.naming(None))
    return cards_in(turn.unseen) if turn.deck_unknown < position.deck_unknown else []


def outcomes(position: AnyState, move: Move) -> list[tuple[Move, AnyState]]:
    """The equally likely ends of a legal move, each with the move that names its draw."""
    named = [move.naming(card) for card in possible_draws(position, move)] or [move]
    return [(each, after(position, each)) for each in named]


def payoff(finished: State, seat: int, objective: Objective) -> int:
    """What a finished round is worth to a seat."""
    winner = finished.seats_in[0]
    if objective == "win":
        return int(winner == seat)
    sign = 1 if winner == seat else -1
    if objective == "points":
        return sign * finished.winning_points
    return sign * (finished.scores[winner] + finished.winning_points >= finished.target)


def _plays(
    before: Turn[State], played: Plays, among: CardSet, dead_ends: DeadEnds, go_on: Sequel
) -> Iterator[Move]:
    """The moves that play one more card."""
    earlier = set_of(played)
    for card in cards_in(before.playable & among):
        if (earlier, card) not in dead_ends:
            move = None
            for move in go_on(before, (*played, card), among, dead_ends):
                yield move
            if move is None:
                dead_ends.add((earlier, card))


def _after_playing(before: Turn[State], plays: Plays, among: CardSet, dead_ends: DeadEnds) -> Iterator[Move]:
    turn, card = before.copy(), plays[-1]
    turn.play(card)
    if turn.pauses:
        yield Move(plays)
    elif turn.must_play_again(card):
        yield from _plays(turn, plays, among, dead_ends, _after_playing)
    elif targets := turn.targets_of(card):
        for target in targets:
            yield from _actions(turn, plays, target, among)
    else:
        yield from _endings(turn, plays, None, among)


def _actions(before: Turn[State], plays: Plays, target: Card, among: CardSet) -> Iterator[Move]:
    """The moves in which a 1 or a 7 moves this target."""
    if number_of(plays[-1]) == 7:
        turn = before.copy()
        turn.move_target(target, to_canvas=True)
        if turn.leads(turn.rule):
            yield Move(plays, target, to_canvas=True)
            if turn.may_draw_after(target):
                yield Move(plays, target, to_canvas=True, draws=True)
        if turn.start.variant.sevens_canvas:
            return
    turn = before.copy()
    turn.move_target(target, to_canvas=False)
    yield from _endings(turn, plays, target, among)


def _endings(turn: Turn[State], plays: Plays, target: Card | None, among: CardSet) -> Iterator[Move]:
    if turn.leads(turn.rule):
        yield Move(plays, target)
    yield from _discards(turn, plays, target, among)


def _discards(turn: Turn[State], plays: Plays, target: Card | None, among: CardSet) -> Iterator[Move]:
    for card in cards_in(turn.playable & among):
        if turn.leads(colour_of(card)):
            yield Move(plays, target, discard=card)
            if turn.may_draw_after(card):
                yield Move(plays, target, discard=card, draws=True)


def _losing_after(before: Turn[State], plays: Plays, among: CardSet, dead_ends: DeadEnds) -> Iterator[Move]:
    turn, card = before.copy(), plays[-1]
    turn.play(card)
    if turn.must_play_again(card):
        yield from _plays(turn, plays, among, dead_ends, _losing_after)
    elif not turn.pauses:
        targets: Sequence[Card | None] = turn.targets_when_losing(card)
        for target in targets or [None]:
            acted = turn.copy()
            if target is not None:
                acted.move_target(target, to_canvas=False)
            if not acted.leads(acted.rule):
                yield Move(plays, target, passes=True)


def _gone_out(position: AnyState, seat: int) -> AnyState:
    def emptied(values: tuple[int, ...]) -> tuple[int, ...]:
        return (*values[:seat], 0, *values[seat + 1 :])

    return replace(
        position,
        hands=emptied(position.hands),
        palettes=emptied(position.palettes),
        hidden=emptied(position.hidden),
        seats_in=tuple(other for other in position.seats_in if other != seat),
        mover=position.seat_after(seat),
        gone=position.gone | position.hands[seat] | position.palettes[seat],
        gone_hidden=position.gone_hidden + position.hidden[seat],
        paused=False,
    )
