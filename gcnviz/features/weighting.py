"""Features as they are compared when looking for a node's nearest."""

from typing import Any

import numpy as np
import scipy.sparse as sp

from gcnviz.core.cache import cached_on_owner

FEWEST_COLUMNS_FOR_COSINE = 8
_MOST_DEVIATIONS = 2
"""Standardised measurements are squashed to within this. Scaled counts are too small to notice."""


@cached_on_owner
def comparable(features: sp.csr_array) -> sp.csr_array:
    """Rare words count for more, as in TF-IDF, and no outlying measurement decides a distance."""
    return weighted(features, rarities(features))


def rarities(features: sp.csr_array) -> np.ndarray:
    """The weight of each column."""
    holders = np.bincount(features.indices, minlength=features.shape[1])
    rarity = 1 + np.log((1 + features.shape[0]) / (1 + holders), dtype=np.float32)
    # Together, words and categories weigh as much against the measurements as they did.
    sparse = holders < features.shape[0]
    stored = sparse[features.indices]
    if (values := _squashed(features.data[stored])).any():
        squares = rarity[features.indices[stored]] ** 2
        rarity[sparse] /= np.average(squares, weights=values**2) ** 0.5
    return rarity


def weighted(features: sp.csr_array, column_weights: np.ndarray) -> sp.csr_array:
    values = _squashed(features.data) * column_weights[features.indices]
    return sp.csr_array((values, features.indices.copy(), features.indptr.copy()), features.shape)


def are_counts(features: sp.csr_array) -> bool:
    """Whether a row's direction says all, as with words. Measurements are standardised, so not."""
    return features.shape[1] >= FEWEST_COLUMNS_FOR_COSINE and bool((features.data >= 0).all())


def row_lengths(rows: Any) -> np.ndarray:
    """Of a sparse or a dense matrix."""
    return np.sqrt((rows * rows).sum(axis=1))


def unit_rows(rows: Any) -> Any:
    """Rows of zeros stay as they are."""
    lengths = row_lengths(rows)
    return sp.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ rows


def _squashed(values: np.ndarray) -> np.ndarray:
    return _MOST_DEVIATIONS * np.tanh(values / _MOST_DEVIATIONS)
