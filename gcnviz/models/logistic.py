"""Logistic regression on the features alone: Z = softmax(X W + b), with classes weighted equally.

It is the yardstick for whether the graph helps at all.
"""

from collections.abc import Iterator

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from gcnviz.core.settings import Settings
from gcnviz.core.snapshot import Snapshot
from gcnviz.core.task import Task
from gcnviz.features.weighting import row_lengths
from gcnviz.models import gcn
from gcnviz.models.kernels.sparse import SparseMatrix

_ROUNDS, _STEPS_A_ROUND, _CONVERGED = 20, 10, 1e-6


def fit_logistic(task: Task, settings: Settings, device: torch.device) -> Iterator[Snapshot]:
    """Minimises Σ_i w_i CE_i + ‖W‖² / 2 on rows of mean length one. b is the weights' last row."""
    scale = 1 / (float(row_lengths(task.features).mean()) or 1)
    features = SparseMatrix.of(task.features, device)
    labelled = SparseMatrix.of(task.features[task.train.nodes], device)
    classes = torch.tensor(task.train.classes, device=device)
    sizes = classes.bincount(minlength=task.class_count)
    w = torch.zeros(task.features.shape[1], task.class_count, device=device, requires_grad=True)
    b = torch.zeros(task.class_count, device=device, requires_grad=True)
    optimiser = torch.optim.LBFGS(
        [w, b], max_iter=_STEPS_A_ROUND, history_size=10, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        value = cross_entropy(labelled @ (scale * w) + b, classes, 1 / sizes.clamp(min=1))
        value = value + (w * w).sum() / (2 * len(classes))
        value.backward()
        return value

    before = np.inf
    for step in range(1, _ROUNDS + 1):
        optimiser.step(loss)
        now = loss().item()
        with torch.no_grad():
            probabilities = gcn.probabilities(features @ (scale * w) + b)
            weights = torch.vstack([scale * w, b]).cpu().numpy()
        yield Snapshot(
            step, _ROUNDS, probabilities.cpu().numpy(), {"train_loss": now}, weights=(weights,)
        )
        if before - now < _CONVERGED:
            return
        before = now
