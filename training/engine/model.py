"""The engine's network in floating point, and its loss. `solver.kernel.network.layers` runs it."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from solver.kernel.network import shape

POINTS_LOSS = 0.6  # so that a point of error costs about as much here as through the chance
SPREAD_LOSS = 0.02  # the bins and the winner only shape the chance of a match


class Bags(NamedTuple):
    """Lists of indices, end to end."""

    indices: Tensor
    starts: Tensor

    @classmethod
    def of(cls, indices: np.ndarray, sizes: np.ndarray) -> "Bags":
        starts = np.cumsum(sizes, dtype=np.int32) - sizes.astype(np.int32)
        return cls(torch.from_numpy(indices.astype(np.int32)), torch.from_numpy(starts))

    def sums(self, vectors: Tensor) -> Tensor:
        return functional.embedding_bag(self.indices, vectors.detach(), self.starts, mode="sum")


class Batch(NamedTuple):
    rows_by_sample: Bags
    samples_by_row: Bags
    targets: Tensor

    @classmethod
    def of(cls, rows: np.ndarray, targets: np.ndarray) -> "Batch":
        present = rows > 0
        used, sizes = rows[present], present.sum(axis=1)
        samples = np.repeat(np.arange(len(rows), dtype=np.int32), sizes)[np.argsort(used, kind="stable")]
        by_row = Bags.of(samples, np.bincount(used, minlength=shape.INPUT_COUNT))
        return cls(Bags.of(used, sizes), by_row, torch.from_numpy(targets))


class SumOfRows(torch.autograd.Function):
    """Its gradient is another sum of rows, which is faster than the one that `EmbeddingBag` takes."""

    @staticmethod
    def forward(context: Any, rows: Tensor, batch: Batch) -> Tensor:
        context.batch = batch
        return batch.rows_by_sample.sums(rows)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return context.batch.samples_by_row.sums(gradient.contiguous()), None


class Model(nn.Module):
    """The parameters are in the order of the weights file."""

    def __init__(self, scoring: bool) -> None:
        super().__init__()
        self.scoring = scoring
        self.rows = nn.Parameter(0.03 * torch.randn(shape.INPUT_COUNT, shape.FIRST_UNITS))
        self.second = nn.Linear(shape.FIRST_UNITS, shape.SECOND_UNITS)
        self.last = nn.Linear(shape.SECOND_UNITS, shape.OUTPUT_COUNT)
        nn.init.constant_(self.second.bias, 0.2)
        self.keep_in_range()

    def loss(self, batch: Batch) -> Tensor:
        first = functional.hardtanh(SumOfRows.apply(self.rows, batch), 0, shape.LARGEST_UNIT)
        second = functional.hardtanh(self.second(first), 0, shape.LARGEST_UNIT)
        wanted = shape.OUTPUT_COUNT if self.scoring else shape.WIN_OUTPUT + 1
        outputs = functional.linear(second, self.last.weight[:wanted], self.last.bias[:wanted])
        targets = batch.targets
        losses = targets[:, shape.SAMPLE_IS_IN] * functional.binary_cross_entropy_with_logits(
            outputs[:, shape.WIN_OUTPUT], targets[:, shape.CHANCE], reduction="none"
        )
        if self.scoring:
            losses = losses + POINTS_LOSS * _points_loss(outputs, targets)
            losses = losses + SPREAD_LOSS * _spread_loss(outputs, targets)
        return (losses * targets[:, shape.SAMPLE_WEIGHT]).mean()

    @torch.no_grad()
    def keep_in_range(self) -> None:
        self.rows[0] = 0
        for weights in self.parameters():
            weights.clamp_(-shape.LARGEST_WEIGHT, shape.LARGEST_WEIGHT)

    def whole_weights(self) -> np.ndarray:
        flat = nn.utils.parameters_to_vector(self.parameters()).detach()
        return (flat * 2**shape.FRACTION_BITS).round().numpy().astype(np.int16)

    def adopt(self, whole_weights: Any) -> None:
        flat = torch.tensor(whole_weights, dtype=torch.float32) / 2**shape.FRACTION_BITS
        nn.utils.vector_to_parameters(flat, self.parameters())


def _points_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """The squared error of each mean score, weighted by the chance that it is the one scored."""
    means = outputs[:, shape.WON_POINTS_OUTPUT : shape.LOST_POINTS_OUTPUT + 1]
    chances = torch.stack([targets[:, shape.CHANCE], 1 - targets[:, shape.CHANCE]], dim=1)
    wanted = targets[:, shape.GAIN : shape.COST + 1] / shape.POINTS_A_UNIT / chances.clamp(min=1e-4)
    return (chances * (means - wanted) ** 2).sum(dim=1)


def _spread_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """The cross-entropy of the round's real score and winner."""
    winner = targets[:, shape.SAMPLE_WINNER].long()
    is_lost = winner > 0
    bins = torch.where(
        is_lost[:, None],
        outputs[:, shape.LOST_BIN_OUTPUTS :],
        outputs[:, shape.WON_BIN_OUTPUTS : shape.LOST_BIN_OUTPUTS],
    )
    points = targets[:, shape.SAMPLE_POINTS].long().clamp(max=shape.POINT_BINS - 1)
    rivals = outputs[:, shape.WINNER_OUTPUTS : shape.WON_BIN_OUTPUTS]
    who = functional.cross_entropy(rivals, winner - 1, reduction="none", ignore_index=-1)
    return who + functional.cross_entropy(bins, points, reduction="none")
