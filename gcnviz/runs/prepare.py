"""From a graph, labels and settings to the task that a trainer sees."""

import numpy as np
import scipy.sparse as sp

from gcnviz.errors import InputError
from gcnviz.graph import Graph
from gcnviz.labels import Labels
from gcnviz.settings import EDGE_LEARNERS, Settings
from gcnviz.structure.choice import choose_knn
from gcnviz.structure.damage import damage
from gcnviz.structure.embedding import position_features
from gcnviz.structure.neighbours import EXACT_NODES, knn_graph
from gcnviz.structure.weighting import comparable
from gcnviz.task import Examples, Knn, Task


def prepare(graph: Graph, labels: Labels, settings: Settings) -> Task:
    """The same arguments always give the same task.

    For one seed, every method gets the same halves of the validation labels and the same graph.
    """
    if len(labels.train) == 0:
        raise InputError("No node is labelled. Label at least one node to train on.")
    classes = np.unique(graph.truth[np.union1d(labels.train, labels.validation)])
    given, validation = (
        Examples(nodes, np.searchsorted(classes, graph.truth[nodes]))
        for nodes in (labels.train, labels.validation)
    )
    first_half, second_half = validation.halves(np.random.default_rng([settings.seed, *b"halves"]))
    train, outer, stopping = _divide(given, first_half, second_half, settings)
    notes: list[str] = []
    if settings.method in EDGE_LEARNERS:
        notes.append(_division_note(train, outer, stopping))
    if settings.method == "lds-plus":
        notes.append(
            "LDS+ starts with weak edges between nodes of similar features, and also learns from "
            "its own predictions at unlabelled nodes."
        )
    if len(classes) == 1:
        notes.append("Only one class is labelled, so no other class can be predicted.")

    adjacency, knn = graph.adjacency, None
    if settings.method != "mlp":
        adjacency = _damaged(graph, settings, notes)
        if adjacency.nnz == 0:
            if graph.features.nnz == 0:
                raise InputError(
                    "There are no edges and no features, so there is nothing to learn from."
                )
            points = comparable(graph.features)
            knn = choose_knn(points, given + first_half, second_half, settings)
            adjacency = knn_graph(points, knn.k, knn.metric)
            notes.append(_knn_note(knn, graph.node_count))
    if settings.method in EDGE_LEARNERS and (adjacency.data != 1).any():
        notes.append("LDS ignores edge weights: every edge starts at θ = 1. The GCN uses them.")
    features = _features(graph, adjacency, settings, notes)
    return Task(adjacency, features, classes, train, outer, stopping, tuple(notes), knn)


def _divide(
    train: Examples, first_half: Examples, second_half: Examples, settings: Settings
) -> tuple[Examples, Examples, Examples]:
    """The labels that fit the weights, fit θ, and stop training."""
    none, pooled = train[:0], train + first_half
    if settings.method in EDGE_LEARNERS:
        counts = np.bincount(pooled.classes)
        if counts.max() < 2:
            raise InputError(
                "LDS needs two labels in a class, one to fit the weights and one to fit the edges. "
                "Label more nodes, or choose another method."
            )
        # θ fitted on a handful of labels would only learn to please those few nodes.
        if settings.method == "lds" and len(first_half) >= 2 * np.count_nonzero(counts):
            return train, first_half, second_half
        return pooled, none, second_half
    fitted, stopping = (
        (pooled, second_half) if settings.fit_validation else (train, first_half + second_half)
    )
    return fitted, none, none if settings.method == "lp" else stopping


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


def _damaged(graph: Graph, settings: Settings, notes: list[str]) -> sp.csr_array:
    adjacency = damage(graph.adjacency, settings.edges_kept, settings.edges_added, settings.seed)
    if adjacency is not graph.adjacency and graph.edge_count:
        kept = graph.adjacency.multiply(adjacency > 0).nnz // 2
        added = adjacency.nnz // 2 - kept
        extra = f", and added {added:,} random ones" if added else ""
        notes.append(f"Kept {kept:,} of the {graph.edge_count:,} edges{extra}.")
    return adjacency


def _knn_note(knn: Knn, node_count: int) -> str:
    distance = "cosine" if knn.metric == "cosine" else "Euclidean distance"
    chosen = f", as chosen on {knn.chosen_on:,} validation labels" if knn.chosen_on else ""
    rough = " At this size the search is approximate." if node_count > EXACT_NODES else ""
    return (
        f"With no edges, each node is joined to its {knn.k} nearest by the {distance} of their "
        f"features{chosen}.{rough}"
    )


def _features(
    graph: Graph, adjacency: sp.csr_array, settings: Settings, notes: list[str]
) -> sp.csr_array:
    if graph.features.nnz > 0 or settings.method == "lp":
        return graph.features
    if settings.method == "mlp":
        raise InputError("The MLP reads features alone, and this graph has none.")
    notes.append("With no features, each node is described by its position in the graph.")
    return position_features(adjacency)
