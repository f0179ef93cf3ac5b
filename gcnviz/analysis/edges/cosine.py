"""Feature cosine: the yardstick for learned edges that needs no learning."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from gcnviz.core.edges import Edges
from gcnviz.features.weighting import unit_rows
from gcnviz.models.kernels.pair_products import row_products

_BLOCK_ENTRIES = 2_000_000


class Cosine:
    """A node with no features has a cosine of 0 with every other."""

    def __init__(self, features: sp.csr_array) -> None:
        self._unit = unit_rows(features)

    def at(self, pairs: Edges) -> np.ndarray:
        return row_products(self._unit, pairs.sources, pairs.targets)

    def rows(self, nodes: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Blocks of these nodes, each with its cosines to every node."""
        size = max(1, _BLOCK_ENTRIES // max(self._unit.shape))
        for start in range(0, len(nodes), size):
            block = nodes[start : start + size]
            yield block, (self._unit @ self._unit[block].toarray().T).T


def open_pairs(adjacency: sp.csr_array, nodes: np.ndarray) -> np.ndarray:
    """For each of these nodes, which other nodes it has no edge to."""
    absent = adjacency[nodes].toarray() == 0
    absent[np.arange(len(nodes)), nodes] = False
    return absent
