"""A line of play, in sentences: its passes, its draws and how it ends."""

from analyses.solve.solution import Branch, Solution
from red7.wording.cards import card_list
from red7.wording.numbers import counted, exactly
from solver.game.cards import set_of
from solver.game.leading import matching
from solver.game.rules import after, is_stuck
from solver.game.variant import Objective
from solver.position import Position


def why_pass(position: Position, objective: Objective) -> str:
    if is_stuck(position):
        return "stuck, and out"
    if objective != "win" and len(position.seats_in) == 2:
        return "passes early, to limit the winner's score"
    return "passes by choice, and is out"


def branch_sentences(branch: Branch, objective: Objective) -> list[str]:
    count = sum(len(cards) for _, cards in branch.outcomes)
    opening = f"draws one of {counted(count, 'card')}"
    if len(branch.outcomes) == 1:
        return [f"{opening}; which one makes no difference"]
    lines = [f"{opening}; {len(branch.helps)} would help seat {branch.seat}:"]
    for value, cards in branch.outcomes:
        odds = f"{len(cards)} in {count}" + " (helps)" * (cards[0] in branch.helps)
        lines.append(f"- {odds}, value {exactly(value, objective)}: {card_list(set_of(cards))}")
    return lines


def assumption(solution: Solution) -> list[str]:
    """What a best line takes the others to want, where there are several."""
    if len(solution.position.seats_in) == 2:
        return []
    return [
        f"The line assumes that the others combine against seat {solution.seat}, even at their own cost. "
        "For what each would play for itself, use advise."
    ]


def ending(solution: Solution, scores_given: bool) -> list[str]:
    """Who wins at the end of the best line, if it reaches the end of the round."""
    end = solution.position
    for move in solution.line:
        end = after(end, move)
    if not end.is_over:
        return []
    drew = any(move.drawn is not None for move in solution.line)
    sentence = f"{'With these draws, seat' if drew else 'Seat'} {end.winner} wins the round"
    if not end.variant.scoring and solution.objective == "win":
        return [sentence + "."]
    winner, points = end.seats_in[0], end.winning_points
    cards = f" with {card_list(matching(end.palettes[winner], end.rule))}" if points else ""
    sentence += f" and scores {points}{cards}."
    if scores_given or solution.objective == "match":
        sentence += " " + _target_sentence(end, winner, points)
    return [sentence]


def target_without_line(solution: Solution) -> list[str]:
    """A line to the end of the round says this itself."""
    position, value = solution.position, solution.value
    if solution.line or solution.objective == "match" or not position.variant.scoring:
        return []
    if solution.objective == "points" and value and not position.has_chance:
        winner = solution.seat if value > 0 else solution.forced if len(position.seats_in) == 2 else None
        if winner is not None:
            return [_target_sentence(position, winner - 1, int(abs(value)))]
    return [f"To weigh whether this round takes its winner to {position.target}, use --objective match."]


def _target_sentence(position: Position, winner: int, points: int) -> str:
    total, target = position.scores[winner] + points, position.target
    start = f"That takes seat {winner + 1} from {position.scores[winner]} to {total}"
    if total >= target:
        return f"{start}, which reaches the target of {target} and wins the match."
    return f"{start}, {target - total} short of the target of {target}."
