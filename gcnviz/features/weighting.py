"""Features as they are compared when looking for a node's nearest."""

import numpy as np
import scipy.sparse as sp

from gcnviz.core.cache import cached_on_owner

_MOST_DEVIATIONS = 2
"""Standardised measurements are squashed to within this. Scaled counts are too small to notice."""


@cached_on_owner
def comparable(features: sp.csr_array) -> sp.csr_array:
    """Rare words count for more, as in TF-IDF, and no outlying measurement decides a distance."""
    values, columns = _MOST_DEVIATIONS * np.tanh(features.data / _MOST_DEVIATIONS), features.indices
    holders = np.bincount(columns)[columns]
    rarity = 1 + np.log((1 + features.shape[0]) / (1 + holders), dtype=np.float32)
    # Together, words and categories weigh as much against the measurements as they did.
    sparse = holders < features.shape[0]
    if values[sparse].any():
        rarity[sparse] /= np.average(rarity[sparse] ** 2, weights=values[sparse] ** 2) ** 0.5
    return sp.csr_array((values * rarity, columns.copy(), features.indptr.copy()), features.shape)
