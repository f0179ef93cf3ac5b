"""Distances along edges."""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import dijkstra


def hops_from(adjacency: sp.csr_array, nodes: np.ndarray, limit: float = np.inf) -> np.ndarray:
    """Each node's hops to the nearest of `nodes`; infinite with no path of at most `limit` hops."""
    if len(nodes) == 0:
        return np.full(adjacency.shape[0], np.inf)
    return dijkstra(adjacency, indices=nodes, unweighted=True, min_only=True, limit=limit)
