"""Edges that a file implies: between nodes that cite the same works, or use the same words."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph, edge_list, undirected
from gcnviz.core.phrases import count_of, quoted
from gcnviz.features.neighbours import knn_graph

SHARED_REFERENCES = "shared references"
TEXT_NEIGHBOURS = "text neighbours"
DERIVED_KINDS = (SHARED_REFERENCES, TEXT_NEIGHBOURS)

NEIGHBOURS = 5
MANY_ISOLATED = 0.1
EXACT_UP_TO = 5_000
"""Comparing every pair of texts is quadratic, so larger tables compare telling words only."""
TELLING_WORDS = 12
GROUP = 40
ROWS_AT_ONCE = 2_000


def with_derived_edges(
    graph: Graph, evidence: dict[str, sp.csr_array], kinds: Collection[str] | None
) -> Graph:
    """Add these kinds of edge; with None, all that there is evidence for, if many need them.

    `evidence` has, for each kind, a matrix with a row for each node.
    """
    isolated = int((graph.degrees == 0).sum())
    notes = []
    if kinds is None:
        kinds = list(evidence) if isolated > MANY_ISOLATED * graph.node_count else []
        if kinds:
            notes.append(f"The file's own edges leave {count_of(isolated, 'node')} isolated.")
    for kind in set(kinds) - evidence.keys():
        choices = " or ".join(map(repr, evidence)) or "none"
        raise InputError(f"{graph.name}: {quoted(kind)} edges cannot be added; it allows {choices}")

    adjacency, derived = graph.adjacency, {}
    weight = np.median(adjacency.data) if adjacency.nnz else np.float32(1)
    for kind in (kind for kind in DERIVED_KINDS if kind in kinds):
        edges = _FINDERS[kind](evidence[kind])
        edges = (edges - edges.multiply(adjacency.sign())).tocsr() * weight
        notes.append(
            f"Added {count_of(edges.nnz // 2, 'edge')} from {kind}, apart from the file's own."
        )
        if edges.nnz:
            adjacency, derived[kind] = adjacency + edges, edges
    return replace(graph, adjacency=adjacency, derived=derived, notes=(*graph.notes, *notes))


def shared_references(citing: sp.csr_array) -> sp.csr_array:
    """Join each node to those that share most references with it, rare ones counting for more."""
    from sklearn.feature_extraction.text import TfidfTransformer

    if not citing.nnz:
        return sp.csr_array((citing.shape[0],) * 2, dtype=np.float32)
    return _largest_overlaps(sp.csr_array(TfidfTransformer().fit_transform(citing)))


def text_neighbours(words: sp.csr_array) -> sp.csr_array:
    """Join each node to its nearest by cosine, among those with which it shares a word."""
    size = words.shape[0]
    if size > EXACT_UP_TO:
        return _largest_overlaps(_largest_in_rows(words, TELLING_WORDS))
    sources, targets, _ = edge_list(knn_graph(words, NEIGHBOURS))
    related = words[sources].multiply(words[targets]).sum(axis=1) > 0
    return undirected(sources[related], targets[related], size)


def _largest_overlaps(matrix: sp.csr_array) -> sp.csr_array:
    """Join each row to those with which its dot product is largest, in linear time.

    A column with many entries would pair all of them, so its entries are divided into groups of
    similar weight, and meet only within a group.
    """
    size = matrix.shape[0]
    by_column = matrix.T.tocsr()
    order, rank = _ranks(by_column)
    groups = np.cumsum(rank % GROUP == 0) - 1
    grouped = sp.csr_array(
        (by_column.data[order], (by_column.indices[order], groups)), (size, groups[-1] + 1)
    )
    transposed = grouped.T.tocsr()
    sources, targets = [], []
    for start in range(0, size, ROWS_AT_ONCE):
        overlaps = grouped[start : start + ROWS_AT_ONCE] @ transposed
        rows = start + np.repeat(np.arange(overlaps.shape[0]), np.diff(overlaps.indptr))
        overlaps.data[overlaps.indices == rows] = 0
        overlaps.eliminate_zeros()
        nearest = _largest_in_rows(overlaps, NEIGHBOURS).tocoo()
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


def _largest_in_rows(matrix: sp.csr_array, most: int) -> sp.csr_array:
    order, rank = _ranks(matrix)
    kept = order[rank < most]
    starts = np.concatenate([[0], np.minimum(np.diff(matrix.indptr), most).cumsum()])
    return sp.csr_array((matrix.data[kept], matrix.indices[kept], starts), matrix.shape)


_FINDERS = {SHARED_REFERENCES: shared_references, TEXT_NEIGHBOURS: text_neighbours}
