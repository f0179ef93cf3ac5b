"""The graph that stands in for edges when vectors are laid out."""

import numpy as np
import scipy.sparse as sp
from scipy.spatial import KDTree

from gcnviz.core.graph import undirected
from gcnviz.features.neighbours import knn_graph

_NEIGHBOURS = 10
_MOST_EXACT = 10_000
"""Exact neighbours take quadratic time."""
_DIMENSIONS = 12
_SLACK = 3
"""The k-d tree may return neighbours up to 1 + this times as far as the true ones."""


def similarity_graph(vectors: sp.csr_array) -> sp.csr_array:
    """The cosine kNN graph; approximate for many rows. An empty row is joined to nothing."""
    filled = np.flatnonzero(abs(vectors).sum(axis=1))
    if len(filled) <= _MOST_EXACT:
        return knn_graph(vectors, _NEIGHBOURS)
    from sklearn.decomposition import TruncatedSVD
    from sklearn.preprocessing import normalize

    rows = normalize(vectors[filled])
    if rows.shape[1] > _DIMENSIONS:
        points = normalize(TruncatedSVD(_DIMENSIONS, random_state=0).fit_transform(rows))
    else:
        points = rows.toarray()
    # A k-d tree cannot split equal points, and would compare all pairs of them.
    points += np.random.default_rng(0).normal(0, 1e-5, points.shape)
    _, nearest = KDTree(points).query(points, k=_NEIGHBOURS + 1, eps=_SLACK)
    return undirected(np.repeat(filled, _NEIGHBOURS + 1), filled[nearest.ravel()], vectors.shape[0])
