"""Entries of sparse products at chosen pairs of nodes, in blocks of bounded memory."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from gcnviz.core.stopping import stop_if_asked

_BLOCK_ENTRIES = 2_000_000


def blocks(costs: np.ndarray) -> Iterator[slice]:
    """Consecutive items whose costs, in entries of memory, add up to about one block."""
    starts = np.flatnonzero(np.diff(np.cumsum(costs) // _BLOCK_ENTRIES, prepend=-1))
    for start, stop in zip(starts, np.append(starts, len(costs))[1:], strict=True):
        stop_if_asked()
        yield slice(start, stop)


def row_products(rows: sp.csr_array, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    """(X X')_ij at each pair."""
    sizes, products = np.diff(rows.indptr), np.zeros(len(ones), rows.dtype)
    for at in blocks(sizes[ones] + sizes[others]):
        products[at] = rows[ones[at]].multiply(rows[others[at]]).sum(axis=1)
    return products


def walks(
    adjacency: sp.csr_array, passing: np.ndarray, ones: np.ndarray, others: np.ndarray
) -> np.ndarray:
    """(A P A)_ij and (A P A P A)_ij at each pair, as two rows, with P = diag(passing)."""
    sizes, node_count = np.diff(adjacency.indptr), adjacency.shape[0]
    step = sp.csr_array(adjacency @ sp.diags_array(passing))
    step.eliminate_zeros()
    # Two steps are taken from the busier end, once for all its pairs, and one from the other.
    swap = sizes[ones] < sizes[others]
    ones, others = np.where(swap, others, ones), np.where(swap, ones, others)
    order, counts = np.argsort(ones, kind="stable"), np.zeros((2, len(ones)))
    for block in blocks(sizes[others[order]] + node_count * (np.diff(ones[order], prepend=-1) > 0)):
        at = order[block]
        starts, rows = np.unique(ones[at], return_inverse=True)
        two_steps, last = (step[starts] @ adjacency).toarray(), step[others[at]].tocoo()
        counts[0, at] = two_steps[rows, others[at]]
        arriving = two_steps[rows[last.row], last.col] * last.data.astype(np.float64)
        counts[1, at] = np.bincount(last.row, arriving, len(at))
    return counts
