"""The matrices of the derivation, from the Laplacian to the renormalised adjacency.

Training and the Derivation page both use these. `A` is a symmetric adjacency and `D` its degrees.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy.sparse as sp
from scipy.sparse.linalg import eigsh


def identity(like: sp.csr_array) -> sp.csr_array:
    return sp.eye_array(like.shape[0], dtype=like.dtype, format="csr")


def laplacian(adjacency: sp.csr_array) -> sp.csr_array:
    """L = D - A."""
    return (sp.diags_array(adjacency.sum(axis=1)) - adjacency).tocsr()


def normalized_adjacency(adjacency: sp.csr_array) -> sp.csr_array:
    """D^-1/2 A D^-1/2, with D^-1/2 taken as 0 at a node with no edges."""
    degrees = adjacency.sum(axis=1)
    scale = sp.diags_array(np.where(degrees > 0, degrees, np.inf) ** -0.5)
    return (scale @ adjacency @ scale).tocsr()


def normalized_laplacian(adjacency: sp.csr_array) -> sp.csr_array:
    """L_sym = I - D^-1/2 A D^-1/2, with eigenvalues in [0, 2]."""
    return identity(adjacency) - normalized_adjacency(adjacency)


def lambda_max(adjacency: sp.csr_array) -> float:
    """The largest eigenvalue of L_sym."""
    if adjacency.nnz == 0:
        return 1.0
    start = np.random.default_rng(0).normal(size=adjacency.shape[0])
    matrix = normalized_laplacian(adjacency.astype(np.float64))
    return float(eigsh(matrix, k=1, which="LA", v0=start, tol=1e-6, return_eigenvectors=False)[0])


def scaled_laplacian(adjacency: sp.csr_array) -> sp.csr_array:
    """2 L_sym / λ_max - I, with eigenvalues in [-1, 1], where Chebyshev polynomials are bounded."""
    return 2 / lambda_max(adjacency) * normalized_laplacian(adjacency) - identity(adjacency)


def single_parameter(adjacency: sp.csr_array) -> sp.csr_array:
    """I + D^-1/2 A D^-1/2, with eigenvalues in [0, 2]."""
    return identity(adjacency) + normalized_adjacency(adjacency)


def renormalized_adjacency(adjacency: sp.csr_array) -> sp.csr_array:
    """Â = D̃^-1/2 (A + I) D̃^-1/2, with D̃ the degrees of A + I and eigenvalues in (-1, 1]."""
    return normalized_adjacency(adjacency + identity(adjacency))


def random_walk(adjacency: sp.csr_array) -> sp.csr_array:
    """D̃^-1 (A + I): a mean over each node and its neighbours, so a hub's scores are no larger."""
    looped = adjacency + identity(adjacency)
    return (sp.diags_array(1 / looped.sum(axis=1)) @ looped).tocsr()


def personalised(operator: Any, signal: Any, steps: int = 8, restart: float = 0.2) -> Any:
    """Steps of Z ← (1 - α) S Z + α H from Z = H, as in APPNP, in NumPy or torch."""
    spread, restarting = signal, restart * signal
    for _ in range(steps):
        spread = operator @ spread
        spread *= 1 - restart
        spread += restarting
    return spread


def chebyshev_sum(operator: Any, terms: Sequence[Any]) -> Any:
    """Σ_k T_k(operator) terms[k] by Clenshaw's recurrence: one sparse product for each k > 0."""
    if len(terms) == 1:
        return terms[0]
    current, previous = terms[-1], 0
    for term in reversed(terms[1:-1]):
        current, previous = term + 2 * (operator @ current) - previous, current
    return terms[0] + operator @ current - previous
