"""pandas tables, and NumPy and SciPy matrices."""

from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.datasets.readers.arrays import direction_notes, graph_from_arrays
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.table import Table, cell_text, distinct_names, text_cells

_NAME = "matrices"


def is_array(source: Any) -> bool:
    return isinstance(source, np.ndarray | pd.Series) or sp.issparse(source)


def from_frames(frames: list[pd.DataFrame]) -> list[Table]:
    tables = []
    for number, frame in enumerate(frames, start=1):
        where = "table" if len(frames) == 1 else f"table {number}"
        limits.COLUMNS.check(frame.shape[1], where)
        limits.CELLS.check(frame.size, where)
        names = [cell_text(name) for name in frame.columns]
        has_header = not frame.columns.equals(pd.RangeIndex(frame.shape[1]))
        names = names if has_header else [f"column {n + 1}" for n in range(len(names))]
        cells, index = text_cells(frame), frame.index
        # Filtering leaves gaps in pandas's own row numbers, which a table's ids then outrank.
        is_ours = index.dtype.kind == "i" and headers.matching(names, headers.ID)
        if any(index.names) or not (
            is_ours or headers.edge_ends(names) or index.equals(cells.index)
        ):
            cells = pd.concat([text_cells(index.to_frame()), cells], axis=1)
            names = [*(str(name or "index") for name in index.names), *names]
        cells = cells.set_axis(distinct_names(names), axis=1).set_axis(cells.index + 1)
        tables.append(Table(where, cells, has_header=has_header))
    return tables


def from_arrays(given: list[Any]) -> Graph:
    """The edges, the features, or both in that order; and a class for each node, if there are any.

    Edges are a square adjacency matrix, or whole numbers in two rows or two columns.
    """
    arrays = [each if sp.issparse(each) else np.asarray(each) for each in given]
    matrices = [each for each in arrays if each.ndim == 2]
    labels = [each for each in arrays if each.ndim == 1 and not sp.issparse(each)]
    first = matrices[0] if matrices else None
    if (
        first is None
        or len(matrices) + len(labels) < len(arrays)
        or len(matrices) > 2
        or labels[1:]
    ):
        raise InputError(
            "give a matrix of edges, one of features, or both in that order, and at most one "
            f"vector of classes; these have the shapes {', '.join(str(a.shape) for a in arrays)}"
        )
    edges, weights, size, notes = np.empty((0, 2), np.int64), None, None, []
    if first.dtype.kind not in "biuf":
        raise InputError(f"a matrix must hold numbers, not {first.dtype}")
    if first.shape[0] == first.shape[1]:
        listing, size = sp.coo_array(matrices.pop(0)), first.shape[0]
        edges, weights = np.column_stack([listing.row, listing.col]), listing.data
        notes = ["Read the square matrix as the edges.", *direction_notes(edges)]
    elif matrices[1:] or (2 in first.shape and first.dtype.kind in "iu" and not sp.issparse(first)):
        edges = matrices.pop(0)
        if sp.issparse(edges):
            raise InputError(f"the matrix of edges must be square, not {edges.shape}")
    return graph_from_arrays(
        _NAME,
        _NAME,
        edges,
        size=size,
        weights=weights,
        features=matrices[0] if matrices else None,
        labels=_labels(labels[0]) if labels else None,
        masks={},
        notes=notes,
    )


def _labels(values: np.ndarray) -> np.ndarray:
    return np.array([*map(cell_text, values)]) if values.dtype == object else values
