"""Graph t-SNE: neighbours attract along edges, and all nodes repel through a mesh.

Points are complex numbers. With q_ij = 1 / (1 + |y_i - y_j|²) and Z = Σ q_ij, the force on y_i is

    exaggeration · Σ_j p_ij q_ij (y_j - y_i)  +  Σ_j q_ij² (y_i - y_j) / Z

where P is the symmetrised random-walk matrix.
"""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import dijkstra

from gcnviz.layout.mesh import Mesh

_PHASES = ((12.0, 100), (2.0, 200))
"""Exaggeration and steps: first gather the clusters, then let them open."""
_MOMENTUM = 0.8
_LONGEST_STEP = 5.0
_PIVOTS = 24


def affinities(adjacency: sp.csr_array) -> sp.csr_array:
    """P = (D⁻¹A + AD⁻¹) / 2N, which sums to one. Every node must have an edge."""
    weights = adjacency.astype(np.float64)
    walk = sp.diags_array(1 / weights.sum(axis=1)) @ weights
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
    mesh = Mesh.for_points(count)
    points = _pivot_mds(adjacency)
    for exaggeration, steps in _PHASES:
        velocity = np.zeros_like(points)
        for _ in range(steps):
            pull = points[targets] - points[sources]
            pull *= 1 / (1 + pull.real**2 + pull.imag**2)
            attraction = incidence @ pull.view(np.float32).reshape(-1, 2)
            force = attraction.view(np.complex64).ravel() + mesh.repulsion(points) / exaggeration
            velocity = _MOMENTUM * velocity + count * force
            velocity *= _LONGEST_STEP / np.maximum(np.abs(velocity), _LONGEST_STEP)
            points += velocity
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
