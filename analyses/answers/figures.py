"""A move's figures: the engine's estimate, made to agree with what is proved and with the match's stakes."""

from collections.abc import Mapping
from operator import attrgetter

from analyses.advice.model import DOUBT, MoveAdvice
from analyses.advice.trials import Estimate
from analyses.answers.proofs import Proof
from solver.game.move import Move
from solver.game.variant import Objective
from solver.kernel.constants import MOST_POINTS
from solver.position import Position
from solver.search.estimator import Estimator, Outlook

_UNPROVED = Proof()
_NONE: frozenset[Objective] = frozenset()


class Figures:
    """For the mover of one position, by the estimator's objective."""

    def __init__(self, position: Position, estimator: Estimator) -> None:
        self._position, self._estimator, self._objective = position, estimator, estimator.objective
        self._scoring, seat = position.variant.scoring, position.mover
        # A winner scores something, and the more the better for it: so these bound the chance of the match.
        others = [other for other in position.seats_in if other != seat]
        self._if_won = estimator.stake(seat, seat, 1), estimator.stake(seat, seat, MOST_POINTS)
        self._if_lost = 0.0, max(estimator.stake(seat, other, 1) for other in others)

    def settles(self, proof: Proof) -> bool:
        """Whether it leaves nothing to estimate of the objective's figure."""
        if self._objective == "match":
            return self._ends_known(proof) or self._round_tells_match(proof.chance)
        return (proof.chance if self._objective == "win" else proof.points) is not None

    def agreeing(self, guess: Outlook, proof: Proof) -> Outlook:
        if self._ends_known(proof):
            seat, points = self._position.mover, abs(int(proof.points or 0))
            if proof.chance:
                return Outlook(1.0, points, 0, self._estimator.stake(seat, seat, points), 0)
            stake = self._estimator.stake(seat, self._position.seat_after(seat), points)
            return Outlook(0.0, 0, points, 0, stake)
        chance = guess.chance if proof.chance is None else proof.chance
        if proof.bounds and self._objective == "win":
            chance = _within(chance, proof.bounds)
        if_won = chance / guess.chance if guess.chance else 0.0
        if_lost = (1 - chance) / (1 - guess.chance) if guess.chance < 1 else 0.0
        gain, cost, points_known = guess.gain * if_won, guess.cost * if_lost, proof.points
        if points_known is None and proof.bounds and self._objective == "points":
            points_known = _within(gain - cost, proof.bounds)
        if points_known is not None:
            gain, cost = max(points_known, 0), max(-points_known, 0)
        return Outlook(chance, gain, cost, guess.match_if_won * if_won, guess.match_if_lost * if_lost)

    def ranked(
        self,
        guesses: Mapping[Move, Outlook],
        estimates: Mapping[Move, Estimate],
        proofs: Mapping[Move, Proof],
    ) -> tuple[MoveAdvice, ...]:
        """Best first. A pass loses a tie, and the order of the `guesses` settles the other ties."""
        entries = [
            self._entry(move, guess, estimates.get(move), proofs.get(move, _UNPROVED))
            for move, guess in guesses.items()
        ]
        entries.sort(key=attrgetter("move.passes"))
        entries.sort(key=attrgetter("chance" if self._objective == "win" else self._objective), reverse=True)
        return tuple(entries)

    def _entry(self, move: Move, guess: Outlook, estimate: Estimate | None, proof: Proof) -> MoveAdvice:
        outlook = estimate.outlook if estimate else guess
        if proof is not _UNPROVED:
            outlook = self.agreeing(outlook, proof)
        chance, gain, cost, if_won, if_lost = outlook
        is_counted = estimate is not None and estimate.interval is None
        if proof.chance is None:  # only a proof may read as certainty
            chance = _within(chance, (0 if is_counted and proof.result else DOUBT, 1 - DOUBT))
            is_counted &= chance == outlook.chance
        points = match = None
        if self._scoring:
            points, match = gain - cost, if_won + if_lost
            if not self._ends_known(proof):
                match = _share(if_won, chance, self._if_won) + _share(if_lost, 1 - chance, self._if_lost)
        exact = _NONE if proof is _UNPROVED and not is_counted else self._exact(proof, is_counted, match)
        entry = MoveAdvice(move, chance, points, match, proof.result, exact=exact)
        if estimate is None or self.settles(proof):
            return entry
        return entry._replace(interval=self._interval(entry, estimate, proof), rollouts=estimate.rollouts)

    def _exact(self, proof: Proof, is_counted: bool, match: float | None) -> frozenset[Objective]:
        """The chance of a match that goes on comes from a fitted table, so it is never exact."""
        chance = is_counted or proof.chance is not None
        is_last_round = self._if_won[0] == 1 and self._if_lost[1] == 0
        is_over = match in (0, 1) and (self._ends_known(proof) or self._round_tells_match(proof.chance))
        known: dict[Objective, bool] = {
            "win": chance,
            "points": self._scoring and (is_counted or proof.points is not None),
            "match": self._scoring and (is_over or (chance and is_last_round)),
        }
        return frozenset(name for name, is_known in known.items() if is_known)

    def _interval(self, entry: MoveAdvice, estimate: Estimate, proof: Proof) -> tuple[float, float] | None:
        """The estimate's, moved as far as its figure was."""
        if estimate.interval is None:
            return None
        figure = entry.figure(self._objective)
        shift = figure - estimate.outlook.worth(self._objective)
        limits = proof.bounds or ((-MOST_POINTS, MOST_POINTS) if self._objective == "points" else (0.0, 1.0))
        low, high = (_within(end + shift, limits) for end in estimate.interval)
        return min(low, figure), max(high, figure)

    def _ends_known(self, proof: Proof) -> bool:
        """Whether one seat of a duel is sure to win, with a known score."""
        return proof.is_one_ending and proof.points is not None

    def _round_tells_match(self, chance: float | None) -> bool:
        if chance is None:
            return False
        return (chance == 0 or self._if_won[0] == 1) and (chance == 1 or self._if_lost[1] == 0)


def _within(figure: float, limits: tuple[float, float]) -> float:
    return min(max(figure, limits[0]), limits[1])


def _share(joint: float, chance: float, stakes: tuple[float, float]) -> float:
    """The chance of an ending and of the match, kept to what that ending can be worth."""
    return _within(joint, (chance * stakes[0], chance * stakes[1]))
