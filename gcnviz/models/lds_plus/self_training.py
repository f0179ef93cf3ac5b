"""The network of LDS+, trained on its labels and on its own guesses at every other node.

Z = softmax(Π relu(X W0) W1 + b),    Π = personalised propagation along θ

Counts are first scaled to rows of one length, or short texts would speak loudest.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize, one_hot

from gcnviz.core.edges import Theta
from gcnviz.core.settings import Settings
from gcnviz.core.snapshot import Snapshot
from gcnviz.core.task import Task
from gcnviz.features.weighting import are_counts, row_lengths, unit_rows
from gcnviz.models import gcn
from gcnviz.models.adam import Adam
from gcnviz.models.kernels.dropout import Dropout
from gcnviz.models.kernels.sparse import SparseMatrix
from gcnviz.models.memory import check_network
from gcnviz.models.operators import personalised, random_walk

_UPDATES, _EPOCHS_AN_UPDATE = 24, 5
_WIDTH_FACTOR, _RATE_FACTOR = 2, 2.5
_ROW_LENGTH = 0.3
"""Features are scaled to this mean length, so that one weight decay suits them all."""
_BIAS_SCALE = 2
"""The bias moves this much faster than the weights, so that they need not stand in for it."""
_AVERAGING = 0.1
_FIRST_GUESS, _FULL_GUESS_WEIGHT_AT = 2, 10
_GUESS_WEIGHT = 0.5
_SHARPNESS = 4


def widths_of(task: Task, settings: Settings) -> list[int]:
    widths = [task.features.shape[1], _WIDTH_FACTOR * settings.hidden, task.class_count]
    check_network(task.node_count, widths)
    return widths


def self_train(
    task: Task,
    theta: Theta,
    settings: Settings,
    device: torch.device,
    guess_weight: float = _GUESS_WEIGHT,
) -> Iterator[Snapshot]:
    """An update is a few epochs and then new guesses. Predictions use a mean of recent weights.

    The best update has the lowest stopping loss, or else is the last.
    """
    walk = SparseMatrix.of(random_walk(theta.adjacency(task.node_count)), device)
    rows = unit_rows(task.features) if are_counts(task.features) else task.features
    scale = _ROW_LENGTH / (float(row_lengths(rows).mean()) or 1)
    features = SparseMatrix.of(rows * scale, device)
    generator = torch.Generator(device).manual_seed(settings.seed)
    dropout = Dropout(settings.dropout, generator)

    def logits(weights: Sequence[Tensor], training: bool = False) -> Tensor:
        hidden = ((dropout.of_sparse(features) if training else features) @ weights[0]).relu()
        own = (dropout(hidden) if training else hidden) @ weights[1]
        return walk.polynomial(personalised, own) + _BIAS_SCALE * weights[2]

    nodes = torch.tensor(task.train.nodes, device=device)
    classes = torch.tensor(task.train.classes, device=device)
    known = one_hot(classes, task.class_count).float()
    shares = known.mean(dim=0)

    weights = (*gcn.initial_weights(widths_of(task, settings), generator), torch.zeros_like(shares))
    # A prior on W1, which the labels outweigh as they grow in number.
    output_decay = 1 / (len(task.train) * task.class_count)
    adam = Adam.start(weights, _RATE_FACTOR * settings.inner_rate)
    targets = torch.zeros(task.class_count, task.node_count, device=device)
    lowest_loss = np.inf
    for update in range(1, _UPDATES + 1):
        for _ in range(_EPOCHS_AN_UPDATE):
            scores = logits(adam.weights, training=True)
            loss = cross_entropy(scores.index_select(0, nodes), classes)
            loss = loss - (targets * scores.T.log_softmax(dim=0)).sum() / task.node_count
            loss = loss + output_decay / 2 * adam.weights[1].square().sum()
            gradients = gcn.loss_gradients(loss, adam.weights, settings.weight_decay)
            with torch.no_grad():
                adam = adam.step(gradients).detached()
                pull = max(_AVERAGING, 1 / adam.steps)
                weights = tuple(a.lerp(b, pull) for a, b in zip(weights, adam.weights, strict=True))

        with torch.no_grad():
            scores = logits(weights)
            probabilities = gcn.probabilities(scores)
            if update >= _FIRST_GUESS:
                guesses = guess(probabilities.index_copy(0, nodes, known), walk, shares)
                weight = guess_weight * min(update / _FULL_GUESS_WEIGHT_AT, 1)
                targets = (weight * guesses).T.contiguous()
        first, last, bias = (weight.cpu().numpy() for weight in weights)
        watched = {"train_loss": task.train, "stopping_loss": task.stopping}
        metrics = {name: gcn.loss(scores, each).item() for name, each in watched.items() if each}
        lowest_loss = min(lowest_loss, metrics.get("stopping_loss", 0.0))
        yield Snapshot(
            step=update,
            total=_UPDATES,
            probabilities=probabilities.cpu().numpy(),
            metrics=metrics,
            best=metrics.get("stopping_loss", 0.0) == lowest_loss,
            weights=(scale * first, np.vstack([last, _BIAS_SCALE * bias])),
            theta=theta,
        )


def guess(probabilities: Tensor, walk: SparseMatrix, shares: Tensor) -> Tensor:
    """Predictions and labels spread along the edges, sharpened, and pulled towards `shares`."""
    sharp = normalize(walk.polynomial(personalised, probabilities) ** _SHARPNESS, p=1)
    # Without the pull, the class that is ahead swallows the others.
    return normalize(sharp * shares / sharp.mean(dim=0).clamp(min=1e-12), p=1)
