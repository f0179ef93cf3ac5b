"""How rough a signal is on a graph, and what repeated propagation does to it."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from gcnviz.analysis.spectra import Spectrum
from gcnviz.core.graph import edge_list
from gcnviz.models import operators


def roughness(adjacency: sp.csr_array, signal: np.ndarray) -> float:
    """f'Lf, or tr(F'LF) for several columns."""
    return float(np.sum(signal * (operators.laplacian(adjacency) @ signal)))


def edge_roughness(adjacency: sp.csr_array, signal: np.ndarray) -> np.ndarray:
    """A_ij (f_i - f_j)² for each edge of `edge_list`. These add up to f'Lf."""
    sources, targets, weights = edge_list(adjacency)
    return weights * (signal[sources] - signal[targets]) ** 2


def repeated(operator: sp.csr_array, signal: np.ndarray, times: int) -> np.ndarray:
    """x, Sx, S²x and so on, one to a row."""
    rows = [signal]
    for _ in range(times):
        rows.append(operator @ rows[-1])
    return np.array(rows)


@dataclass(frozen=True, eq=False)
class Limit:
    """Where Â^k x ends: in each component, a multiple of the square root of degree + 1."""

    signal: np.ndarray
    rate: float
    """Each product leaves at most this share of the distance to the limit."""

    @classmethod
    def of(cls, adjacency: sp.csr_array, signal: np.ndarray) -> "Limit":
        count, component = connected_components(adjacency, directed=False)
        root = np.sqrt(adjacency.sum(axis=1) + 1)
        multiples = np.bincount(component, root * signal) / np.bincount(component, root**2)
        # Each component has one eigenvalue of 1, and these sort last.
        others = Spectrum.of(operators.renormalized_adjacency(adjacency)).values[:-count]
        return cls(root * multiples[component], float(np.abs(others).max(initial=0)))
