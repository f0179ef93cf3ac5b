"""Graphs that join each row to its k nearest. Every search for neighbours is here."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy.sparse as sp

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.graph import undirected
from gcnviz.core.stopping import stop_if_asked
from gcnviz.features.weighting import FEWEST_COLUMNS_FOR_COSINE, row_lengths, unit_rows

Points = Any
"""One row a node, sparse or dense."""

EXACT_NODES = 25_000
"""Beyond this many, nodes are cut into groups of similar ones and each group is searched alone."""
_BLOCK_ENTRIES = 4_000_000
_DENSE_ENTRIES = 30_000_000
_DENSE_SHARE = 0.03
"""From this share of non-zeros, a dense product is the quicker one."""
_RANKED = 20
"""One search serves every k up to this."""
_ROUGH_FROM, _ROUGH_DIMENSIONS = 10_000, 12
_SLACK = 3
"""The k-d tree may return neighbours up to 1 + this times as far as the true ones."""
_MEETING, _ROWS_AT_ONCE = 40, 2_000


def usual_metric(features: sp.csr_array) -> str:
    """Cosine, unless there are so few columns that the angle between two rows says too little."""
    return "cosine" if features.shape[1] >= FEWEST_COLUMNS_FOR_COSINE else "euclidean"


def knn_graph(features: sp.csr_array, k: int, metric: str = "cosine") -> sp.csr_array:
    """Join each node to its k nearest, by `cosine` or `euclidean` distance.

    A node with an empty feature row is joined to nothing, and nor are two whose cosine is not
    positive.
    """
    found = nearest(features, max(k, _RANKED), metric)[:, :k]
    nodes, ranks = np.nonzero(found >= 0)
    return undirected(nodes, found[nodes, ranks], features.shape[0])


def rough_knn_graph(vectors: sp.csr_array, k: int) -> sp.csr_array:
    """The cosine `knn_graph`; for many rows, only as near to it as a drawing needs."""
    filled = np.flatnonzero(abs(vectors).sum(axis=1))
    if len(filled) <= _ROUGH_FROM:
        return knn_graph(vectors, k)
    from scipy.spatial import KDTree
    from sklearn.decomposition import TruncatedSVD
    from sklearn.preprocessing import normalize

    rows = normalize(vectors[filled])
    if rows.shape[1] > _ROUGH_DIMENSIONS:
        points = normalize(TruncatedSVD(_ROUGH_DIMENSIONS, random_state=0).fit_transform(rows))
    else:
        points = rows.toarray()
    # A k-d tree cannot split equal points, and would compare all pairs of them.
    points += np.random.default_rng(0).normal(0, 1e-5, points.shape)
    _, nearest = KDTree(points).query(points, k=k + 1, eps=_SLACK)
    return undirected(np.repeat(filled, k + 1), filled[nearest.ravel()], vectors.shape[0])


def overlap_graph(matrix: sp.csr_array, k: int) -> sp.csr_array:
    """Join each row to the k with which its dot product is largest, in linear time.

    A column with many entries would pair all of them, so its entries are divided into groups of
    similar weight, and meet only within a group.
    """
    size = matrix.shape[0]
    by_column = matrix.T.tocsr()
    order, rank = _ranks(by_column)
    groups = np.cumsum(rank % _MEETING == 0) - 1
    grouped = sp.csr_array(
        (by_column.data[order], (by_column.indices[order], groups)), (size, groups[-1] + 1)
    )
    transposed = grouped.T.tocsr()
    sources, targets = [], []
    for start in range(0, size, _ROWS_AT_ONCE):
        overlaps = grouped[start : start + _ROWS_AT_ONCE] @ transposed
        rows = start + np.repeat(np.arange(overlaps.shape[0]), np.diff(overlaps.indptr))
        overlaps.data[overlaps.indices == rows] = 0
        overlaps.eliminate_zeros()
        nearest = largest_in_rows(overlaps, k).tocoo()
        sources.append(nearest.row + start)
        targets.append(nearest.col)
    return undirected(np.concatenate(sources), np.concatenate(targets), size)


def _ranks(matrix: sp.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """The stored entries by row and then largest first, and each one's place in its row."""
    lengths = np.diff(matrix.indptr)
    rows = np.repeat(np.arange(matrix.shape[0]), lengths)
    # Entries are cosines or parts of unit vectors, so halving keeps each row's keys apart.
    order = np.argsort(rows - matrix.data.astype(np.float64) / 2, kind="stable")
    return order, np.arange(matrix.nnz) - np.repeat(matrix.indptr[:-1], lengths)


def largest_in_rows(matrix: sp.csr_array, most: int) -> sp.csr_array:
    order, rank = _ranks(matrix)
    kept = order[rank < most]
    starts = np.concatenate([[0], np.minimum(np.diff(matrix.indptr), most).cumsum()])
    return sp.csr_array((matrix.data[kept], matrix.indices[kept], starts), matrix.shape)


@cached_on_owner
def nearest(features: Points, k: int, metric: str) -> np.ndarray:
    """Each node's k nearest, nearest first, with -1 where it has fewer."""
    lengths = row_lengths(features)
    if metric == "cosine":
        features = unit_rows(features)
    found = np.full((len(lengths), k), -1, np.int32)
    for group in _groups(features, np.flatnonzero(lengths > 0)):
        count = min(k, len(group) - 1)
        # |x - y|² / 2 is |y|² / 2 - x·y, plus a term that is the same along a row.
        offsets = 0 if metric == "cosine" else lengths[group] ** 2 / 2
        for start, products in _products(features[group]):
            stop_if_asked()
            distances = np.subtract(offsets, products, order="C")
            np.fill_diagonal(distances[:, start:], np.inf)
            closest = np.argpartition(distances, count - 1)[:, :count]
            ranking = np.take_along_axis(distances, closest, 1).argsort(kind="stable")
            closest = np.take_along_axis(closest, ranking, 1)
            alike = np.take_along_axis(distances, closest, 1) < (
                0 if metric == "cosine" else np.inf
            )
            found[group[start : start + len(closest)], :count] = np.where(alike, group[closest], -1)
    return found


def _products(points: Points) -> Iterator[tuple[int, np.ndarray]]:
    """X X', a block of rows at a time, with the row that each block starts at."""
    entries = points.shape[0] * points.shape[1]
    if sp.issparse(points) and entries <= min(points.nnz / _DENSE_SHARE, _DENSE_ENTRIES):
        points = points.toarray()
    height = max(1, _BLOCK_ENTRIES // max(points.shape))
    for start in range(0, points.shape[0], height):
        block = points[start : start + height]
        # A copy, because NumPy rounds differently when it multiplies a matrix by itself.
        yield (
            start,
            (points @ block.toarray().T).T if sp.issparse(points) else block.copy() @ points.T,
        )


def _groups(points: Points, nodes: np.ndarray) -> Iterator[np.ndarray]:
    """Halve the nodes across their principal axis until each group is small enough."""
    if len(nodes) <= EXACT_NODES:
        if len(nodes) > 1:
            yield nodes
        return
    members = points[nodes]
    places = np.random.default_rng(0).normal(size=len(nodes))
    for _ in range(10):
        stop_if_asked()
        places = members @ (members.T @ (places - places.mean()))
        places /= np.abs(places).max() or 1
    for half in np.array_split(places.argsort(kind="stable"), 2):
        yield from _groups(points, nodes[half])
