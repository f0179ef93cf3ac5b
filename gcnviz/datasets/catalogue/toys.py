"""Small graphs whose shape is known, for teaching. Each has two classes and its own drawing."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from gcnviz.core.graph import Graph
from gcnviz.datasets.builder import build_graph

_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


@dataclass(frozen=True, eq=False)
class Toy:
    graph: Graph
    points: np.ndarray
    """[N, 2], on any scale."""

    def central_nodes(self, count: int) -> np.ndarray:
        """The `count` nodes of each class that are drawn nearest to its middle."""
        chosen = []
        for index in range(len(self.graph.classes)):
            members = np.flatnonzero(self.graph.truth == index)
            offsets = self.points[members] - self.points[members].mean(axis=0)
            distances = np.linalg.norm(offsets, axis=1).round(9)
            chosen.append(members[np.argsort(distances, kind="stable")[:count]])
        return np.concatenate(chosen)


def path(size: int = 14) -> Toy:
    nodes = np.arange(size)
    along = nodes / (size - 1)
    points = along + 0.2j * np.sin(2 * np.pi * along)
    return _toy("path", nodes[:-1], nodes[1:], nodes >= size / 2, points)


def ring(size: int = 21) -> Toy:
    """Of odd length by default, so that unlike the path and the grid it is not bipartite."""
    nodes = np.arange(size)
    points = 1j * np.exp(2j * np.pi * nodes / size)
    return _toy("ring", nodes, (nodes + 1) % size, nodes >= size / 2, points)


def grid(side: int = 8) -> Toy:
    nodes = np.arange(side * side).reshape(side, side)
    sources = np.append(nodes[:, :-1], nodes[:-1])
    targets = np.append(nodes[:, 1:], nodes[1:])
    row, column = np.divmod(nodes.ravel(), side)
    return _toy("grid", sources, targets, column >= side / 2, column + 1j * row)


def block_model(homophily: float, block: int = 24, edge_count: int = 144, seed: int = 0) -> Toy:
    """Two blocks, with this share of the edges inside them and the rest between them.

    For one seed, a small change of homophily moves few edges and no node.
    """
    side, place = np.divmod(np.arange(2 * block), block)
    pairs = np.random.default_rng(seed).permutation(np.transpose(np.triu_indices(2 * block, 1)))
    inside = side[pairs[:, 0]] == side[pairs[:, 1]]
    inside_count = round(homophily * edge_count)
    edges = np.vstack([pairs[inside][:inside_count], pairs[~inside][: edge_count - inside_count]])
    disc = np.sqrt((place + 0.5) / block) * np.exp(1j * _GOLDEN_ANGLE * place)
    points = disc.real + 2.6 * side + 1.5j * disc.imag
    return _toy("block model", edges[:, 0], edges[:, 1], side, points)


def twelve_nodes() -> Toy:
    """Two groups of six. Two edges wrongly cross between them, and features tell them apart."""
    within = np.array([(0, 1), (0, 2), (1, 2), (1, 3), (3, 4), (4, 5)])
    edges = np.vstack([within, within + 6, [(5, 6), (0, 11)]])
    side, place = np.divmod(np.arange(12), 6)
    features = np.eye(2)[side] + np.random.default_rng(0).normal(0, 0.35, (12, 2))
    # On a circle, no edge between any pair passes through a third node.
    points = 1j * np.exp(1j * np.pi * (side + (place + 1) / 7))
    return _toy("twelve nodes", edges[:, 0], edges[:, 1], side, points, features)


def _toy(
    name: str,
    sources: np.ndarray,
    targets: np.ndarray,
    side: np.ndarray,
    points: np.ndarray,
    features: np.ndarray | None = None,
) -> Toy:
    graph = build_graph(
        name,
        range(len(side)),
        sources,
        targets,
        classes=np.where(side, "B", "A"),
        features=None if features is None else sp.csr_array(features, dtype=np.float32),
    )
    return Toy(graph, np.column_stack([points.real, points.imag]))
