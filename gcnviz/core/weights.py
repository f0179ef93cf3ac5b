"""Edge weights as methods use them. `Graph.adjacency` keeps the source's own."""

import numpy as np
import scipy.sparse as sp

from gcnviz.core.cache import cached_on_owner

_WIDEST_RATIO = 1e12
"""To the typical weight, either way. Sums and squares of these still fit 32 bits."""


def typical_weight(adjacency: sp.csr_array) -> np.float32:
    """The median, taken among the weights themselves so that it cannot overflow."""
    return np.float32(np.quantile(adjacency.data, 0.5, method="lower") if adjacency.nnz else 1)


def unit_free(adjacency: sp.csr_array) -> sp.csr_array:
    """Weights as multiples of the typical one, which is then worth as much as a GCN's self-loop.

    An unweighted graph is returned as it is.
    """
    return adjacency if (adjacency.data == 1).all() else _rescaled(adjacency)


@cached_on_owner
def _rescaled(adjacency: sp.csr_array) -> sp.csr_array:
    ratios = adjacency.data.astype(np.float64) / typical_weight(adjacency)
    weights = ratios.clip(1 / _WIDEST_RATIO, _WIDEST_RATIO).astype(np.float32)
    return sp.csr_array((weights, adjacency.indices, adjacency.indptr), adjacency.shape)
