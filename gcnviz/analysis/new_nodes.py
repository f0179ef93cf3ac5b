"""Classes for nodes that a run never saw, from its saved featuriser and weights."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.sparse.linalg import spsolve
from scipy.special import softmax

from gcnviz.analysis.explain.network import logits_on, model_edges
from gcnviz.analysis.new_edges import cited_by_last, joined, learned_for_new, padded
from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.core.labels import Labels
from gcnviz.core.methods import Division
from gcnviz.core.phrases import count_of
from gcnviz.datasets.growing import Newcomers, newcomers
from gcnviz.datasets.tables.derived import TEXT_NEIGHBOURS
from gcnviz.features.weighting import unit_rows
from gcnviz.features.words import apply_words
from gcnviz.models.operators import laplacian
from gcnviz.training.run import Run


@dataclass(frozen=True, eq=False)
class Placed:
    """Where a paper would stand among a run's nodes."""

    probabilities: np.ndarray
    """One for each of `run.task.classes`; all 0 if nothing decides."""
    cited: np.ndarray
    """The positions of the nodes that it would probably cite, likeliest first."""
    theta: np.ndarray
    """θ of each of those links, on the scale of the edge model's missing links."""


def predict(run: Run, source: Any, *, encoding: str | None = None) -> pd.DataFrame:
    """`Run.predictions` for the nodes of `source` that the run's graph lacks. Nothing is trained.

    `source` is anything that `load` takes. The table's `attrs["notes"]` says what was done.
    """
    result = run_on_new(run, source, encoding)
    table = result.predictions
    table.attrs["notes"] = list(result.notes)
    return table


def run_on_new(run: Run, source: Any, encoding: str | None = None) -> Run:
    """A record for the tables of predictions: its graph is the new nodes alone, with no edges."""
    _check(run)
    new = newcomers(run.graph, source, encoding)
    features = _features(run, new)
    edges, notes = joined(run, new, features)
    probabilities = _probabilities(run, features, edges)
    size, names = len(new.ids), [run.graph.edits.renames.get(each, each) for each in new.classes]
    classes = tuple(dict.fromkeys([*run.graph.classes, *filter(None, names)]))
    graph = Graph(
        name=run.graph.name,
        ids=new.ids,
        adjacency=sp.csr_array((size, size), dtype=np.float32),
        features=sp.csr_array((size, 0), dtype=np.float32),
        classes=classes,
        truth=np.array([classes.index(name) if name else UNKNOWN for name in names]),
        attributes=new.attributes,
    )
    if new.features is not None and new.features.shape[1]:
        blank = int((np.diff(new.features.indptr) == 0).sum())
        notes += (
            [f"{count_of(blank, 'new node')} with none of the run's features."] if blank else []
        )
    task = replace(run.task, notes=(*new.notes, *notes))
    return replace(
        run,
        graph=graph,
        labels=Labels(np.zeros(size, np.uint8)),
        task=task,
        probabilities=probabilities,
    )


def place_text(run: Run, title: str, abstract: str = "", count: int = 10) -> Placed:
    """For a paper known only by its words, which then join it to its nearest neighbours."""
    _check(run)
    graph = run.graph
    words = graph.featuriser.words if graph.featuriser else None
    if words is None:
        raise InputError(f"{graph.name} has no saved vocabulary, so text cannot be placed in it")
    row = apply_words(words, [f"{title} {abstract}"])
    if not row.nnz:
        raise InputError(f"None of these words is in the vocabulary of {graph.name}.")
    row.resize(1, graph.feature_count)
    none = padded(sp.csr_array((0, 0), dtype=np.float32), graph.node_count + 1)
    new = Newcomers(np.array([""], object), pd.DataFrame(), np.array([None]), row, none, [])
    features = sp.vstack([graph.features, row], format="csr")
    edges, _ = joined(run, new, features, by_text=True)
    cited, theta = cited_by_last(run, features, count)
    return Placed(_probabilities(run, features, edges)[0], cited, theta)


def _check(run: Run) -> None:
    if not isinstance(run, Run):
        raise InputError(f"new nodes are classed by a run, not by a {type(run).__name__}")
    method = run.settings.definition
    if method.explained_as is None or (method.explained_as == "network" and not run.weights):
        raise InputError(f"{method.title} keeps no model that could be applied to new nodes")


def _features(run: Run, new: Newcomers) -> sp.csr_array | None:
    """The graph's features and then the new nodes'; None where they are lacking and not needed."""
    graph = run.graph
    if new.features is not None:
        return sp.vstack([graph.features, new.features], format="csr")
    if run.settings.definition.reads_features or run.task.knn or TEXT_NEIGHBOURS in graph.derived:
        raise InputError(
            f"{graph.name} was saved without the vocabulary and scaling of its features, as "
            "version 1 files were; load its source and train again"
        )
    return None


def _probabilities(run: Run, features: sp.csr_array | None, edges: sp.csr_array) -> np.ndarray:
    """`edges` are the new ones, in the units of the run's task."""
    old, size, method = run.task.node_count, edges.shape[0], run.settings.definition
    if method.explained_as == "smoothing":
        shares = _smoothed(run, edges, run.probabilities).clip(min=0)
        totals = shares.sum(axis=1, keepdims=True)
        return (shares / np.where(totals > 0, totals, 1)).astype(np.float32)
    if features is None or not run.graph.features.nnz:
        # The run described nodes by their positions in the graph, which vary smoothly along edges.
        positions = unit_rows(_smoothed(run, edges, run.task.features.toarray()))
        features = sp.vstack([run.task.features, sp.csr_array(positions)], format="csr")
    if method.division is Division.OUTER:
        edges = edges.sign()  # LDS starts every given edge at θ = 1.
    elif method.learns_edges:
        edges = learned_for_new(run, features, edges)
    logits = logits_on(run, padded(model_edges(run), size) + edges, features)
    return softmax(logits[old:], axis=1).astype(np.float32)


def _smoothed(run: Run, edges: sp.csr_array, known: np.ndarray) -> np.ndarray:
    """Each new node as the mean of its neighbours, with the old nodes held at `known`.

    Old nodes of which nothing is known are means too, since a new node may now lead to them.
    """
    size = edges.shape[0]
    adjacency = (padded(run.task.adjacency, size) + edges).astype(np.float64)
    held = np.flatnonzero(known.any(axis=1))
    free = np.setdiff1d(np.arange(size), held)
    # The small diagonal leaves 0 where no held node can be reached.
    system = laplacian(adjacency)[free][:, free] + 1e-9 * sp.eye_array(len(free))
    means = spsolve(system.tocsc(), adjacency[free][:, held] @ known[held])
    return means.reshape(len(free), -1)[len(known) - size :]
