"""Predictions, and learned edges, that were made elsewhere, as a run."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.special import softmax

from gcnviz.core.edges import Edges, Theta
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph, undirected
from gcnviz.core.labels import Labels
from gcnviz.core.methods import IMPORTED_NAME
from gcnviz.core.phrases import count_of, listed, quoted
from gcnviz.core.settings import Settings
from gcnviz.core.snapshot import Snapshot
from gcnviz.datasets import File
from gcnviz.datasets.files import gather
from gcnviz.datasets.formats import read_table_file
from gcnviz.datasets.tables.table import cell_text
from gcnviz.training.run import Run

_ROUNDING = 0.02
_THETA_COLUMNS = ("theta", "θ", "probability", "weight")


def imported_run(graph: Graph, labels: Labels, predictions: Any, edges: Any, name: str) -> Run:
    from gcnviz.training.train import Training  # Loading a graph should not wait for torch.

    method = f"imported:{' '.join(str(name).split())}"
    if not IMPORTED_NAME.fullmatch(method):
        raise InputError(
            "a name must start with a letter and have at most 40 letters, digits, spaces and "
            f"signs + - . , ( ), unlike {quoted(name)}"
        )
    shares = _shares(graph, _as_data(predictions))
    theta = None if edges is None else _theta(graph, _as_data(edges))
    labelled = np.unique(graph.truth[np.union1d(labels.train, labels.validation)])
    strange = np.setdiff1d(shares.argmax(axis=1)[shares.any(axis=1)], labelled)
    if len(strange):
        raise InputError(
            f"the model predicts {listed(graph.class_names(strange))}, which no label has; give "
            "the labels that it was trained on"
        )
    snapshot = Snapshot(1, 1, shares[:, labelled], theta=theta)
    run = Training(graph, labels, Settings(method), lambda *_: iter([snapshot])).finish()
    note = "This model was trained elsewhere. Its scores presume that it saw only these labels."
    return replace(run, seconds=0.0, task=replace(run.task, notes=(*run.notes, note)))


def _as_data(given: Any) -> Any:
    if isinstance(given, str | os.PathLike | File):
        tables = [
            table for file in gather([given], lambda _: True) for table in read_table_file(file)
        ]
        if len(tables) != 1:
            raise InputError(f"{getattr(given, 'name', given)}: this must hold one table")
        return tables[0].cells
    if isinstance(given, tuple):
        return tuple(map(_as_data, given))
    if hasattr(given, "detach"):  # A tensor, on any device.
        return given.detach().cpu().to_dense().numpy()
    return pd.Series(given) if isinstance(given, Mapping) else given


def _shares(graph: Graph, given: Any) -> np.ndarray:
    """Each node's probability of each of the graph's classes; zeros where it has none."""
    if isinstance(given, pd.Series):
        given = pd.DataFrame({"id": given.index, "predicted": given.to_numpy()})
    if not isinstance(given, pd.DataFrame):
        return _array_shares(graph, np.asarray(given))
    columns = {str(name).strip(): given[name] for name in given}
    by_class = {
        name[2:-1]: each for name, each in columns.items() if re.fullmatch(r"p\(.*\)", name)
    }
    if "id" not in columns or not (by_class or "predicted" in columns):
        raise InputError(
            "predictions need a column 'id', and either 'predicted' or a 'p(CLASS)' for each "
            f"class; these have {listed(columns)}"
        )
    nodes = graph.positions_of(map(cell_text, columns["id"]))
    if (again := pd.Index(nodes).duplicated()).any():
        raise InputError(f"the predictions name {quoted(graph.ids[nodes[again][0]])} twice")
    shares = np.zeros((graph.node_count, len(graph.classes)), np.float32)
    if by_class:
        values = np.column_stack([_numbers(each, f"p({name})") for name, each in by_class.items()])
        shares[np.ix_(nodes, _class_indices(graph, by_class))] = _from_0_to_1(
            values, "a probability"
        )
    else:
        names = np.array([*map(cell_text, columns["predicted"])], object)
        shares[nodes[names != ""], _class_indices(graph, names[names != ""])] = 1
    return shares


def _array_shares(graph: Graph, given: np.ndarray) -> np.ndarray:
    size = len(graph.classes)
    if given.shape not in ((graph.node_count,), (graph.node_count, size)):
        raise InputError(
            f"predictions need a row for each of {count_of(graph.node_count, 'node')}, holding "
            f"a class or {size} scores; these have the shape {given.shape}"
        )
    # Classes that are numbers sort as text, where 10 comes before 2, but columns count upwards.
    numbered = all(name.isdecimal() for name in graph.classes)
    ordered = sorted(graph.classes, key=int) if numbered else list(graph.classes)
    if given.ndim == 1:
        if given.dtype.kind in "iu" and not numbered:
            given = np.array([dict(enumerate(ordered)).get(each, each) for each in given.tolist()])
        return _shares(graph, pd.Series(given, graph.ids))
    scores = _numbers(given, "the predictions")
    if not np.isfinite(scores.max(axis=1)).all():
        raise InputError("every row of the predictions must have a finite highest score")
    are_shares = (scores >= 0).all() and (abs(scores.sum(axis=1) - 1) < _ROUNDING).all()
    shares = scores.clip(max=1) if are_shares else softmax(scores, axis=1)
    return shares[:, [ordered.index(name) for name in graph.classes]]


def _theta(graph: Graph, given: Any) -> Theta:
    """They are the whole learned graph, so an edge that they leave out has θ = 0."""
    size = graph.node_count
    if isinstance(given, pd.DataFrame):
        if not {"source", "target"} <= set(given):
            raise InputError(
                f"edges need columns 'source' and 'target'; these have {listed(given)}"
            )
        ends = [graph.positions_of(map(cell_text, given[end])) for end in ("source", "target")]
        column = next((given[name] for name in _THETA_COLUMNS if name in given), None)
        values = np.ones(len(given)) if column is None else column
    elif sp.issparse(given) or getattr(given, "shape", None) == (size, size):
        matrix = sp.coo_array(given)
        ends, values = [matrix.row, matrix.col], matrix.data
    else:
        index, values = given if isinstance(given, tuple) and len(given) == 2 else (given, None)
        index = np.asarray(index)
        if index.ndim != 2 or len(index) != 2 or index.dtype.kind not in "iu":
            raise InputError("edges must be a table, a square matrix, or (edge_index, weights)")
        ends, values = list(index), np.ones(index.shape[1]) if values is None else values
    values = _from_0_to_1(_numbers(values, "θ"), "θ")
    if values.shape != ends[0].shape or any(((end < 0) | (end >= size)).any() for end in ends):
        raise InputError(f"edges need one θ each, and ends among the {count_of(size, 'node')}")
    learned, own = Edges.of(undirected(ends[0], ends[1], size, values)), Edges.of(graph.adjacency)
    pairs = own | learned
    return Theta(pairs.sources, pairs.targets, learned.values_at(pairs), pairs.among(own))


def _class_indices(graph: Graph, names: Iterable[str]) -> np.ndarray:
    indices = pd.Index(graph.classes, dtype=object).get_indexer(wanted := [*names])
    if (indices < 0).any():
        raise InputError(
            f"{graph.name} has no class {quoted(wanted[indices.argmin()])}; it has "
            f"{listed(graph.classes)}"
        )
    return indices


def _numbers(values: Any, what: str) -> np.ndarray:
    try:
        return np.asarray(values).astype(np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(f"{what} must hold only numbers ({error})") from None


def _from_0_to_1(values: np.ndarray, what: str) -> np.ndarray:
    if len(outside := values[~((values >= 0) & (values <= 1 + 1e-6))]):
        raise InputError(f"{what} must be from 0 to 1, not {outside[0]:g}")
    return values.clip(max=1)
