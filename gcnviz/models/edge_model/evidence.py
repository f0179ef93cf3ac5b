"""What speaks for a link between two nodes, always as if their own edge were absent.

Otherwise the model would read its answer. With x a node's weighted features, z their leading
components, and s_i = Σ_k A_ik z_k - A_ij z_j the sum over its other neighbours, the terms are
those of `TERMS`.
"""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from gcnviz.core.edges import Edges
from gcnviz.features.neighbours import nearest
from gcnviz.features.topics import Topics
from gcnviz.features.weighting import unit_rows
from gcnviz.models.kernels.pair_products import blocks, row_products, walks

TERMS = (
    "words",  # x_i · x_j
    "root of words",
    "topics",  # z_i · z_j
    "like the other's neighbours",  # a + b, with a = s_i · z_j / (|s_i| + ½) and b the other way
    "one-sided",  # |a - b|
    "neighbours alike",  # s_i · s_j / ((|s_i| + ½)(|s_j| + ½))
    "shared neighbours",  # log(1 + 20 Σ_k A_ik A_kj / (d_k + 1))
    "paths of three",  # log(1 + 200 Σ_kl A_ik A_kl A_lj / ((d_k + 1)(d_l + 1)))
    "popularity",  # log(1 + d_i) + log(1 + d_j)
    "unequal popularity",  # |log(1 + d_i) - log(1 + d_j)|
)
_BUSIEST_BRIDGE = 1000
"""A path through a node with more neighbours than this says nothing, and there are too many."""
_CONTEXT_NEIGHBOURS, _TWO_HOP_NEIGHBOURS = 20, 10


class Evidence:
    """An edge's weight counts as its strength towards other pairs, and never towards its own."""

    def __init__(self, adjacency: sp.csr_array, topics: Topics) -> None:
        self.adjacency, self.topics = adjacency.sorted_indices(), topics
        self.degrees = np.diff(adjacency.indptr)
        bridges = self.degrees <= _BUSIEST_BRIDGE
        self.passing = (bridges / (adjacency.sum(axis=1) + 1)).astype(np.float32)
        self._sums = adjacency @ topics.points
        self._returns = adjacency.astype(np.float64).power(2) @ self.passing

    def weights_at(self, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
        return self.adjacency[ones, others] if len(ones) else np.zeros(0, np.float32)

    def other_degrees(self, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
        """How many neighbours each end has besides the other end, as two rows."""
        return self.degrees[np.stack([ones, others])] - (self.weights_at(ones, others) > 0)

    def at(self, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
        """One row a pair, and one column for each of `TERMS`."""
        own = self.weights_at(ones, others)
        words = row_products(self.topics.words, ones, others)
        popularity = np.log1p(self.other_degrees(ones, others))
        terms = (
            words,
            np.sqrt(words.clip(min=0)),
            *self._likeness(ones, others, own),
            *self._paths(ones, others, own),
            popularity[0] + popularity[1],
            abs(popularity[0] - popularity[1]),
        )
        return np.array(terms, np.float32).T

    def candidates(self) -> Edges:
        """Pairs worth scoring: near by topic, near by topic and neighbours, or two hops apart."""
        context = self.topics.points + unit_rows(self._sums)
        found = [self.topics.nearest, nearest(context, _CONTEXT_NEIGHBOURS, "cosine")]
        partners = np.hstack([*found, np.vstack(list(self._two_hops_away()))])
        nodes, ranks = np.nonzero(partners >= 0)
        return Edges.between(nodes, partners[nodes, ranks])

    def _likeness(self, ones: np.ndarray, others: np.ndarray, own: np.ndarray) -> np.ndarray:
        z, terms = self.topics.points, np.zeros((4, len(ones)), np.float32)
        for at in blocks(np.full(len(ones), 16 * z.shape[1])):
            z_i, z_j, a_ij = z[ones[at]], z[others[at]], own[at, None]
            s_i, s_j = self._sums[ones[at]] - a_ij * z_j, self._sums[others[at]] - a_ij * z_i
            size_i, size_j = np.vecdot(s_i, s_i) ** 0.5 + 0.5, np.vecdot(s_j, s_j) ** 0.5 + 0.5
            a, b = np.vecdot(s_i, z_j) / size_i, np.vecdot(s_j, z_i) / size_j
            alike = np.vecdot(s_i, s_j) / (size_i * size_j)
            terms[:, at] = np.vecdot(z_i, z_j), a + b, abs(a - b), alike
        return terms

    def _paths(self, ones: np.ndarray, others: np.ndarray, own: np.ndarray) -> list[np.ndarray]:
        two, three = walks(self.adjacency, self.passing, ones, others)
        # Walks of three steps along the pair's own edge: i-k-i-j and i-j-l-j, with i-j-i-j once.
        p_i, p_j = self.passing[ones], self.passing[others]
        three -= own * (
            p_i * self._returns[ones] + p_j * self._returns[others] - own**2 * p_i * p_j
        )
        return [np.log1p(20 * two), np.log1p(200 * three.clip(min=0))]

    def _two_hops_away(self) -> Iterator[np.ndarray]:
        """For blocks of nodes, those with which each shares most neighbours; -1 where too few."""
        step = sp.csr_array(self.adjacency @ sp.diags_array(self.passing))
        step.eliminate_zeros()
        for at in blocks(4 * (step.sign() @ self.degrees.astype(np.int64)).astype(np.int64)):
            shared = step[at] @ self.adjacency
            rows = np.repeat(np.arange(shared.shape[0]), np.diff(shared.indptr))
            order = np.argsort(rows + 1 / (2 + shared.data.astype(np.float64)), kind="stable")
            ranks = np.arange(shared.nnz) - shared.indptr[rows]
            top = ranks < _TWO_HOP_NEIGHBOURS
            partners = np.full((shared.shape[0], _TWO_HOP_NEIGHBOURS), -1, np.int32)
            partners[rows[top], ranks[top]] = shared.indices[order[top]]
            yield partners
