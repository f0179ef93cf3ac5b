"""Layouts for components small enough that every pair of nodes can be considered."""

import numpy as np
import scipy.sparse as sp

from gcnviz.drawing.layout.spreading import nudge

_EDGE_LENGTH = 1.25
_STRESS_STEPS = 30
_DENSE_DEGREE = 5


def networkx_layout(adjacency: sp.csr_array) -> np.ndarray:
    """Points for one connected graph. Paths, rings and grids come out as they are taught."""
    import networkx as nx

    count = adjacency.shape[0]
    network = nx.from_scipy_sparse_array(adjacency)
    start = stress_layouts(adjacency, count)[0]
    places = dict(enumerate(np.c_[start.real, start.imag] / np.abs(start).max()))
    places = nx.kamada_kawai_layout(network, pos=places, weight=None)
    if adjacency.nnz > _DENSE_DEGREE * count:
        # Hops say little when everything is two hops away; springs show the communities.
        places = nx.spring_layout(network, pos=places, weight=None, iterations=100, seed=0)
    points = np.array([places[node] for node in range(count)]) @ [1, 1j]
    sources, targets = adjacency.nonzero()
    typical_edge = np.median(np.abs(points[sources] - points[targets]))
    return nudge(points * max(count**0.5, _EDGE_LENGTH / typical_edge))


def stress_layouts(adjacency: sp.csr_array, size: int) -> np.ndarray:
    """Points [components, size] for equal-sized components that follow one another in `adjacency`.

    All are solved at once by stress majorisation, since a graph can have thousands.
    """
    hops = _hops(adjacency, size)
    centred = hops**2 - (hops**2).mean(axis=1, keepdims=True)
    centred -= centred.mean(axis=2, keepdims=True)
    values, vectors = np.linalg.eigh(-centred / 2)
    points = (vectors[..., -2:] * np.sqrt(np.abs(values[:, None, -2:]))) @ [1j, 1]
    generator = np.random.default_rng(0)
    points += generator.normal(0, 0.02, (*points.shape, 2)) @ [1, 1j]
    for _ in range(_STRESS_STEPS):
        apart = points[:, :, None] - points[:, None, :]
        points = (apart * (hops / np.maximum(np.abs(apart), 1e-9))).mean(axis=2)
    # A star or a clique needs more room than its hops ask for.
    radius = np.abs(points).max(axis=1, keepdims=True)
    points *= np.maximum(_EDGE_LENGTH, 0.6 * (size - 1) ** 0.5 / radius)
    points *= np.exp(2j * np.pi * generator.random((len(points), 1)))
    lanes = 3 * np.abs(points).max() * np.arange(len(points))[:, None]
    return nudge((points + lanes).ravel()).reshape(points.shape) - lanes


def _hops(adjacency: sp.csr_array, size: int) -> np.ndarray:
    """Shortest paths [components, size, size], by Floyd and Warshall."""
    rows, columns = adjacency.nonzero()
    hops = np.full((adjacency.shape[0] // size, size, size), size, np.float32)
    hops[rows // size, rows % size, columns % size] = 1
    hops[:, range(size), range(size)] = 0
    for via in range(size):
        np.minimum(hops, hops[:, :, via, None] + hops[:, None, via, :], out=hops)
    return hops
