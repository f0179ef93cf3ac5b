"""The k-nearest-neighbour graph of the features."""

import numpy as np
import scipy.sparse as sp

from gcnviz.graph import undirected

_BLOCK_ENTRIES = 8_000_000


def knn_graph(features: sp.csr_array, k: int, metric: str = "cosine") -> sp.csr_array:
    """Join each node to its k nearest. A node with an empty feature row is joined to nothing."""
    squared_lengths = features.multiply(features).sum(axis=1)
    nodes = np.flatnonzero(squared_lengths > 0)
    k = min(k, len(nodes) - 1)
    if k < 1:
        return undirected(nodes[:0], nodes[:0], features.shape[0])
    points, offsets = features[nodes], squared_lengths[nodes] / 2
    if metric == "cosine":
        points, offsets = sp.diags_array((2 * offsets) ** -0.5) @ points, np.zeros_like(offsets)
    block = max(1, _BLOCK_ENTRIES // max(points.shape))
    nearest = []
    for start in range(0, len(nodes), block):
        # |x - y|² / 2 without the |x|² term, which is the same along a row.
        distances = offsets - (points @ points[start : start + block].toarray().T).T
        np.fill_diagonal(distances[:, start:], np.inf)
        nearest.append(np.argpartition(distances, k - 1, axis=1)[:, :k].copy())
    return undirected(
        np.repeat(nodes, k), nodes[np.concatenate(nearest).ravel()], features.shape[0]
    )
