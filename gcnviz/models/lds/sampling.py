"""Graphs drawn from Ber(θ), and the GCN's predictions on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from gcnviz.core.edges import Theta
from gcnviz.core.graph import undirected
from gcnviz.core.task import Task
from gcnviz.models import gcn
from gcnviz.models.kernels.sparse import Rows, SparseMatrix


@dataclass(frozen=True, eq=False)
class Sample:
    """One unweighted graph, with each edge listed once."""

    sources: np.ndarray
    targets: np.ndarray
    node_count: int

    @classmethod
    def draw(cls, theta: Theta, node_count: int, rng: np.random.Generator) -> "Sample":
        """A ~ Ber(θ): one draw for each pair, which then holds in both directions."""
        drawn = np.flatnonzero(rng.random(len(theta.values), np.float32) < theta.values)
        return cls(theta.sources[drawn], theta.targets[drawn], node_count)

    @property
    def adjacency(self) -> sp.csr_array:
        return undirected(self.sources, self.targets, self.node_count)

    def renormalized(self, like: Tensor) -> "Renormalized":
        """Â of this graph, built straight from the pairs because LDS needs a thousand a run."""
        loops = np.arange(self.node_count)
        rows = np.concatenate([self.sources, self.targets, loops])
        columns = np.concatenate([self.targets, self.sources, loops])
        columns = np.sort(rows << 32 | columns) & (2**32 - 1)
        degrees = np.bincount(rows)
        scale = 1 / np.sqrt(degrees)
        indices = partial(torch.as_tensor, dtype=torch.int32, device=like.device)
        numbers = partial(torch.as_tensor, dtype=like.dtype, device=like.device)
        starts, values = np.append(0, degrees.cumsum()), scale.repeat(degrees) * scale[columns]
        return Renormalized(
            Rows(indices(starts), indices(columns), numbers(values)), numbers(scale)
        )


@dataclass(frozen=True)
class Renormalized:
    """Â = D̃^-1/2 (A + I) D̃^-1/2 of a sample, on the device."""

    rows: Rows
    scale: Tensor
    """The diagonal of D̃^-1/2."""


@torch.no_grad()
def mean_prediction(
    samples: Iterable[Sample], features: SparseMatrix, weights: Sequence[Tensor]
) -> np.ndarray:
    """The GCN's class probabilities, averaged over these graphs."""
    each = [
        gcn.probabilities(gcn.logits(sample.renormalized(weights[0]).rows.times, features, weights))
        for sample in samples
    ]
    return (sum(each[1:], each[0]) / len(each)).cpu().numpy()


def predict_on(samples: Iterable[Sample], task: Task, weights: Sequence[np.ndarray]) -> np.ndarray:
    """`mean_prediction` on the CPU, with the task and the weights that a finished run holds."""
    features = SparseMatrix.of(task.features, torch.device("cpu"))
    return mean_prediction(samples, features, [torch.tensor(weight) for weight in weights])
