"""The graph convolutional network: Z = softmax(Â relu(Â X W0) W1), at any depth."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from gcnviz.core.task import Examples
from gcnviz.models.kernels.sparse import SparseMatrix


def logits(
    propagate: Callable[[Tensor], Tensor],
    features: SparseMatrix,
    weights: Sequence[Tensor],
    dropout: Callable[[Tensor], Tensor] = lambda hidden: hidden,
) -> Tensor:
    """Class scores, one row a node. `propagate` multiplies by Â; `dropout` is for hidden units."""
    scores = propagate(features @ weights[0])
    for weight in weights[1:]:
        scores = propagate(dropout(scores.relu()) @ weight)
    return scores


def loss(scores: Tensor, labels: Examples) -> Tensor:
    """Mean cross-entropy on the labelled nodes."""
    nodes = torch.tensor(labels.nodes, device=scores.device)
    classes = torch.tensor(labels.classes, device=scores.device)
    return cross_entropy(scores.index_select(0, nodes), classes)


def probabilities(scores: Tensor) -> Tensor:
    # Softmax along a handful of classes is several times faster with the nodes contiguous.
    return scores.T.softmax(dim=0).T


def initial_weights(
    widths: Sequence[int], generator: torch.Generator, terms: int = 1
) -> tuple[Tensor, ...]:
    """Glorot-uniform weights between consecutive widths, `terms` matrices side by side."""
    return tuple(
        torch.empty(fan_in, terms * fan_out, device=generator.device).uniform_(
            -1, 1, generator=generator
        )
        * (6 / (fan_in + fan_out)) ** 0.5
        for fan_in, fan_out in pairwise(widths)
    )


def loss_gradients(
    value: Tensor, weights: Sequence[Tensor], weight_decay: float, create_graph: bool = False
) -> tuple[Tensor, ...]:
    """The gradient of `value` + weight_decay / 2 |W0|² for each weight matrix."""
    first, *others = torch.autograd.grad(value, weights, create_graph=create_graph)
    return first.add(weights[0], alpha=weight_decay), *others
