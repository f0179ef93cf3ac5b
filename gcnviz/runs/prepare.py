"""From a graph, labels and settings to the task that a trainer sees."""

import numpy as np
import scipy.sparse as sp

from gcnviz.errors import InputError
from gcnviz.graph import Graph
from gcnviz.labels import Labels
from gcnviz.settings import EDGE_LEARNERS, Settings
from gcnviz.structure.damage import damage
from gcnviz.structure.neighbours import knn_graph
from gcnviz.task import Examples, Task

_NEIGHBOURS = 10


def prepare(graph: Graph, labels: Labels, settings: Settings) -> Task:
    """The same arguments always give the same task, and a seed divides labels alike for all."""
    if len(labels.train) == 0:
        raise InputError("No node is labelled. Label at least one node to train on.")
    classes = np.unique(graph.truth[np.union1d(labels.train, labels.validation)])
    train, validation = (
        Examples(nodes, np.searchsorted(classes, graph.truth[nodes]))
        for nodes in (labels.train, labels.validation)
    )
    train, outer, stopping = _divide(train, validation, settings)
    notes: list[str] = []
    if settings.method in EDGE_LEARNERS:
        notes.append(_division_note(train, outer, stopping))
    if len(classes) == 1:
        notes.append("Only one class is labelled, so no other class can be predicted.")
    adjacency = _edges(graph, settings, notes)
    features = _features(graph, settings, notes)
    return Task(adjacency, features, classes, train, outer, stopping, tuple(notes))


def _divide(
    train: Examples, validation: Examples, settings: Settings
) -> tuple[Examples, Examples, Examples]:
    """The labels that fit the weights, fit θ, and stop training."""
    none = validation[:0]
    first_half, second_half = validation.halves(np.random.default_rng([settings.seed, *b"halves"]))
    if settings.method in EDGE_LEARNERS:
        pooled = train + first_half
        can_hold_out = np.bincount(pooled.classes).max() > 1
        if not can_hold_out:
            raise InputError(
                "LDS needs two labels in a class, one to fit the weights and one to fit the edges. "
                "Label more nodes, or choose another method."
            )
        # θ fitted on a handful of labels would only learn to please those few nodes.
        if len(first_half) < 2 * len(np.unique(pooled.classes)):
            return pooled, none, second_half
        return train, first_half, second_half
    if settings.fit_validation:
        train, validation = train + first_half, second_half
    return train, none, none if settings.method == "lp" else validation


def _division_note(train: Examples, outer: Examples, stopping: Examples) -> str:
    if len(outer):
        fitted = f"{len(train):,} labels fit the weights and {len(outer):,} fit the edges."
    else:
        inner, held_out = train.hold_out(np.random.default_rng(0))
        fitted = (
            f"Each round divides the {len(train):,} labels afresh, {len(inner):,} to fit the "
            f"weights and {len(held_out):,} to fit the edges, then refits the weights on them all."
        )
    if len(stopping):
        return f"{fitted} The best round is chosen on {len(stopping):,} more."
    return f"{fitted} The last round is kept."


def _edges(graph: Graph, settings: Settings, notes: list[str]) -> sp.csr_array:
    if settings.method == "mlp":
        return graph.adjacency
    adjacency = damage(graph.adjacency, settings.edges_kept, settings.edges_added, settings.seed)
    if adjacency.nnz > 0:
        return adjacency
    if graph.feature_count == 0:
        raise InputError("There are no edges and no features, so there is nothing to learn from.")
    notes.append(f"With no edges, each node is joined to its {_NEIGHBOURS} nearest by features.")
    return knn_graph(graph.features, _NEIGHBOURS)


def _features(graph: Graph, settings: Settings, notes: list[str]) -> sp.csr_array:
    if graph.feature_count > 0 or settings.method == "lp":
        return graph.features
    if settings.method == "mlp":
        raise InputError("The MLP reads features alone, and this graph has none.")
    notes.append("With no features, each node is given one of its own.")
    return sp.eye_array(graph.node_count, dtype=np.float32, format="csr")
