"""Label propagation: the F that minimises error on the labels plus μ times roughness.

With M the diagonal mask of labelled nodes, that F solves (M + μL) F = M Y.
"""

import math
from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from gcnviz.core.settings import Settings
from gcnviz.core.snapshot import Snapshot
from gcnviz.core.task import Task
from gcnviz.models.kernels.sparse import SparseMatrix
from gcnviz.models.operators import laplacian

_TOLERANCE = 1e-7
_TINY = 1e-300
_POWERS = (0, 0.25, 0.5, 0.75, 1)


def smoothing_system(task: Task, mu: float) -> tuple[sp.csr_array, np.ndarray]:
    """M + μL, and M Y."""
    targets = np.zeros((task.node_count, task.class_count))
    targets[task.train.nodes, task.train.classes] = 1
    mask = sp.diags_array(targets.sum(axis=1))
    return (mask + mu * laplacian(task.adjacency.astype(np.float64))).tocsr(), targets


def propagate_labels(task: Task, settings: Settings, device: torch.device) -> Iterator[Snapshot]:
    """Each step reaches one hop further. Rows of components that hold no label stay zero."""
    for step, (_, shares, residual) in enumerate(iterates(task, settings.mu, device), start=1):
        # The residual falls about geometrically, which gives an estimate of the steps to come.
        progress = math.log(min(max(residual, _TOLERANCE), 0.5)) / math.log(_TOLERANCE)
        yield Snapshot(
            step=step,
            total=math.ceil(step / progress),
            probabilities=shares.float().cpu().numpy(),
            metrics={"residual": residual},
        )


def iterates(task: Task, mu: float, device: torch.device) -> Iterator[tuple[Tensor, Tensor, float]]:
    """F, each node's share of each class, and the residual.

    Far from the labels F is nearly constant, so the class with the best-connected labels would take
    almost every node. Each class's total is therefore scaled to a power of its number of labels.
    """
    system, targets = smoothing_system(task, mu)
    counts = torch.tensor(targets.sum(axis=0), device=device)
    if counts.min() == counts.max():
        for solution, residual in solve(system, targets, device):
            yield solution, _shares(solution, counts**0), residual
        return
    # F is linear in Y, so it is the sum of what each half of the labels gives alone.
    order = np.argsort(task.train.classes, kind="stable")
    nodes, classes = task.train.nodes[order], task.train.classes[order]
    half = np.arange(len(order)) % 2
    by_half = np.zeros((task.node_count, 2, task.class_count))
    by_half[nodes, half, classes] = 1
    truth, powers = torch.tensor(classes, device=device), counts.new_tensor(_POWERS)
    for both, residual in solve(system, by_half.reshape(task.node_count, -1), device):
        solution = both.view(by_half.shape).sum(dim=1)
        from_other_half = _per_total(both).view(by_half.shape)[nodes, 1 - half]
        guesses = (from_other_half * counts ** powers[:, None, None]).argmax(dim=2)
        right = (guesses == truth).sum(dim=1)
        power = powers[right >= right.max() - 1].mean()  # One label more may be luck.
        yield solution, _shares(solution, counts**power), residual


def _per_total(solution: Tensor) -> Tensor:
    positive = solution.clamp(min=0)  # Early iterates can dip below zero.
    return positive / positive.sum(dim=0).clamp(min=_TINY)


def _shares(solution: Tensor, totals: Tensor) -> Tensor:
    scaled = _per_total(solution) * totals
    return scaled / scaled.sum(dim=1, keepdim=True).clamp(min=_TINY)


def solve(
    system: sp.csr_array, targets: np.ndarray, device: torch.device
) -> Iterator[tuple[Tensor, float]]:
    """Conjugate gradients on each column, yielding every iterate and its relative residual."""
    matrix = SparseMatrix.of(system, device, torch.float64)
    diagonal = torch.tensor(system.diagonal(), device=device)[:, None].clamp(min=_TINY)
    residual = torch.tensor(targets, device=device)
    solution = torch.zeros_like(residual)
    direction = residual / diagonal
    size = (residual * direction).sum(dim=0)
    scale = direction.abs().max().item()
    # Exact arithmetic needs at most one step a node; the factor allows for rounding.
    for _ in range(10 * len(targets)):
        image = matrix @ direction
        stride = size / (direction * image).sum(dim=0).clamp(min=_TINY)
        solution = solution.addcmul(stride, direction)
        residual = residual.addcmul(stride, image, value=-1)
        correction = residual / diagonal
        error = correction.abs().max().item() / scale
        yield solution, error
        if error <= _TOLERANCE:
            return
        size, previous_size = (residual * correction).sum(dim=0), size
        direction = correction.addcmul(size / previous_size.clamp(min=_TINY), direction)
