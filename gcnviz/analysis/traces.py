"""Every step of two small runs, with the inner quantities that a `Run` does not keep."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import torch

from gcnviz.analysis.smoothing import roughness
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.settings import Settings
from gcnviz.models.label_propagation import iterates, smoothing_system
from gcnviz.models.operators import identity, renormalized_adjacency
from gcnviz.training.prepare import prepare
from gcnviz.training.run import Frame, accuracy
from gcnviz.training.train import Training


@dataclass(frozen=True, eq=False)
class Iterate:
    """One iteration of label propagation."""

    scores: np.ndarray
    """F as solved, before the classes are scaled; a column for each class that has a label."""
    predicted: np.ndarray
    error: float
    roughness: float
    accuracy: float | None


def label_propagation_trace(graph: Graph, labels: Labels, mu: float) -> list[Iterate]:
    """The solver's starting point, F = 0, and then each of its iterations."""
    # The lesson's formulas show the weights in the graph's own unit.
    task = replace(prepare(graph, labels, Settings(method="lp")), adjacency=graph.adjacency)
    _, targets = smoothing_system(task, mu)

    def iterate(solution: torch.Tensor, shares: torch.Tensor) -> Iterate:
        scores = solution.numpy()
        predicted = Frame.of(0, shares.float().numpy(), task).predicted
        return Iterate(
            scores,
            predicted,
            error=float(np.sum((scores - targets)[task.train.nodes] ** 2)),
            roughness=roughness(task.adjacency.astype(np.float64), scores),
            accuracy=accuracy(graph, predicted, labels.test),
        )

    zero, later = torch.tensor(0 * targets), iterates(task, mu, torch.device("cpu"))
    return [iterate(zero, zero), *(iterate(solution, shares) for solution, shares, _ in later)]


@dataclass(frozen=True, eq=False)
class HiddenTrace:
    """A GCN with two hidden units. Each array has one entry an epoch."""

    hidden: np.ndarray
    """[epochs, N, 2]: Â X W0, before the ReLU."""
    predicted: np.ndarray
    history: pd.DataFrame


def hidden_layer_trace(graph: Graph, labels: Labels, epochs: int, seed: int) -> HiddenTrace:
    """With no features, X is the identity, as in the paper."""
    if graph.features.nnz == 0:
        graph = replace(graph, features=identity(graph.adjacency), feature_names=None)
    # Dropping one of only two units would mostly add noise to the picture.
    settings = Settings(hidden=2, dropout=0, epochs=epochs, seed=seed, device="cpu")
    training = Training(graph, labels, settings)
    task = training.task
    operator = renormalized_adjacency(task.adjacency)
    hidden, predicted = [], []
    for snapshot in training:
        hidden.append(operator @ (task.features @ snapshot.weights[0]))
        predicted.append(Frame.of(snapshot.step, snapshot.probabilities, task).predicted)
    return HiddenTrace(np.array(hidden), np.array(predicted), training.history())
