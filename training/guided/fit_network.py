"""Fits one of the guided search's networks by self-play, and writes it to solver/weights.

pip install -e ".[training]"
python -m training.guided.fit_network icons-duel
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from solver.kernel.guided.network import NETWORK_ROWS, WEIGHT_BITS, WIDTH, guide_architecture
from solver.weights.files import WEIGHTS_DIRECTORY, write_weights
from training.guided.samples import Samples, most_rows, self_play

ROUNDS = {"advanced-duel": 900, "icons-duel": 1500, "icons-crowd": 400}
SAMPLES_A_ROUND = 16_384
ROUNDS_KEPT = 32
STEPS_A_ROUND = 16
BATCH = 2048
LEARNING_RATE = 0.006
LARGEST_WEIGHT = 2
NODES_SCALE = 4
NODES_LOSS = 0.03  # beside the loss on who wins


class Model(nn.Module):
    """`solver.kernel.guided.network.Network`, in floating point."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.largest_in_rows = min(LARGEST_WEIGHT, (2**15 // most_rows(name)) / 2**WEIGHT_BITS)
        self.rows = nn.EmbeddingBag(NETWORK_ROWS[name], WIDTH, mode="sum")
        self.outputs = nn.Linear(WIDTH, 3)
        nn.init.normal_(self.rows.weight, std=0.05)
        self.keep_in_range()

    def forward(self, rows: np.ndarray) -> Tensor:
        present = rows > 0
        counts = present.sum(axis=1, dtype=np.int32)
        starts = np.cumsum(counts, dtype=np.int32) - counts
        return self.outputs(self.rows(torch.from_numpy(rows[present]), torch.from_numpy(starts)).relu())

    @torch.no_grad()
    def keep_in_range(self) -> None:
        self.rows.weight[0] = 0
        self.rows.weight.clamp_(-self.largest_in_rows, self.largest_in_rows)  # a sum has 16 bits
        for weights in self.outputs.parameters():
            weights.clamp_(-LARGEST_WEIGHT, LARGEST_WEIGHT)

    def whole_weights(self) -> np.ndarray:
        flat = nn.utils.parameters_to_vector(self.parameters()).detach()
        return (flat * 2**WEIGHT_BITS).round().numpy().astype(np.int16)


def loss_on(model: Model, rows: np.ndarray, targets: np.ndarray) -> Tensor:
    guesses, wanted = model(rows), torch.from_numpy(targets)
    misses = (NODES_SCALE * guesses[:, 1:] - wanted[:, 1:3]) ** 2 * wanted[:, 3:]
    who_wins = nn.functional.binary_cross_entropy_with_logits(guesses[:, 0], wanted[:, 0])
    return who_wins + NODES_LOSS * misses.sum(dim=1).mean()


def fit(name: str, rounds: int, seed: int) -> np.ndarray:
    """A second process plays each round while this one learns from those before."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    rng = np.random.default_rng(seed)
    model = Model(name)
    optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.99), fused=True)
    kept = Samples.blank(name, ROUNDS_KEPT * SAMPLES_A_ROUND)
    with ProcessPoolExecutor(1, get_context("spawn")) as player:
        playing = player.submit(self_play, name, model.whole_weights(), f"{seed} first", SAMPLES_A_ROUND)
        for done in range(rounds):
            kept.overwrite(done % ROUNDS_KEPT * SAMPLES_A_ROUND, playing.result())
            playing = player.submit(self_play, name, model.whole_weights(), f"{seed} {done}", SAMPLES_A_ROUND)
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(1, 1.3 * (1 - done / rounds) + 0.01)
            oldest = max(0, done - min(ROUNDS_KEPT - 1, 1 + done // 8))  # early samples soon go stale
            for _ in range(STEPS_A_ROUND):
                picks = rng.integers(oldest * SAMPLES_A_ROUND, (done + 1) * SAMPLES_A_ROUND, BATCH)
                picks %= len(kept.rows)
                loss = loss_on(model, kept.rows[picks], kept.targets[picks])
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
            model.keep_in_range()
            if done % 100 == 0:
                print(f"round {done} of {rounds}: loss {loss.item():.3f}", flush=True)
    return model.whole_weights()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("network", choices=NETWORK_ROWS)
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path)
    flags = parser.parse_args()
    out = flags.out or WEIGHTS_DIRECTORY / f"{flags.network}.bin"
    write_weights(
        out,
        guide_architecture(flags.network),
        fit(flags.network, flags.rounds or ROUNDS[flags.network], flags.seed),
    )


if __name__ == "__main__":
    main()
