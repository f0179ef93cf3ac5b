"""The nearest texts, in time that grows with their number and not with its square."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from gcnviz.core.graph import edge_list, undirected
from gcnviz.features.neighbours import knn_graph, largest_in_rows, overlap_graph

EXACT_UP_TO = 5_000
_GROUP = 2_600
_TOPICS = 16
_TELLING_WORDS = 12
_PAIRS_AT_ONCE = 20_000


def text_graph(words: sp.csr_array, k: int) -> sp.csr_array:
    """Join each row of unit length to its k nearest by cosine.

    Among many rows, the candidates are the nearest within a group on like topics, which follow the
    mass of ordinary words, and those anywhere that share the row's rare words.
    """
    size = words.shape[0]
    if size <= EXACT_UP_TO or not words.nnz:
        return knn_graph(words, k)
    ends = [edge_list(overlap_graph(largest_in_rows(words, _TELLING_WORDS), 2 * k))[:2]]
    for group in _groups(_topics(words), np.arange(size)):
        sources, targets, _ = edge_list(knn_graph(words[group], k))
        ends.append((group[sources], group[targets]))
    sources, targets = np.concatenate(ends, axis=1)
    cuts = range(_PAIRS_AT_ONCE, len(sources), _PAIRS_AT_ONCE)
    blocks = zip(np.split(sources, cuts), np.split(targets, cuts), strict=True)
    cosines = np.concatenate([words[a].multiply(words[b]).sum(axis=1) for a, b in blocks])
    nearest = largest_in_rows(undirected(sources, targets, size, cosines), k).tocoo()
    return undirected(nearest.row, nearest.col, size)


def _topics(words: sp.csr_array) -> np.ndarray:
    from sklearn.utils.extmath import randomized_svd

    left, values, _ = randomized_svd(words, _TOPICS, n_oversamples=4, n_iter=4, random_state=0)
    return left * values


def _groups(points: np.ndarray, rows: np.ndarray) -> Iterator[np.ndarray]:
    """Cut the rows across their principal axis until each group is small enough."""
    count = -(-len(rows) // _GROUP)
    if count == 1:
        yield rows
        return
    centred = points[rows] - points[rows].mean(axis=0)
    axis = np.linalg.eigh(centred.T @ centred)[1][:, -1]
    ordered = rows[np.argsort(centred @ axis, kind="stable")]
    for part in np.split(ordered, [len(rows) * (count // 2) // count]):
        yield from _groups(points, part)
