"""Lays out each connected component by the method that suits its size, then packs them."""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from gcnviz.core.graph import Graph
from gcnviz.drawing.layout.packing import pack
from gcnviz.drawing.layout.small import networkx_layout, stress_layouts
from gcnviz.drawing.layout.spreading import spread
from gcnviz.drawing.layout.tsne import graph_tsne
from gcnviz.features.neighbours import rough_knn_graph

_SMALL = 120
"""Components of up to this many nodes are drawn for their shape; larger ones for their clusters."""
_NEIGHBOURS = 10
_LEVELLING_SAMPLE = 1000
_WIDENING = 1.1
"""t-SNE makes a disc, and screens are wide."""


def layout(graph: Graph) -> np.ndarray:
    """Float32 [N, 2] in the unit square. A graph with no edges is drawn by its kNN graph."""
    if graph.total_edge_count == 0 and graph.feature_count > 0:
        return embed(graph.features)
    return _arrange(graph.adjacency, graph.features)


def embed(vectors: np.ndarray | sp.csr_array) -> np.ndarray:
    """Like `layout`, but putting rows with a high cosine together; for a hidden layer."""
    rows = sp.csr_array(vectors, dtype=np.float32)
    return _arrange(rough_knn_graph(rows, _NEIGHBOURS), rows)


def unit_square(points: np.ndarray) -> np.ndarray:
    """The same shape, centred in the unit square and as large as fits."""
    low, high = points.min(axis=0), points.max(axis=0)
    side = (high - low).max() or 1
    return np.clip((points - (low + high) / 2) / side + 0.5, 0, 1).astype(np.float32)


def _arrange(adjacency: sp.csr_array, features: sp.csr_array) -> np.ndarray:
    """Until the last line, points are complex numbers, in units of the gap between nodes."""
    _, component = connected_components(adjacency, directed=False)
    sizes = np.bincount(component)
    points = np.zeros(len(component), np.complex128)
    by_component = np.argsort(component, kind="stable")
    for size in np.unique(sizes[sizes > 1]):
        members = by_component[sizes[component[by_component]] == size].reshape(-1, size)
        if size > _SMALL:
            for nodes in members:
                cloud = _level(graph_tsne(adjacency[nodes][:, nodes]))
                points[nodes] = spread(_WIDENING * cloud.real + 1j * cloud.imag)
        elif size == sizes.max() and len(members) == 1:
            nodes = members[0]
            points[nodes] = _level(networkx_layout(adjacency[nodes][:, nodes]))
        else:
            nodes = members.ravel()
            points[members] = stress_layouts(adjacency[nodes][:, nodes], size)
    points = pack(points, component, features)
    return unit_square(np.column_stack([points.real, points.imag]))


def _level(points: np.ndarray) -> np.ndarray:
    """Turned to be as low as it can be, which also squares up a grid."""
    turns = np.exp(1j * np.radians(np.arange(0, 180, 0.25)))
    sample = points[:: len(points) // _LEVELLING_SAMPLE + 1]
    return points * turns[np.ptp((turns[:, None] * sample).imag, axis=1).argmin()]
