"""Exact shares of a prediction of label propagation.

F = K⁻¹ M Y with K = M + μL, so row i of F is a weighted mean of the labels, and since K is
symmetric the weights are the solution of K w = e_i.
"""

from collections import deque

import numpy as np
import scipy.sparse as sp

from gcnviz.core.cache import cached_on_owner
from gcnviz.training.run import Run


def label_shares(run: Run, node: int) -> np.ndarray:
    """One share for each of `task.train`. Those of a class sum to the node's probability of it."""
    train = run.task.train
    system, solution = _smoothed(run)
    if not solution[node].any():  # No label can reach it, and K is singular there.
        return np.zeros(len(train))
    unit = np.zeros((run.task.node_count, 1))
    unit[node] = 1
    weights = _solved(system, unit)[train.nodes, 0]
    # As in `class_shares`, every class is scaled to the same total over the graph.
    balanced = weights / solution.sum(axis=0)[train.classes]
    return balanced / balanced.sum()


def neighbour_shares(run: Run, node: int, column: int) -> np.ndarray:
    """How much of one probability arrives from each neighbour, and from the node's own label.

    Row i of the system reads K_ii F_i = M_ii Y_i + μ Σ_j A_ij F_j.
    """
    task, solution = run.task, _smoothed(run)[1]
    parts = run.settings.mu * task.adjacency[[node]].toarray()[0] * solution[:, column]
    parts[node] = node in task.train.nodes[task.train.classes == column]
    return parts * (run.probabilities[node, column] / (parts.sum() or 1))


@cached_on_owner
def _smoothed(run: Run) -> tuple[sp.csr_array, np.ndarray]:
    """K and F."""
    from gcnviz.models.label_propagation import smoothing_system

    task = run.task
    system = smoothing_system(task.adjacency, task.train.nodes, run.settings.mu)
    targets = np.zeros((task.node_count, task.class_count))
    targets[task.train.nodes, task.train.classes] = 1
    return system, _solved(system, targets)


def _solved(system: sp.csr_array, targets: np.ndarray) -> np.ndarray:
    import torch  # Imported late, so that a page can draw before torch loads.

    from gcnviz.models.label_propagation import solve

    solution, _ = deque(solve(system, targets, torch.device("cpu")), maxlen=1)[0]
    return solution.numpy().clip(min=0)
