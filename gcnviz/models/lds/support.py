"""Which pairs hold a θ: all of them if the budget allows, and otherwise the most promising.

Pairs are kept sorted by source and then by target.
"""

import math
from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from gcnviz.core.edges import Edges, Theta
from gcnviz.models.lds.hypergradient import Hypergradient

_BLOCK_ENTRIES = 4_000_000


def covers_all_pairs(adjacency: sp.csr_array, budget: int) -> bool:
    return math.comb(adjacency.shape[0], 2) <= adjacency.nnz // 2 + budget


def starting_theta(adjacency: sp.csr_array, budget: int) -> Theta:
    """θ = 1 on the edges, whatever their weights, and 0 elsewhere."""
    node_count = adjacency.shape[0]
    everything = np.triu_indices(node_count if covers_all_pairs(adjacency, budget) else 0, k=1)
    return _admit(Theta.certain(adjacency), *everything)


def descend(theta: Theta, gradient: np.ndarray, rate: float) -> Theta:
    """One step of gradient descent, projected back onto [0, 1]."""
    return replace(theta, values=np.clip(theta.values - rate * gradient, 0, 1, dtype=np.float32))


def regrow(theta: Theta, gradient: Hypergradient, nodes: np.ndarray, budget: int) -> Theta:
    """Drop the weakest learned pairs, and admit the pairs at `nodes` that most want to grow."""
    learned = np.flatnonzero(~theta.given & (theta.values > 0))
    strongest = learned[_lowest(-theta.values[learned], budget * 3 // 4)]
    keep = theta.given.copy()
    keep[strongest] = True

    node_count = len(gradient.u)
    each = min(max((budget - len(strongest)) // len(nodes), 1), node_count - 1)
    nodes = nodes[: budget - len(strongest)]
    blocks = np.array_split(nodes, -(-len(nodes) * node_count // _BLOCK_ENTRIES))
    partners = np.concatenate([_lowest(gradient.rows(block), each) for block in blocks])
    return _admit(theta[keep], np.repeat(nodes, each), partners.ravel())


def _lowest(values: np.ndarray, count: int) -> np.ndarray:
    """Where the `count` lowest values are along the last axis, in no order."""
    count = min(count, values.shape[-1])
    return np.argpartition(values, count - 1)[..., :count].copy()


def _admit(theta: Theta, ones: np.ndarray, others: np.ndarray) -> Theta:
    """Also hold these pairs, at θ = 0 where they are new."""
    pairs = Edges.between(np.append(theta.sources, ones), np.append(theta.targets, others), 0)
    given, places = np.zeros(len(pairs), bool), np.searchsorted(pairs.keys, theta.keys)
    pairs.values[places], given[places] = theta.values, theta.given
    return Theta(pairs.sources, pairs.targets, pairs.values, given)
