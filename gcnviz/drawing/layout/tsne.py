"""Graph t-SNE: neighbours attract along edges, and all nodes repel through a mesh.

Points are complex numbers. With q_ij = 1 / (1 + |y_i - y_j|²) and Z = Σ q_ij, the force on y_i is

    exaggeration · Σ_j p_ij q_ij (y_j - y_i)  +  Σ_j q_ij² (y_i - y_j) / Z

where P is the symmetrised random-walk matrix.
"""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import dijkstra

from gcnviz.drawing.layout.mesh import Mesh

_EXAGGERATIONS = [*np.geomspace(16, 1.8, 300).tolist(), *[1.8] * 150]
"""One a step: first gather the clusters, then let them open."""
_MOMENTUM = 0.8
_SMALLEST_SPREAD = 0.3
_PIVOTS = 40


def affinities(adjacency: sp.csr_array) -> sp.csr_array:
    """P = (D⁻¹A + AD⁻¹) / 2N, which sums to one if no node is isolated."""
    weights = adjacency.astype(np.float64)
    totals = weights.sum(axis=1)
    walk = sp.diags_array(1 / np.where(totals > 0, totals, 1)) @ weights
    return ((walk + walk.T) / (2 * adjacency.shape[0])).tocsr()


def graph_tsne(adjacency: sp.csr_array) -> np.ndarray:
    """Points for a connected graph."""
    count = adjacency.shape[0]
    pairs = sp.triu(affinities(adjacency), format="coo")
    sources, targets = pairs.row.astype(np.intp), pairs.col.astype(np.intp)
    edge_numbers = np.tile(np.arange(pairs.nnz), 2)
    # Adds p_ij times an edge's pull to one end, and takes it from the other.
    incidence = sp.csr_array(
        (np.r_[pairs.data, -pairs.data], (np.r_[sources, targets], edge_numbers)),
        shape=(count, pairs.nnz),
        dtype=np.float32,
    )
    # A hub is pulled by many edges at once, and would overshoot at its neighbours' rate.
    rates = 1 / abs(incidence).sum(axis=1)
    mesh = Mesh.for_points(count)
    points = _pivot_mds(adjacency)
    velocity = np.zeros_like(points)
    for exaggeration in _EXAGGERATIONS:
        pull = points[targets] - points[sources]
        pull *= 1 / (1 + pull.real**2 + pull.imag**2)
        attraction = (incidence @ pull.view(np.float32).reshape(-1, 2)).view(np.complex64).ravel()
        velocity = _MOMENTUM * velocity + rates * (
            attraction + mesh.repulsion(points) / exaggeration
        )
        points += velocity
        # A graph without clusters shrinks to a dot, where rounding would weld nodes together.
        points -= points.mean()
        points *= max(1, _SMALLEST_SPREAD / float(points.std()))
    return points


def _pivot_mds(adjacency: sp.csr_array) -> np.ndarray:
    """A start with the right global shape: classical scaling of the hops to a few nodes."""
    count = adjacency.shape[0]
    generator = np.random.default_rng(0)
    pivots = generator.choice(count, min(_PIVOTS, count), replace=False)
    squared = dijkstra(adjacency, indices=pivots, unweighted=True).T ** 2
    squared -= squared.mean(axis=0)
    squared -= squared.mean(axis=1, keepdims=True)
    plane = squared @ np.linalg.eigh(squared.T @ squared)[1][:, -2:]
    # Nodes with the same hops to every pivot would otherwise never part.
    plane = plane / plane.std() + generator.normal(0, 0.01, plane.shape)
    return (plane @ [1, 1j]).astype(np.complex64)
