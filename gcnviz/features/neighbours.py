"""The k-nearest-neighbour graph of the features."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.graph import undirected

EXACT_NODES = 25_000
"""Beyond this many, nodes are cut into groups of similar ones and each group is searched alone."""
_BLOCK_ENTRIES = 4_000_000
_DENSE_ENTRIES = 30_000_000
_DENSE_SHARE = 0.03
"""From this share of non-zeros, a dense product is the quicker one."""
_RANKED = 20
"""One search serves every k up to this."""
_FEWEST_COLUMNS_FOR_COSINE = 8


def usual_metric(features: sp.csr_array) -> str:
    """Cosine, unless there are so few columns that the angle between two rows says too little."""
    return "cosine" if features.shape[1] >= _FEWEST_COLUMNS_FOR_COSINE else "euclidean"


def knn_graph(features: sp.csr_array, k: int, metric: str = "cosine") -> sp.csr_array:
    """Join each node to its k nearest, by `cosine` or `euclidean` distance.

    A node with an empty feature row is joined to nothing, and nor are two whose cosine is not
    positive.
    """
    nearest = _nearest(features, max(k, _RANKED), metric)[:, :k]
    nodes, ranks = np.nonzero(nearest >= 0)
    return undirected(nodes, nearest[nodes, ranks], features.shape[0])


@cached_on_owner
def _nearest(features: sp.csr_array, k: int, metric: str) -> np.ndarray:
    """Each node's k nearest, nearest first, with -1 where it has fewer."""
    lengths = np.sqrt(features.multiply(features).sum(axis=1))
    if metric == "cosine":
        features = sp.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ features
    nearest = np.full((len(lengths), k), -1, np.int32)
    for group in _groups(features, np.flatnonzero(lengths > 0)):
        count = min(k, len(group) - 1)
        # |x - y|² / 2 is |y|² / 2 - x·y, plus a term that is the same along a row.
        offsets = 0 if metric == "cosine" else lengths[group] ** 2 / 2
        for start, products in _products(features[group]):
            distances = np.subtract(offsets, products, order="C")
            np.fill_diagonal(distances[:, start:], np.inf)
            closest = np.argpartition(distances, count - 1)[:, :count]
            ranking = np.take_along_axis(distances, closest, 1).argsort(kind="stable")
            closest = np.take_along_axis(closest, ranking, 1)
            alike = np.take_along_axis(distances, closest, 1) < (
                0 if metric == "cosine" else np.inf
            )
            nearest[group[start : start + len(closest)], :count] = np.where(
                alike, group[closest], -1
            )
    return nearest


def _products(points: sp.csr_array) -> Iterator[tuple[int, np.ndarray]]:
    """X X', a block of rows at a time, with the row that each block starts at."""
    entries = points.shape[0] * points.shape[1]
    dense = points.toarray() if entries <= min(points.nnz / _DENSE_SHARE, _DENSE_ENTRIES) else None
    height = max(1, _BLOCK_ENTRIES // max(points.shape))
    for start in range(0, points.shape[0], height):
        block = points[start : start + height].toarray()
        yield start, (points @ block.T).T if dense is None else block @ dense.T


def _groups(points: sp.csr_array, nodes: np.ndarray) -> Iterator[np.ndarray]:
    """Halve the nodes across their principal axis until each group is small enough."""
    if len(nodes) <= EXACT_NODES:
        if len(nodes) > 1:
            yield nodes
        return
    members = points[nodes]
    places = np.random.default_rng(0).normal(size=len(nodes))
    for _ in range(10):
        places = members @ (members.T @ (places - places.mean()))
        places /= np.abs(places).max() or 1
    for half in np.array_split(places.argsort(kind="stable"), 2):
        yield from _groups(points, nodes[half])
