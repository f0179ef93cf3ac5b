"""From a graph, labels and settings to the task that a trainer sees."""

import numpy as np
import scipy.sparse as sp

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.methods import Division, Method
from gcnviz.core.origins import Origins
from gcnviz.core.settings import Settings
from gcnviz.core.task import Examples, Knn, Task
from gcnviz.core.weights import unit_free
from gcnviz.features.neighbours import EXACT_NODES, knn_graph
from gcnviz.features.positions import position_features
from gcnviz.features.weighting import comparable
from gcnviz.training.damage import damage
from gcnviz.training.knn_choice import choose_knn

_stand_in = cached_on_owner(knn_graph)
"""The same object each time, so that what is cached on it is found again."""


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
    method = settings.definition
    is_bilevel = method.division is Division.OUTER
    notes = [_division_note(train, outer, stopping) if is_bilevel else "", method.note]
    if len(classes) == 1:
        notes.append("Only one class is labelled, so no other class can be predicted.")

    adjacency, knn = graph.adjacency, None
    if method.reads_edges:
        adjacency = damage(adjacency, settings.edges_kept, settings.edges_added, settings.seed)
        if adjacency is not graph.adjacency:
            notes.append(Origins.of(graph, adjacency).damage_note())
        if adjacency.nnz == 0:
            if graph.features.nnz == 0:
                raise InputError(
                    "There are no edges and no features, so there is nothing to learn from."
                )
            points = comparable(graph.features)
            knn = choose_knn(points, given + first_half, second_half, settings)
            adjacency = _stand_in(points, knn.k, knn.metric)
            notes.append(_knn_note(knn, graph.node_count))
        adjacency = unit_free(adjacency)
    if is_bilevel and (adjacency.data != 1).any():
        notes.append("LDS ignores edge weights: every edge starts at θ = 1. The GCN uses them.")
    features = _features(graph, adjacency, method, notes)
    return Task(
        adjacency, features, classes, train, outer, stopping, tuple(filter(None, notes)), knn
    )


def _divide(
    train: Examples, first_half: Examples, second_half: Examples, settings: Settings
) -> tuple[Examples, Examples, Examples]:
    """The labels that fit the weights, fit θ, and stop training."""
    none, pooled = train[:0], train + first_half
    division = settings.definition.division
    if division is Division.OUTER:
        counts = np.bincount(pooled.classes)
        if counts.max() < 2:
            raise InputError(
                "LDS needs two labels in a class, one to fit the weights and one to fit the edges. "
                "Label more nodes, or choose another method."
            )
        # θ fitted on a handful of labels would only learn to please those few nodes.
        if len(first_half) >= 2 * np.count_nonzero(counts):
            return train, first_half, second_half
    if division in (Division.OUTER, Division.POOLED):
        return pooled, none, second_half
    fitted, stopping = (
        (pooled, second_half) if settings.fit_validation else (train, first_half + second_half)
    )
    return fitted, none, none if division is Division.UNUSED else stopping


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


def _knn_note(knn: Knn, node_count: int) -> str:
    distance = "cosine" if knn.metric == "cosine" else "Euclidean distance"
    chosen = f", as chosen on {knn.chosen_on:,} validation labels" if knn.chosen_on else ""
    rough = " At this size the search is approximate." if node_count > EXACT_NODES else ""
    return (
        f"With no edges, each node is joined to its {knn.k} nearest by the {distance} of their "
        f"features{chosen}.{rough}"
    )


def _features(
    graph: Graph, adjacency: sp.csr_array, method: Method, notes: list[str]
) -> sp.csr_array:
    if graph.features.nnz > 0 or not method.reads_features:
        return graph.features
    if not method.reads_edges:
        raise InputError(f"This graph has no features, which are all that {method.title} reads.")
    notes.append("With no features, each node is described by its position in the graph.")
    return position_features(adjacency)
