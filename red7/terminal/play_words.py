"""What `play` says."""

from rich.text import Text

from analyses.rounds.choice import Choice
from analyses.rounds.game import Game, last_mover
from red7.terminal.cards import cards_label, coloured
from red7.terminal.layout import Columns
from red7.wording.numbers import counted, listed
from red7.wording.verdict import value_sentences, verdict
from solver.game.leading import matching
from solver.game.rules import is_stuck
from solver.position import Position

HELP = Columns(
    [
        (coloured("R7  :G2  R7:G2"), "play a card, discard one, or both"),
        (coloured(":G5+  stop"), "discard and draw; end the turn after a 3 has drawn"),
        (coloured("B5.R2  Y1xV7"), "with icons: a 5 plays again; a 1 takes a card"),
        (coloured("R7cG2  R7dG2"), "with icons: a 7 moves a card to the canvas, or onto the deck"),
        ("pass", "go out of the round"),
        ("moves", "list your legal moves"),
        ("hint", "ask the solver, which looks only at what you can see"),
        ("undo", "take back your last move"),
        ("save [FILE]", "write this round to a file"),
        ("table", "show the table again"),
        ("quit", "leave"),
    ]
)


def welcome(game: Game) -> list[Text]:
    position = game.position
    what = f"A match to {position.target}" if game.match else "One round"
    sight = "All hands are shown." if game.open else "The solver cannot see your hand."
    return [
        Text(f"{what} in {position.variant.mode} mode, seed {game.seed}. You are seat {game.seat}. {sight}"),
        coloured("Type a move (R7, :G2, R7:G2, pass) or moves, hint, undo, save, help, quit."),
    ]


def last_move(game: Game) -> Text:
    seat, move = last_mover(game) + 1, game.moves[-1]
    words = "" if move.passes else f" ({move.in_words()})"
    return coloured(f"{'You' if seat == game.seat else f'Seat {seat}'}: {move}{words}")


def legal_moves(position: Position) -> Text:
    return coloured("  ".join(map(str, position.moves())) or "The round is over.")


def hint(choice: Choice) -> list[Text]:
    move, solution = choice.move, choice.solution
    advice = coloured(f"Hint: {move}" + ("" if move.passes else f" ({move.in_words()})"))
    if solution is None:
        return [advice, Text("Not proved best: it was chosen as if the deck's unknown cards were not there.")]
    if solution.best[0] != move:
        return [advice, Text("Not proved best: the budget ran out.")]
    return [advice, Text(verdict(solution)), *map(Text, value_sentences(solution)[:1])]


def has_next_round(game: Game) -> bool:
    return game.match and not game.match_winners


def standing(game: Game) -> list[Text]:
    """What the person can do now, or how the round and the match have ended."""
    position = game.position
    if not position.is_over:
        if is_stuck(position):
            return [Text("No move keeps you in: pass, or undo.")]
        return [Text("Your 3 has drawn: discard, stop or pass." if position.paused else "Your move.")]
    outcome = Text(
        "You win the round" if game.winner == game.seat else f"Seat {game.winner} wins the round", "bold"
    )
    if position.variant.scoring:
        cards = matching(position.palettes[position.seats_in[0]], position.rule)
        outcome.append(f", for {counted(position.winning_points, 'point')}: ").append_text(cards_label(cards))
    lines = [outcome if position.variant.scoring else outcome.append(".")]
    if game.match:
        lines.append(Text(_match_standing(game)))
    then = "deals the next round" if has_next_round(game) else "leaves"
    return [*lines, Text(f"Enter {then}; you can still save or undo.")]


def _match_standing(game: Game) -> str:
    scores = (
        "Scores: " + ", ".join(f"seat {seat} has {score}" for seat, score in enumerate(game.scores, 1)) + "."
    )
    winners = game.match_winners
    if not winners:
        return scores
    cause = "" if max(game.scores) >= game.position.target else " Too few cards are left to deal."
    if len(winners) > 1:
        return f"{scores}{cause} Seats {listed([str(seat) for seat in winners])} share the match."
    return f"{scores}{cause} {'You win' if winners == (game.seat,) else f'Seat {winners[0]} wins'} the match."
