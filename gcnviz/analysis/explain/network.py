"""Exact contributions to a logit of the GCN, the MLP or LDS.

The networks have no biases, so once each ReLU is known to be on or off a logit is linear in the
features: logit = Σ_jf X_jf ∂logit/∂X_jf. Summing over f gives each node's part, and over j each
feature's.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from gcnviz.core.cache import cached_on_owner
from gcnviz.models.operators import chebyshev_sum
from gcnviz.models.propagation import propagation_of
from gcnviz.training.run import Run


@dataclass(frozen=True, eq=False)
class Contributions:
    """Two ways to divide one logit. Each array sums to it."""

    logit: float
    by_node: np.ndarray
    """What each node's features add, by every route through the layers."""
    by_feature: np.ndarray
    """What each feature adds, over all the nodes in reach."""


def model_edges(run: Run) -> sp.csr_array:
    """The graph that explanations use. For LDS it is the expected one, with θ as edge weights."""
    if run.theta is None:
        return run.task.adjacency
    return run.theta.adjacency(run.task.node_count)


def logits(run: Run) -> np.ndarray:
    return _forward(run)[1][-1]


def hidden_layer(run: Run) -> np.ndarray:
    """The activations that the last layer reads, one row a node."""
    return _forward(run)[1][-2].clip(min=0)


def has_hidden_layer(run: Run) -> bool:
    return len(run.weights) > 1


def contributions(run: Run, node: int, column: int) -> Contributions:
    operator, scores = _forward(run)
    orders, features = propagation_of(run.settings).orders, run.task.features

    def unmix(gradient: np.ndarray) -> np.ndarray:
        """The transpose of `Propagation.mix`. Each T_k(S) is symmetric."""
        nothing = np.zeros_like(gradient)
        return np.hstack([chebyshev_sum(operator, [nothing] * k + [gradient]) for k in orders])

    gradient = np.zeros_like(scores[-1])
    gradient[node, column] = 1
    for weight, before in zip(run.weights[:0:-1], scores[-2::-1], strict=True):
        gradient = (unmix(gradient) @ weight.T) * (before > 0)
    gradient = unmix(gradient)

    reached = np.flatnonzero(gradient.any(axis=1))
    features, gradient = features[reached], gradient[reached]
    by_node = np.zeros(run.task.node_count)
    by_node[reached] = ((features @ run.weights[0]) * gradient).sum(axis=1)
    by_feature = ((features.T @ gradient) * run.weights[0]).sum(axis=1)
    return Contributions(float(scores[-1][node, column]), by_node, by_feature)


@cached_on_owner
def _forward(run: Run) -> tuple[sp.csr_array, list[np.ndarray]]:
    """The operator S, and each layer's scores before its ReLU."""
    propagation = propagation_of(run.settings)
    operator = propagation.operator(model_edges(run))
    inputs, scores = run.task.features, []
    for weight in run.weights:
        scores.append(propagation.mix(operator, inputs @ weight))
        inputs = scores[-1].clip(min=0)
    return operator, scores
