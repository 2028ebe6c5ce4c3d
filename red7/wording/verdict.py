"""A solution's verdict and value, in sentences."""

from analyses.reasons.why import reasons_for
from analyses.solve.solution import Solution
from red7.wording.moves import is_telling, winner_moves
from red7.wording.numbers import approximate, bounds_words, close_value, counted, exactly, percent, span
from red7.wording.reasons import why
from solver.game.move import PASS
from solver.game.rules import is_stuck

_UNITS = {"win": "chance of winning", "points": "points", "match": "match value"}
_ESTIMATES = {
    "decks": ("sampled deck order", "It lets both sides foresee the draws"),
    "playouts": ("sample", "It comes from random playouts"),
}


def verdict(solution: Solution) -> str:
    """One line: who wins, and what to play."""
    position = solution.position
    proved = outcome(solution)
    if not solution.best or is_stuck(position):
        return proved + "."
    move = solution.best[0].in_words()
    if solution.seat != position.turn:
        return f"{proved}. Seat {position.turn} is to move: {move}."
    if solution.result == "win" and (solution.objective == "win" or _keeps_win(solution)):
        return f"{proved}: {move}."
    return f"{proved}. {_advice(solution)}: {move}."


def outcome(solution: Solution) -> str:
    """What is proved of who wins."""
    return _hidden_outcome(solution) if solution.position.has_hidden else _open_outcome(solution)


def _keeps_win(solution: Solution) -> bool:
    """Playing for points or the match, the best move may give up a forced win."""
    return bool(solution.moves) and solution.moves[0].result == "win" and is_proved_best(solution)


def why_solved(solution: Solution) -> list[str]:
    """The reasons for the mover's first move: one paragraph, or none. Advice brings its own."""
    if not solution.moves or solution.seat != solution.position.turn or solution.advice is not None:
        return []
    first = solution.moves[0]
    worse = (row.move for row in solution.moves if (row.result, row.value) != (first.result, first.value))
    reasons = why(reasons_for(solution.position, first.move, next(worse, None)))
    return [f"Why {first.move}: {reasons}"] if reasons else []


def is_proved_best(solution: Solution) -> bool:
    """It keeps the proved value, or its bounds clear every other move's."""
    if solution.exact or solution.close or not solution.moves:
        return solution.exact or solution.close
    first, *others = solution.moves
    if first.value is not None and first.value == solution.value:
        return True
    limits = [row.limits for row in others]
    if first.limits is None or None in limits:
        return False
    if solution.seat == solution.position.turn:
        return all(first.limits[0] >= each[1] for each in limits if each)
    return all(first.limits[1] <= each[0] for each in limits if each)


def _advice(solution: Solution) -> str:
    if not is_proved_best(solution):
        return "Best by estimate" if solution.method else "Best guess"
    if solution.objective != "win":
        return f"Best for {'points' if solution.objective == 'points' else 'the match'}"
    if solution.result == "loss":
        return "Longest resistance" if solution.turns else "Best try"
    return "Best" if solution.value or solution.share or solution.bounds else "Best try"


def _open_outcome(solution: Solution) -> str:
    position, seat = solution.position, solution.seat
    if solution.result == "win":
        if solution.turns is not None and (moves := winner_moves(solution.turns)):
            return f"Seat {seat} wins in {counted(moves, 'move')}"
        if solution.turns == 0:
            return f"Seat {seat} wins, because seat {position.turn} is stuck"
        return f"Seat {seat} wins" + _whatever(solution)
    if solution.result == "loss":
        if seat == position.turn and is_stuck(position):
            return f"Seat {seat} is stuck and loses" + (
                f": seat {solution.forced} wins" if solution.forced else ""
            )
        if solution.forced is None:
            return f"Seat {seat} loses: no line wins unless another seat passes while able to move"
        moves = winner_moves(solution.turns or 0)
        how = f" in {counted(moves, 'move')}" if moves else _whatever(solution)
        return f"Seat {seat} loses: seat {solution.forced} wins{how}"
    if solution.result == "open":
        causes = ["the draw"] * position.has_chance + ["what the others choose"] * _has_rivals(solution)
        return f"Open for seat {seat}: it hangs on {' and on '.join(causes)}"
    return _unknown(solution)


def _hidden_outcome(solution: Solution) -> str:
    if solution.result == "win":
        return f"Seat {solution.seat} wins against every possible hand"
    if solution.result == "loss":
        if solution.seat == solution.position.turn and is_stuck(solution.position):
            return f"Seat {solution.seat} is stuck and loses"
        return f"Seat {solution.seat} loses against every possible hand"
    if solution.result == "open":
        return f"Open for seat {solution.seat}: no one strategy is sure to win, but it is not lost"
    return _unknown(solution)


def _unknown(solution: Solution) -> str:
    cause = "interrupted" if solution.interrupted else "not settled within the budget"
    return f"Unknown for seat {solution.seat}: {cause}"


def _has_rivals(solution: Solution) -> bool:
    return len(solution.position.seats_in) > 2


def _whatever(solution: Solution) -> str:
    if solution.position.has_chance:
        return " whatever is drawn"
    return " whatever the others do" if _has_rivals(solution) else " by force"


def value_sentences(solution: Solution, with_estimates: bool = True) -> list[str]:
    """What is proved of the value, then what is only estimated."""
    if solution.position.has_hidden:
        return _world_sentences(solution, with_estimates)
    found = []
    objective = solution.objective
    against = ", against all the others together" if _has_rivals(solution) else ""
    subject = f"Seat {solution.seat}'s {_UNITS[objective]}{against}"
    if objective == "points" and solution.position.has_chance:
        subject = f"Seat {solution.seat}'s expected points{against}"
    if solution.value is not None and (objective != "win" or 0 < solution.value < 1):
        found.append(f"{subject}: {exactly(solution.value, objective)}.{_meaning(solution)}")
    elif solution.value == 0 and solution.result == "open":
        found.append(f"Seat {solution.seat} can guarantee nothing against best opposition.")
    elif solution.value is None and solution.bounds is not None:
        between = f"proved to lie between {bounds_words(solution.bounds, objective, 'and')}"
        found.append(
            f"{subject}: {', '.join(filter(None, [close_value(solution.bounds, objective), between]))}."
        )
    if with_estimates and solution.estimate is not None and solution.method in _ESTIMATES:
        sample, caveat = _ESTIMATES[solution.method]
        found.append(
            f"Estimate: {approximate(solution.estimate, objective)}{_interval(solution)} over "
            f"{counted(solution.samples or 0, sample)}. {caveat}, so it is not the true value."
        )
    return found


def _meaning(solution: Solution) -> str:
    if solution.objective == "points":
        return " That is the winner's score, counted as minus if another seat wins." * (
            solution.value is not None and solution.value <= 0
        )
    if solution.objective == "match":
        target = solution.position.target
        return f" It is +1 if this round takes the seat to {target}, -1 if it takes another seat there."
    return ""


def _interval(solution: Solution) -> str:
    if solution.interval is None:
        return ""
    scale = "win" if solution.share is not None else solution.objective
    return f" (95% interval {span(solution.interval, scale)})"


def _world_sentences(solution: Solution, with_estimates: bool) -> list[str]:
    found = share_sentences(solution)
    if solution.mean is not None and (with_estimates or solution.mean_interval is None):
        sampled = solution.mean_interval
        found.append(
            f"With all hands shown, seat {solution.seat}'s {_UNITS[solution.objective]} would average "
            + approximate(solution.mean, solution.objective)
            + ("" if sampled is None else f" (estimate; 95% interval {span(sampled, solution.objective)})")
            + " over the worlds."
        )
    return found


def share_sentences(solution: Solution) -> list[str]:
    """Hidden hands: how many worlds are winnable."""
    if solution.worlds is None:
        return []
    worlds = counted(solution.worlds, "world")
    if solution.share is None or not is_telling(solution):
        return [f"The hidden cards make {worlds}."]
    if solution.winnable is not None:
        share = f"Winnable in {solution.winnable:,} of {worlds} ({percent(solution.share)})."
    else:
        share = (
            f"Winnable in an estimated {percent(solution.share)} of {worlds}{_interval(solution)}, "
            f"from {counted(solution.samples or 0, 'sample')}."
        )
        if solution.unsettled:
            share += f" It counts as lost the {solution.unsettled:,} of them that were not settled."
    if solution.result in ("win", "loss"):
        return [share]
    return [
        share,
        f"A world is one way to fill the hidden hands. It is winnable if seat {solution.seat} could force "
        "a win there with all hands shown, so the share is not the odds of a real game.",
    ]


def passing_sentences(solution: Solution) -> list[str]:
    """Say so when the best move is to give up a round that could be played on."""
    position = solution.position
    if solution.best != (PASS,) or solution.objective == "win" or is_stuck(position):
        return []
    sure = "is best" if is_proved_best(solution) else "looks best"
    sentence = f"Passing early {sure}: it gives up the round to limit the winner's score."
    others = [move for move in solution.moves if move.move != PASS]
    if others and solution.value is not None and others[0].value is not None:
        passing, playing = (exactly(value, solution.objective) for value in (solution.value, others[0].value))
        sentence += f" Its value is {passing}, against {playing} for playing on."
    return [sentence]
