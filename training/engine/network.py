"""Fits one mode's network, in stages that each end with a checkpoint."""

import time
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch

from analyses.files import replacing
from solver.game.variant import Mode, Variant
from solver.search.networks import ENGINE_ARCHITECTURE, network_file, network_weights
from solver.weights.files import write_weights
from training.engine.matches import fit_matches
from training.engine.model import Batch, Model
from training.engine.samples import BATCHES_A_CYCLE, fresh_batches

CYCLES_A_STAGE = 20
CYCLES_KEPT = 8
REPLAYS_A_CYCLE = BATCHES_A_CYCLE
LEARNING_RATE = 0.0015
RESPONSE_LEARNING_RATE = 0.0003  # a best response starts from fitted weights
WEIGHT_DECAY = 0.02
# Rounds with icons are slow to play, so those networks begin with what the plain modes have learnt.
STARTS_FROM: dict[Mode, Mode] = {"icons": "basic", "expert": "advanced"}


@dataclass(frozen=True)
class Fitting:
    mode: Mode
    stages: int
    seed: int
    checkpoints: Path
    out: Path
    is_response: bool  # to the installed network, which then plays every seat but one

    @property
    def checkpoint(self) -> Path:
        kind = "response" if self.is_response else "self-play"
        return self.checkpoints / f"{self.mode}-{kind}-{self.stages}-stages-seed-{self.seed}.pt"


def fit_in_turn(fittings: list[Fitting]) -> None:
    for fitting in fittings:
        fit_network(fitting)
        if Variant(fitting.mode).scoring and not fitting.is_response:
            fit_matches(fitting.mode, fitting.seed, fitting.out)


def fit_network(fitting: Fitting) -> None:
    """A run that was stopped goes on from its last stage, and ends with the same weights."""
    torch.manual_seed(fitting.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    model = Model(Variant(fitting.mode).scoring)
    if fitting.is_response:
        model.adopt(network_weights(fitting.mode))
    elif fitting.mode in STARTS_FROM:
        model.adopt(network_weights(STARTS_FROM[fitting.mode], fitting.out))
    optimiser = torch.optim.AdamW(
        model.parameters(), betas=(0.9, 0.995), weight_decay=WEIGHT_DECAY, fused=True
    )
    done = rounds = 0
    if fitting.checkpoint.exists():
        done, rounds, weights, moments = torch.load(fitting.checkpoint)
        model.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    for stage in range(done, fitting.stages):
        began = time.monotonic()
        played, loss = _run_stage(fitting, stage, model, optimiser)
        rounds += played
        with replacing(fitting.checkpoint) as file:
            torch.save((stage + 1, rounds, model.state_dict(), optimiser.state_dict()), file)
        minutes = (time.monotonic() - began) * (fitting.stages - stage - 1) / 60
        print(
            f"{fitting.mode}: stage {stage + 1} of {fitting.stages}, {rounds:,} rounds, "
            f"loss {loss:.4f}, about {minutes:.0f} min left",
            flush=True,
        )
    write_weights(network_file(fitting.mode, fitting.out), ENGINE_ARCHITECTURE, model.whole_weights())


def _run_stage(
    fitting: Fitting, stage: int, model: Model, optimiser: torch.optim.Optimizer
) -> tuple[int, float]:
    """The rounds played, and the mean loss on samples not seen before."""
    rng = Random(f"{fitting.seed} {fitting.mode} {stage}")
    rival = network_weights(fitting.mode) if fitting.is_response else None
    top_rate = RESPONSE_LEARNING_RATE if fitting.is_response else LEARNING_RATE
    kept: deque[Batch] = deque(maxlen=CYCLES_KEPT * BATCHES_A_CYCLE)
    rounds, losses = 0, []
    for cycle in range(CYCLES_A_STAGE):
        left = 1 - (stage + cycle / CYCLES_A_STAGE) / fitting.stages
        optimiser.param_groups[0]["lr"] = top_rate * left**1.5
        fresh, played = fresh_batches(fitting.mode, model.whole_weights(), rival, rng)
        rounds += played
        replayed = rng.sample(kept, min(len(kept), REPLAYS_A_CYCLE))
        for batch in replayed:
            _step(model, optimiser, batch)
        losses += [_step(model, optimiser, batch) for batch in fresh]
        kept.extend(fresh)
        model.keep_in_range()
    return rounds, sum(losses) / len(losses)


def _step(model: Model, optimiser: torch.optim.Optimizer, batch: Batch) -> float:
    loss = model.loss(batch)
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()
    return loss.item()
