"""Graphs that come as arrays: `.npz` files and PyTorch Geometric objects."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.datasets.builder import Choice, build_graph, split_from_masks
from gcnviz.datasets.tables.table import DIRECTED

MASKS = {Role.TRAIN: "train_mask", Role.VALIDATION: "val_mask", Role.TEST: "test_mask"}


def graph_from_arrays(
    name: str,
    where: str,
    edges: np.ndarray,
    *,
    size: int | None,
    weights: np.ndarray | None,
    features: np.ndarray | sp.sparray | None,
    labels: np.ndarray | None,
    masks: dict[Role, np.ndarray],
    ids: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    feature_names: Sequence[str] | None = None,
    notes: Sequence[str] = (),
    split: Choice = None,
) -> Graph:
    """`edges` has a row for each edge. `where` names the source in messages."""
    edges = _pairs(where, edges)
    if size is None:
        per_node = (each for each in (features, labels) if each is not None and each.ndim)
        size = next((each.shape[0] for each in per_node), int(edges.max(initial=-1)) + 1)
    limits.NODES.check(size, where)
    return build_graph(
        name,
        range(size) if ids is None or len(ids) != size else ids,
        edges[:, 0],
        edges[:, 1],
        weights=None if weights is None else weights.astype(np.float64).ravel(),
        matrix=features,
        feature_names=feature_names,
        classes=None if labels is None else _classes(where, labels, class_names),
        split=split_from_masks(where, masks, max(size, 1), split),
        notes=notes,
    )


def from_pyg(data: Any, split: Choice = None) -> Graph:
    """A PyTorch Geometric `Data` object, or anything with the same attributes."""

    def array(key: str) -> Any:
        value = getattr(data, key, None)
        if value is not None and hasattr(value, "detach"):
            value = value.detach().cpu().to_dense()
            value = value.float() if value.is_floating_point() else value
        return None if value is None else np.asarray(value)

    edges, weights, attributes = array("edge_index"), array("edge_weight"), array("edge_attr")
    size, notes = getattr(data, "num_nodes", None), []
    if edges is None and (matrix := _matrix_of(data)) is not None:
        edges, weights = np.array([matrix.col, matrix.row]), matrix.data
        size = size or matrix.shape[0]
    if weights is None and attributes is not None:
        if attributes.size == len(attributes) and _are_weights(attributes):
            weights, notes = attributes, ["Took edge_attr as the weights."]
        else:
            notes = [
                "edge_attr holds codes or vectors, so it is unused; give weights as edge_weight."
            ]
    pairs = _pairs("PyG graph", np.empty((0, 2)) if edges is None else edges.T)
    return graph_from_arrays(
        "PyG graph",
        "PyG graph",
        pairs,
        size=size,
        weights=weights,
        notes=[*notes, *direction_notes(pairs)],
        split=split,
        features=array("x"),
        labels=array("y"),
        masks={role: mask for role, key in MASKS.items() if (mask := array(key)) is not None},
    )


def direction_notes(pairs: np.ndarray) -> list[str]:
    """For sources that list an undirected edge in both directions."""
    forward, backward = (pd.Index(pairs.astype(np.int64) @ key) for key in ([2**31, 1], [1, 2**31]))
    return [] if forward.isin(backward).all() else [DIRECTED]


def _matrix_of(data: Any) -> sp.coo_array | None:
    """`adj_t` or `adj`, which is a tensor of any layout or torch_sparse's SparseTensor."""
    given = (getattr(data, key, None) for key in ("adj_t", "adj"))
    matrix = next((each for each in given if each is not None), None)
    if matrix is None or hasattr(matrix, "to_scipy"):
        return None if matrix is None else sp.coo_array(matrix.to_scipy())
    if not hasattr(matrix, "detach"):
        return sp.coo_array(matrix)
    entries = matrix.detach().cpu().to_sparse_coo().coalesce()
    values = entries.values().double().numpy()
    values = values.ravel() if values.size == len(values) else np.ones(len(values))
    return sp.coo_array((values, tuple(entries.indices().numpy())), entries.shape[:2])


def _are_weights(values: np.ndarray) -> bool:
    """Whole numbers are as likely to be types of edge, and a 0 among them would delete edges."""
    is_whole = not (values % 1).any()
    return values.dtype.kind == "f" and bool((values > 0 if is_whole else values >= 0).all())


def _pairs(where: str, edges: np.ndarray) -> np.ndarray:
    if not edges.size:
        return np.empty((0, 2), np.int64)
    if (
        edges.ndim != 2
        or 2 not in edges.shape
        or edges.dtype.kind not in "iuf"
        or (edges % 1).any()
    ):
        raise InputError(f"{where}: the edges must be pairs of node numbers")
    limits.EDGES.check(edges.size // 2, where)
    return (edges if edges.shape[1] == 2 else edges.T).astype(np.int64)


def _classes(where: str, labels: np.ndarray, names: Sequence[str] | None) -> np.ndarray:
    """A name for each node; None where the label is negative, NaN or empty."""
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim == 2 and labels.dtype.kind in "biuf" and ((labels != 0).sum(axis=1) <= 1).all():
        labels = np.where(labels.any(axis=1), (labels != 0).argmax(axis=1), UNKNOWN)
    if labels.ndim != 1:
        raise InputError(f"{where}: the labels must give each node one class")
    if labels.dtype.kind in "US":
        return np.array([text.strip() or None for text in labels.astype(str)], dtype=object)
    numbers = np.nan_to_num(labels.astype(np.float64), nan=UNKNOWN, posinf=0.5, neginf=0.5)
    if (numbers % 1).any():
        raise InputError(f"{where}: the labels are measurements, not classes")
    classes = np.maximum(numbers, UNKNOWN).astype(np.int64)
    if names is not None and classes.max(initial=0) < len(names):
        return np.array([*names, None], dtype=object)[classes]
    return np.where(classes == UNKNOWN, np.array(None), classes.astype(object))
