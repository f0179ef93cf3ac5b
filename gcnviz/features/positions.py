"""Features for a graph that has none, made from its edges alone.

They use no labels, so none can leak into the part that LDS holds out.
"""

import numpy as np
import scipy.sparse as sp
from scipy.linalg import qr

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.stopping import stop_if_asked

_COLUMNS = 64
_ITERATIONS = 8
_REGULARISATION = 0.3
_FADE = 3
"""The roughest eigenvector that is kept weighs e^-3 of the smoothest."""


class Positions(sp.csr_array):
    """Features that were made from the edges, and so are no evidence about them."""


@cached_on_owner
def position_features(adjacency: sp.csr_array) -> sp.csr_array:
    """Each node's entries in the graph's smoothest eigenvectors, as a row of length one."""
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
    positions = basis @ (rotation * weights @ rotation.T)
    lengths = np.linalg.norm(positions, axis=1, keepdims=True)
    positions /= np.where(degrees[:, None] > 0, lengths.clip(min=1e-30), np.inf)
    return Positions(positions, dtype=np.float32)
