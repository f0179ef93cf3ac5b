"""LDS on a graph small enough to show every pair: its updates, and the bias of its gradient."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy.sparse as sp
import torch
from scipy.sparse.csgraph import connected_components

from gcnviz.core.edges import Theta
from gcnviz.core.graph import edge_list
from gcnviz.core.settings import Settings
from gcnviz.core.task import Task
from gcnviz.models import gcn
from gcnviz.models.kernels.sparse import SparseMatrix
from gcnviz.models.lds.hypergradient import Tape
from gcnviz.models.lds.learner import Learner, Update
from gcnviz.models.lds.sampling import Sample
from gcnviz.models.operators import renormalized_adjacency

_CPU = torch.device("cpu")


@dataclass(frozen=True, eq=False)
class Round:
    """One round of LDS, and the weights that it ends with."""

    updates: tuple[Update, ...]
    weights: tuple[np.ndarray, ...]

    @classmethod
    def of(cls, task: Task, settings: Settings) -> "Round":
        learner = Learner(task, settings, _CPU)
        updates = tuple(learner.update() for _ in range(settings.updates))
        return cls(updates, learner.adam.arrays())


def theta_matrix(theta: Theta, node_count: int) -> np.ndarray:
    return theta.adjacency(node_count).toarray()


def component_count(sample: Sample) -> int:
    return connected_components(sample.adjacency, directed=False)[0]


@dataclass(frozen=True, eq=False)
class OneEdge:
    """The outer loss as one entry of A goes from 0 to 1, with the weights and the rest fixed."""

    entries: np.ndarray
    losses: np.ndarray
    slopes: tuple[float, float]
    """What LDS takes for the gradient, on a sample without the edge and on one with it."""

    @classmethod
    def of(cls, task: Task, weights: Sequence[np.ndarray], pair: tuple[int, int]) -> "OneEdge":
        features = SparseMatrix.of(task.features, _CPU, torch.float64)
        tensors = [torch.tensor(each, dtype=torch.float64, requires_grad=True) for each in weights]
        source, target = pair

        def adjacency(entry: float) -> sp.csr_array:
            dense = (task.adjacency.toarray() > 0).astype(np.float64)
            dense[source, target] = dense[target, source] = entry
            return sp.csr_array(dense)

        def loss(entry: float) -> float:
            operator = torch.tensor(renormalized_adjacency(adjacency(entry)).toarray())
            return gcn.loss(gcn.logits(operator.matmul, features, tensors), task.outer).item()

        def slope(entry: float) -> float:
            tape, sample = Tape(), Sample(*edge_list(adjacency(entry))[:2], task.node_count)
            propagate = partial(tape.times, sample.renormalized(tensors[0]))
            value = gcn.loss(gcn.logits(propagate, features, tensors), task.outer)
            return float(tape.hypergradient(value, tensors).rows(np.array([source]))[0, target])

        entries = np.linspace(0, 1, 41)
        return cls(entries, np.array([loss(entry) for entry in entries]), (slope(0), slope(1)))

    @property
    def true_gradient(self) -> float:
        """The expected loss is linear in this θ, so its gradient is the same at every θ."""
        return float(self.losses[-1] - self.losses[0])

    def mean_estimate(self, theta: float) -> float:
        """The straight-through estimate, averaged over samples."""
        return (1 - theta) * self.slopes[0] + theta * self.slopes[1]
