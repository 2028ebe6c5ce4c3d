"""Fits the table of match chances that `solver.search.matches` reads."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from solver.dealing import deal
from solver.game.leading import matching
from solver.game.leading import points as score_of
from solver.game.variant import MATCH_TARGETS, Mode, Variant, most_cards_scored
from solver.kernel.constants import MOST_SCORE
from solver.search import matches
from solver.search.kernel_choice import Advisor, SelfPlay
from solver.search.networks import network_weights
from solver.weights.files import write_weights
from training.engine.deals import FIRST_SEED
from training.engine.samples import NO_SEAT, sample_arrays

ROUNDS = 4000  # of self-play, for each number of players
MATCHES = 60_000  # put together from those rounds
STEPS = 1500
BATCH = 4096


def fit_matches(mode: Mode, seed: int, out: Path) -> None:
    """The seats are alike, so a match is a run of self-play rounds, each won by a seat picked at random."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    endings = {players: _endings(mode, players, seed, out) for players in MATCH_TARGETS}
    strengths = [
        _fitted_strengths(players, _match_states(players, endings[players], rng)) for players in endings
    ]
    table = np.concatenate([*strengths, _size_shares(np.concatenate(list(endings.values())))], axis=None)
    whole = (table * matches.MATCH_SCALE).round().astype(np.int16)
    write_weights(matches.match_file(mode, out), matches.MATCH_ARCHITECTURE, whole)
    print(f"{mode}: the match table is fitted", flush=True)


def _endings(mode: Mode, players: int, seed: int, networks: Path) -> np.ndarray:
    """Each round's points and number of cards scored. Scored cards stay out until a match would end."""
    engine = Advisor(network_weights(mode, networks))
    self_play = SelfPlay(engine, engine, 0, 0, *sample_arrays(0))
    gone, scores, found = 0, [0] * players, []
    for index in range(ROUNDS):
        dealt = deal(FIRST_SEED + 1 + seed, index, players, Variant(mode), gone=gone)
        winner, palette, rule = self_play.play(dealt, MOST_SCORE, NO_SEAT, 0, index)
        cards, points = matching(palette, rule), score_of(palette, rule)
        found.append((points, cards.bit_count()))
        gone, scores[winner] = gone | cards, scores[winner] + points
        if scores[winner] >= dealt.target or gone.bit_count() > most_cards_scored(players):
            gone, scores = 0, [0] * players
    return np.array(found)


def _match_states(
    players: int, endings: np.ndarray, rng: np.random.Generator
) -> tuple[Tensor, Tensor, Tensor]:
    """The scores and the cards scored before each round of many matches, and each seat's share of the win."""
    scores, cards = np.zeros((MATCHES, players), int), np.zeros(MATCHES, int)
    playing, seen = np.arange(MATCHES), []
    while len(playing):
        seen.append((playing, scores[playing], cards[playing]))
        points, sizes = rng.choice(endings, len(playing)).T
        scores[playing, rng.integers(players, size=len(playing))] += points
        cards[playing] += sizes
        is_over = scores[playing].max(axis=1) >= MATCH_TARGETS[players]
        playing = playing[~is_over & (cards[playing] <= most_cards_scored(players))]
    wins = scores == scores.max(axis=1, keepdims=True)
    which, before, scored = map(np.concatenate, zip(*seen, strict=True))
    shares = (wins / wins.sum(axis=1, keepdims=True))[which]
    return torch.from_numpy(before), torch.from_numpy(scored), torch.from_numpy(shares).float()


def _fitted_strengths(players: int, states: tuple[Tensor, Tensor, Tensor]) -> np.ndarray:
    """A small network smooths the table. It gives what each point adds, so a point never hurts."""
    scores, cards, shares = states
    counts, points = torch.meshgrid(
        torch.arange(matches.SCORED_COUNTS), torch.arange(matches.SCORES), indexing="ij"
    )
    grid = torch.stack([counts / most_cards_scored(players), points / MATCH_TARGETS[players]], dim=2)
    smoother = nn.Sequential(nn.Linear(2, 24), nn.Tanh(), nn.Linear(24, 1), nn.Softplus())
    optimiser = torch.optim.Adam(smoother.parameters(), 0.03)

    def table() -> Tensor:
        return 0.1 * smoother(4 * grid.clamp(max=1) - 2).squeeze(2).cumsum(dim=1)

    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = 0.03 * (1 - step / STEPS)
        picks = torch.randint(len(cards), (BATCH,))
        loss = nn.functional.cross_entropy(table()[cards[picks, None], scores[picks]], shares[picks])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return table().detach().clamp(max=30).numpy()


def _size_shares(endings: np.ndarray) -> np.ndarray:
    """How many cards make each score. A score that no round had gets the usual number."""
    counts = np.zeros((matches.SCORES, matches.WINNING_SIZES))
    for points in range(matches.SCORES):
        usual = max(round(points / matches.POINTS_A_CARD), points > 0)
        counts[points, min(usual, matches.WINNING_SIZES - 1)] = 1
    for points, size in endings[endings[:, 0] < matches.SCORES]:
        counts[points, min(size, matches.WINNING_SIZES - 1)] += 1
    return counts / counts.sum(axis=1, keepdims=True)
