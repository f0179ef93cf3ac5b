"""Training a GCN on its labels, and on its own guesses at every other node."""

import torch
from torch import Tensor

from gcnviz.core.task import Examples
from gcnviz.models import gcn
from gcnviz.models.adam import Adam
from gcnviz.models.kernels.dropout import Dropout
from gcnviz.models.kernels.sparse import SparseMatrix

_STEPS = 100
_FIRST_GUESS, _GUESS_EVERY = 10, 5
_GUESS_WEIGHT = 0.5
_FULL_WEIGHT_AT = 50
_SPREADING_STEPS = 10
_RESTART = 0.2
_SHARPNESS = 4


def self_train(
    adam: Adam,
    operator: SparseMatrix,
    features: SparseMatrix,
    labels: Examples,
    dropout: Dropout,
    weight_decay: float,
) -> Adam:
    """Guesses count for more as training goes on."""
    guesses = None
    for step in range(_STEPS):
        if step >= _FIRST_GUESS and step % _GUESS_EVERY == 0:
            with torch.no_grad():
                scores = gcn.logits(operator.__matmul__, features, adam.weights)
                guesses = guess(gcn.probabilities(scores), operator, labels)
        scores = gcn.logits(operator.__matmul__, features, adam.weights, dropout)
        loss = gcn.loss(scores, labels)
        if guesses is not None:
            cross_entropy = -(guesses.T * scores.T.log_softmax(dim=0)).sum() / len(guesses)
            loss = loss + _GUESS_WEIGHT * min(step / _FULL_WEIGHT_AT, 1) * cross_entropy
        adam = adam.step(gcn.loss_gradients(loss, adam.weights, weight_decay)).detached()
    return adam


def guess(probabilities: Tensor, operator: SparseMatrix, labels: Examples) -> Tensor:
    """Predictions and labels spread along the edges, then sharpened."""
    nodes = torch.tensor(labels.nodes, device=probabilities.device)
    classes = torch.tensor(labels.classes, device=probabilities.device)
    known = torch.nn.functional.one_hot(classes, probabilities.shape[1]).to(probabilities.dtype)
    spread = starts = probabilities.index_copy(0, nodes, known)
    for _ in range(_SPREADING_STEPS):
        spread = (operator @ spread).lerp(starts, _RESTART)
    sharp = torch.nn.functional.normalize(spread**_SHARPNESS, p=1)
    # Without a pull towards the labels' shares, the class that is ahead swallows the others.
    pull = known.mean(dim=0) / sharp.mean(dim=0).clamp(min=1e-12)
    return torch.nn.functional.normalize(sharp * pull, p=1)
