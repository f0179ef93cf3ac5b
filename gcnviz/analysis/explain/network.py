"""Exact contributions to a logit of the GCN, the MLP, LDS or LDS+.

A matrix of weights may have one more row, which is a bias. Apart from biases, once each ReLU
is known to be on or off a logit is linear in the features: logit = Σ_jf X_jf ∂logit/∂X_jf. Summing
over f gives each node's part, and over j each feature's.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from gcnviz.core.cache import cached_on_owner
from gcnviz.features.weighting import are_counts, unit_rows
from gcnviz.models.operators import chebyshev_sum, personalised, random_walk
from gcnviz.models.propagation import propagation_of
from gcnviz.training.run import Run


@dataclass(frozen=True, eq=False)
class Contributions:
    """Two ways to divide one logit. Each array sums to it, with the constant."""

    logit: float
    by_node: np.ndarray
    """What each node's features add, by every route through the layers."""
    by_feature: np.ndarray
    """What each feature adds, over all the nodes in reach."""
    constant: float = 0.0


def model_edges(run: Run) -> sp.csr_array:
    """The graph that explanations use. For LDS it is the expected one, with θ as edge weights."""
    if run.theta is None:
        return run.task.adjacency
    return run.theta.adjacency(run.task.node_count)


def logits(run: Run) -> np.ndarray:
    return _forward(run)[1][-1]


def logits_on(run: Run, adjacency: sp.csr_array, features: sp.csr_array) -> np.ndarray:
    """The run's own network, on any weighted edges and any nodes with the same feature columns."""
    return _scores(run, _layers(run, adjacency), features)[-1]


def hidden_layer(run: Run) -> np.ndarray:
    """The activations that the last weights read, one row a node."""
    layers, scores = _forward(run)
    hidden = scores[-2].clip(min=0)
    return layers[-1].mix(hidden) if _spreads_last(run) else hidden


def has_hidden_layer(run: Run) -> bool:
    return len(run.weights) > 1


def contributions(run: Run, node: int, column: int) -> Contributions:
    layers, scores = _forward(run)
    gradient = np.zeros_like(scores[-1])
    gradient[node, column] = 1
    for layer, weight, before in zip(
        layers[:0:-1], run.weights[:0:-1], scores[-2::-1], strict=True
    ):
        gradient = (layer.unmix(gradient) @ weight[: before.shape[1]].T) * (before > 0)
    gradient = layers[0].unmix(gradient)

    reached = np.flatnonzero(gradient.any(axis=1))
    features, gradient = _as_read(run, run.task.features[reached]), gradient[reached]
    first = run.weights[0][: features.shape[1]]
    by_node = np.zeros(run.task.node_count)
    by_node[reached] = ((features @ first) * gradient).sum(axis=1)
    by_feature = ((features.T @ gradient) * first).sum(axis=1)
    logit, widths = float(scores[-1][node, column]), [each.shape[1] for each in (features, *scores)]
    has_bias = any(len(weight) > width for weight, width in zip(run.weights, widths, strict=False))
    constant = logit - by_node.sum() if has_bias else 0.0
    return Contributions(logit, by_node, by_feature, constant)


class _Layer(NamedTuple):
    """What a layer does across nodes after its weights, and the transpose of that."""

    mix: Callable[[np.ndarray], np.ndarray]
    unmix: Callable[[np.ndarray], np.ndarray]


def _spreads_last(run: Run) -> bool:
    """A saved run of LDS+ that has no weights of trust was a GCN."""
    return "trust_given" in run.history


def _as_read(run: Run, features: sp.csr_array) -> sp.csr_array:
    return unit_rows(features) if _spreads_last(run) and are_counts(run.task.features) else features


def _layers(run: Run, adjacency: sp.csr_array) -> list[_Layer]:
    if _spreads_last(run):
        walk = random_walk(adjacency)
        spreading = _Layer(partial(personalised, walk), partial(personalised, walk.T))
        return [_Layer(np.asarray, np.asarray), spreading]
    propagation = propagation_of(run.settings)
    operator = propagation.operator(adjacency)

    def unmix(gradient: np.ndarray) -> np.ndarray:
        nothing, orders = np.zeros_like(gradient), propagation.orders  # Each T_k(S) is symmetric.
        return np.hstack([chebyshev_sum(operator, [nothing] * k + [gradient]) for k in orders])

    return [_Layer(partial(propagation.mix, operator), unmix)] * len(run.weights)


def _scores(run: Run, layers: list[_Layer], features: sp.csr_array) -> list[np.ndarray]:
    """Each layer's scores before its ReLU."""
    inputs, scores = _as_read(run, features), []
    for layer, weight in zip(layers, run.weights, strict=True):
        width = inputs.shape[1]
        scores.append(layer.mix(inputs @ weight[:width] + weight[width:].sum(axis=0)))
        inputs = scores[-1].clip(min=0)
    return scores


@cached_on_owner
def _forward(run: Run) -> tuple[list[_Layer], list[np.ndarray]]:
    layers = _layers(run, model_edges(run))
    return layers, _scores(run, layers, run.task.features)
