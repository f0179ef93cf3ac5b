"""Graphs drawn from Ber(θ), and the GCN's predictions on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from gcnviz.core.edges import Theta
from gcnviz.core.graph import undirected
from gcnviz.core.task import Task
from gcnviz.models import gcn
from gcnviz.models.kernels.sparse import Renormalized, SparseMatrix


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

    def renormalized(self, like: Tensor) -> Renormalized:
        return Renormalized.of(self.sources, self.targets, self.node_count, like)


@torch.no_grad()
def predict_on(samples: Iterable[Sample], task: Task, weights: Sequence[Any]) -> np.ndarray:
    """The GCN's class probabilities, averaged over these graphs, on the weights' device."""
    tensors = [torch.as_tensor(weight) for weight in weights]
    features = SparseMatrix.of(task.features, tensors[0].device, tensors[0].dtype)
    each = [
        gcn.probabilities(
            gcn.logits(sample.renormalized(tensors[0]).rows.__matmul__, features, tensors)
        )
        for sample in samples
    ]
    return (sum(each[1:], each[0]) / len(each)).cpu().numpy()
