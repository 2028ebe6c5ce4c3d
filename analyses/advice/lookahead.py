"""The search of `normal`: small endgames in every world, and close calls one turn ahead in sampled ones.

Sampled worlds are noisy, so they only correct the network's values, by as much as their number
warrants. docs/engine.md says how the constants were measured.
"""

from array import array
from collections.abc import Mapping
from contextlib import suppress

from analyses.advice.knowledge import Knowledge
from analyses.advice.ranges import BATCH, Ranges
from analyses.advice.trials import Trials, combined
from analyses.hidden.worlds import count_worlds, every_filling
from solver.game.move import Move
from solver.search.budget import OutOfBudget
from solver.search.estimator import TO_THE_END, Estimator, Outlook

LOOKAHEAD_NODES = 7000  # no round of batches begins beyond these
ENDGAME_NODES = 16_000
MOST_CONTENDERS = 8
MARGIN = 0.14  # of a round: the network is seldom more wrong about the gap between two moves
PRIOR_WORLDS = 12  # that tell as much as the network does
# How much of a correction holds in real play, where the hidden hands are not quite as they are sampled.
GAP_VALIDITY = 0.8  # for the gap between two moves
LEVEL_VALIDITY = 0.5  # for what all the moves share
OPTIMISM = 0.1  # in log odds: the best of several estimates tends to be too high
_PILOT_WORLDS = 8


def enumerated(
    knowledge: Knowledge, estimator: Estimator, ranges: Ranges, moves: list[Move]
) -> dict[Move, Outlook]:
    """The first of the moves, played to the end in every world, where that is cheap and all are as likely."""
    position = knowledge.position
    count, limit = count_worlds(position), estimator.nodes + ENDGAME_NODES
    if position.has_chance or not 1 < count < ENDGAME_NODES // 2 or ranges.evidence:
        return {}
    found: dict[Move, Outlook] = {}
    worlds, pilot = array("Q"), ranges.batch(0)[: 4 * _PILOT_WORLDS]
    question = position, knowledge.viewer, knowledge.private_in(position)
    with suppress(OutOfBudget):
        for move in moves:
            before = estimator.nodes
            estimator.roll_out(*question, [move], pilot, TO_THE_END, 0)
            if estimator.nodes + (estimator.nodes - before) * count / _PILOT_WORLDS > limit:
                break
            worlds = worlds or array(
                "Q",
                [
                    hands[seat] ^ position.hands[seat] if seat < len(hands) else 0
                    for hands in every_filling(position)
                    for seat in range(4)
                ],
            )
            (found[move],) = estimator.roll_out(*question, [move], worlds, TO_THE_END, 0)
    return found


def looked_ahead(
    trials: Trials,
    estimator: Estimator,
    guesses: Mapping[Move, Outlook],
    settled: Mapping[Move, Outlook],
    swing: float,
) -> dict[Move, Outlook]:
    """The network's `guesses`, corrected where a move is close to the best and not `settled`."""
    outlooks, objective, count = {**guesses, **settled}, estimator.objective, 0
    begun = estimator.nodes
    with suppress(OutOfBudget):
        while estimator.nodes - begun < LOOKAHEAD_NODES:
            worths = {move: outlook.worth(objective) for move, outlook in outlooks.items()}
            ranked = sorted(worths, key=worths.__getitem__, reverse=True)[:MOST_CONTENDERS]
            margin = swing * MARGIN * (1 - _trust(count * BATCH)) ** 0.5
            close = [move for move in ranked if worths[move] > worths[ranked[0]] - margin]
            if len(close) < 2 or settled.keys() >= set(close):
                break
            if not count:
                trials.prepare()
                begun = estimator.nodes
            count += 1 + count // 2
            trials.extend([move for move in close if move not in settled], count)
            outlooks |= _corrected(trials, guesses)
    return {move: outlook if move in settled else _sobered(outlook) for move, outlook in outlooks.items()}


def _sobered(outlook: Outlook) -> Outlook:
    return outlook._replace(chance=outlook.chance * (1 - OPTIMISM * (1 - outlook.chance)))


def _corrected(trials: Trials, guesses: Mapping[Move, Outlook]) -> dict[Move, Outlook]:
    """Each move is compared with the most tried one, in the worlds that they share."""
    base = trials.most_tried()
    level, base_mean = LEVEL_VALIDITY * _trust(trials.effective_worlds(base)), trials.mean(base)
    found = {}
    for move, batches in trials.batches.items():
        gap = GAP_VALIDITY * _trust(trials.effective_worlds(move))
        found[move] = combined(
            (1 - gap, guesses[move]),
            (gap, trials.mean(move)),
            (-gap, trials.mean(base, len(batches))),
            (gap - level, guesses[base]),
            (level, base_mean),
        )
    return found


def _trust(worlds: float) -> float:
    return worlds / (worlds + PRIOR_WORLDS)
