"""Features for a graph that has none, made from its edges alone.

They use no labels, so none can leak into the part that LDS holds out.
"""

import numpy as np
import scipy.sparse as sp
from scipy.linalg import qr
from scipy.sparse.csgraph import connected_components, dijkstra

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.stopping import stop_if_asked

_COLUMNS = 64
_ITERATIONS = 8
_REGULARISATION = 0.3
_FADE = 3
"""The roughest eigenvector that is kept weighs e^-3 of the smoothest."""
_FAR = 16
"""Hops. The iterations carry nothing further, so on longer graphs they leave mostly noise."""


class Positions(sp.csr_array):
    """Features that were made from the edges, and so are no evidence about them."""


@cached_on_owner
def position_features(adjacency: sp.csr_array) -> sp.csr_array:
    """Where each node lies in the graph, as a row of length one."""
    positions = _in_smoothest_eigenvectors(adjacency)
    if len(long := _in_long_components(adjacency)) > 4 * _COLUMNS:
        near = _near_landmarks(adjacency[long][:, long])
        positions[long] = np.where(near.any(axis=1, keepdims=True), near, positions[long])
    lengths = np.linalg.norm(positions, axis=1, keepdims=True)
    positions /= np.where(adjacency.sum(axis=1)[:, None] > 0, lengths.clip(min=1e-30), np.inf)
    return Positions(positions, dtype=np.float32)


def _in_smoothest_eigenvectors(adjacency: sp.csr_array) -> np.ndarray:
    degrees = adjacency.sum(axis=1)
    # Without the added degree, each small component would take an eigenvector for itself.
    scale = sp.diags_array((degrees + _REGULARISATION * degrees.mean()) ** -0.5)
    # The shift keeps eigenvalues near -1 from passing for the largest.
    operator = scale @ adjacency @ scale + sp.eye_array(len(degrees), dtype=np.float32) / 2
    shape = len(degrees), min(_COLUMNS, len(degrees))
    basis = np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(_ITERATIONS):
        stop_if_asked()
        basis = qr(operator @ (operator @ (operator @ basis)), mode="economic")[0]
    values, rotation = np.linalg.eigh(basis.T @ (operator @ basis))
    weights = np.exp(-_FADE * (values[-1] - values) / max(np.ptp(values), 1e-6))
    return basis @ (rotation * weights @ rotation.T)


def _in_long_components(adjacency: sp.csr_array) -> np.ndarray:
    _, component = connected_components(adjacency, directed=False)
    _, firsts, sizes = np.unique(component, return_index=True, return_counts=True)
    hops = dijkstra(adjacency, indices=firsts, unweighted=True, min_only=True)
    return np.flatnonzero((np.bincount(component, hops > _FAR) > sizes / 2)[component])


def _near_landmarks(adjacency: sp.csr_array) -> np.ndarray:
    """How near each node is to each landmark. Each is the node furthest from those before it."""
    nearest, hops = np.full(adjacency.shape[0], np.inf), []
    for _ in range(_COLUMNS):
        stop_if_asked()
        hops.append(dijkstra(adjacency, indices=nearest.argmax(), unweighted=True))
        nearest = np.minimum(nearest, hops[-1])
    spacing = nearest[np.isfinite(nearest)].max()
    spacings = np.column_stack(hops) / spacing
    return np.where(spacings < 3, np.exp(-(spacings**2)), 0)
