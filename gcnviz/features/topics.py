"""Nodes as directions, by their weighted features and by the leading components of those."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp
from scipy.linalg import qr

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.stopping import stop_if_asked
from gcnviz.features.neighbours import nearest, usual_metric
from gcnviz.features.weighting import comparable, rarities, unit_rows, weighted

_COMPONENTS = 128
_ITERATIONS = 4
_NEAREST = 20
_LIFT = 2
"""A few measurements get one more of this size, so that the angle between rows tells distance."""


@dataclass(frozen=True, eq=False)
class Topics:
    """One row a node, of length one; or of zeros, for a node without features."""

    words: sp.csr_array
    """The weighted features."""
    rarities: np.ndarray
    centre: np.ndarray
    axes: np.ndarray

    @cached_property
    def points(self) -> np.ndarray:
        """`words`, centred, along the leading axes."""
        present = np.diff(self.words.indptr)[:, None] > 0
        return unit_rows((self.words @ self.axes - self.centre @ self.axes) * present)

    @cached_property
    def nearest(self) -> np.ndarray:
        """Each node's nearest by `points`, nearest first, with -1 where it has fewer."""
        return nearest(self.points, _NEAREST, "cosine")

    def applied_to(self, features: sp.csr_array) -> "Topics":
        """Other rows with the same columns, under the weights and axes fitted here."""
        words = _directions(weighted(features, self.rarities))
        return Topics(words, self.rarities, self.centre, self.axes)


@cached_on_owner
def topics_of(features: sp.csr_array) -> Topics:
    words = _directions(comparable(features))
    centre = words.mean(axis=0).astype(np.float32)
    return Topics(words, rarities(features), centre, _leading_axes(words, centre))


def _directions(features: sp.csr_array) -> sp.csr_array:
    if features.shape[1] and usual_metric(features) == "euclidean":
        lift = sp.csr_array(np.full((features.shape[0], 1), _LIFT, np.float32))
        features = sp.hstack([features, lift], format="csr")
    return unit_rows(features).sorted_indices()


def _leading_axes(rows: sp.csr_array, centre: np.ndarray) -> np.ndarray:
    """An orthonormal basis near the leading principal axes, by subspace iteration."""
    if rows.shape[1] <= _COMPONENTS:
        return np.eye(rows.shape[1], dtype=np.float32)
    shape = rows.shape[1], min(_COMPONENTS, rows.shape[0])
    axes = np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(_ITERATIONS):
        stop_if_asked()
        axes = qr(rows.T @ (rows @ axes - centre @ axes), mode="economic", check_finite=False)[0]
    return np.ascontiguousarray(axes)
