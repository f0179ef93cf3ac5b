"""Weak edges between nodes with similar features, from which LDS+ starts."""

import numpy as np
import scipy.sparse as sp

from gcnviz.structure.memo import per_matrix
from gcnviz.structure.neighbours import knn_graph

NEIGHBOURS = 10
STRENGTH = 0.1


@per_matrix
def feature_prior(features: sp.csr_array) -> sp.csr_array:
    """`STRENGTH` between each node and its nearest by TF-IDF cosine."""
    return STRENGTH * knn_graph(_tf_idf(features), NEIGHBOURS)


def _tf_idf(features: sp.csr_array) -> sp.csr_array:
    """Rare columns count for more. Measurements fill every column, so all keep one weight."""
    holders = np.bincount(features.indices, minlength=features.shape[1])
    rarity = 1 + np.log((1 + features.shape[0]) / (1 + holders), dtype=np.float32)
    return sp.csr_array(features.multiply(rarity))
