"""Exact shares of a prediction of label propagation.

F = K⁻¹ M Y with K = M + μL, so row i of F is a weighted mean of the labels, and since K is
symmetric the weights are the solution of K w = e_i.
"""

from collections import deque

import numpy as np

from gcnviz.core.cache import cached_on_owner
from gcnviz.training.run import Run


def label_shares(run: Run, node: int) -> np.ndarray:
    """One share for each of `task.train`. Those of a class sum to the node's probability of it."""
    train, solution = run.task.train, _smoothed(run)
    if not solution[node].any():  # No label can reach it, and K is singular there.
        return np.zeros(len(train))
    weights = _solved(run, node)[train.nodes, 0]
    totals = np.bincount(train.classes, weights)
    return weights / totals[train.classes].clip(min=1e-300) * run.probabilities[node, train.classes]


def neighbour_shares(run: Run, node: int, column: int) -> np.ndarray:
    """How much of one probability arrives from each neighbour, and from the node's own label.

    Row i of the system reads K_ii F_i = M_ii Y_i + μ Σ_j A_ij F_j.
    """
    task, solution = run.task, _smoothed(run)
    parts = run.settings.mu * task.adjacency[[node]].toarray()[0] * solution[:, column]
    parts[node] = node in task.train.nodes[task.train.classes == column]
    return parts * (run.probabilities[node, column] / (parts.sum() or 1))


def _solved(run: Run, node: int | None = None) -> np.ndarray:
    """F; or, for a node, its column of K⁻¹."""
    import torch  # Imported late, so that a page can draw before torch loads.

    from gcnviz.models.label_propagation import smoothing_system, solve

    system, targets = smoothing_system(run.task, run.settings.mu)
    if node is not None:
        targets = np.eye(len(targets), 1, -node)
    solution, _ = deque(solve(system, targets, torch.device("cpu")), maxlen=1)[0]
    return solution.numpy().clip(min=0)


_smoothed = cached_on_owner(_solved)
