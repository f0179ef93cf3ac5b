"""The graph Fourier basis, filters in it, and their Chebyshev approximations."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from numpy.polynomial import Chebyshev
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

from gcnviz.core.errors import InputError
from gcnviz.models import operators

MOST_NODES = 1000
"""Past this, a dense decomposition takes too long to wait for."""

_SERIES_DEGREE = 200

Response = Callable[[np.ndarray], np.ndarray]

FILTERS: dict[str, Callable[[float], Response]] = {
    "low-pass": lambda at: lambda frequency: expit((at - frequency) / 0.1),
    "heat": lambda at: lambda frequency: np.exp(-frequency / at),
    "band-pass": lambda at: lambda frequency: np.exp(-(((frequency - at) / 0.25) ** 2)),
    "high-pass": lambda at: lambda frequency: expit((frequency - at) / 0.1),
}
"""Each takes the frequency at which it acts, and gives the response g(λ)."""


@dataclass(frozen=True, eq=False)
class Spectrum:
    """A symmetric operator as U diag(λ) U', with λ rising."""

    values: np.ndarray
    vectors: np.ndarray

    @classmethod
    def of(cls, operator: sp.csr_array) -> "Spectrum":
        if operator.shape[0] > MOST_NODES:
            raise InputError(f"a full spectrum is limited to {MOST_NODES:,} nodes; take a subgraph")
        values, vectors = np.linalg.eigh(operator.toarray())
        # An eigenvector's sign is arbitrary; fixing it gives every machine the same picture.
        largest = np.abs(vectors).round(9).argmax(axis=0)
        return cls(values, vectors * np.sign(vectors[largest, np.arange(len(values))]))

    def transform(self, signal: np.ndarray) -> np.ndarray:
        """U'x: how much of each eigenvector the signal holds."""
        return self.vectors.T @ signal

    def filtered(self, response: Response, signal: np.ndarray) -> np.ndarray:
        """U g(Λ) U'x."""
        return self.vectors @ (response(self.values) * self.transform(signal))


def chebyshev_fit(response: Response, order: int, lambda_max: float) -> Chebyshev:
    """The response's Chebyshev series on [0, λ_max], up to T_order. It can be called on λ."""
    return Chebyshev.interpolate(response, _SERIES_DEGREE, [0, lambda_max]).truncate(order + 1)


def chebyshev_filtered(
    adjacency: sp.csr_array, coefficients: np.ndarray, signal: np.ndarray
) -> np.ndarray:
    """Σ_k a_k T_k(L̃) x, by sparse products alone."""
    terms = [coefficient * signal for coefficient in coefficients]
    return operators.chebyshev_sum(operators.scaled_laplacian(adjacency), terms)


def has_bipartite_component(adjacency: sp.csr_array) -> bool:
    """Whether some component with an edge has no odd cycle, which is when λ_max is 2."""
    # In two copies of the nodes with every edge crossing over, only an odd cycle joins a node
    # to its own copy.
    cover = sp.block_array([[None, adjacency], [adjacency, None]])
    first, second = np.split(connected_components(cover, directed=False)[1], 2)
    return bool(((first != second) & (np.diff(adjacency.indptr) > 0)).any())
