"""What a loaded graph holds, for `gcnviz info` and the Data page."""

from typing import Any

import numpy as np
from scipy.sparse.csgraph import connected_components

from gcnviz.core.graph import UNKNOWN, Graph, Role, edge_list
from gcnviz.core.phrases import count_of


def describe(graph: Graph) -> dict[str, Any]:
    """Counts, and notes on what loading did and what the graph is like."""
    return {
        "nodes": graph.node_count,
        "edges": graph.edge_count,
        "features": graph.feature_count,
        "classes": graph.class_counts(),
        "notes": [*graph.notes, *findings(graph)],
    }


def findings(graph: Graph) -> list[str]:
    notes = [_connection(graph), _unlabelled(graph), _homophily(graph), _split(graph)]
    return [note for note in notes if note]


def _connection(graph: Graph) -> str:
    if not graph.adjacency.nnz:
        if graph.feature_count:
            return "There are no edges, so methods use the nearest neighbours by features."
        return "There are no edges and no features, so there is nothing to learn from."
    components, members = connected_components(graph.adjacency, directed=False)
    subject = "With the added edges, the graph" if graph.derived else "The graph"
    if components == 1:
        return f"{subject} is connected."
    isolated = int((graph.degrees == 0).sum())
    return (
        f"{subject} has {count_of(components, 'component')}; the largest has "
        f"{count_of(np.bincount(members).max(), 'node')}"
        + (f"; {count_of(isolated, 'isolated node')}." if isolated else ".")
    )


def _unlabelled(graph: Graph) -> str | None:
    unknown = int((graph.truth == UNKNOWN).sum())
    if unknown == graph.node_count:
        return "No node has a class."
    return f"{count_of(unknown, 'node')} without a class." if unknown else None


def _homophily(graph: Graph) -> str | None:
    sources, targets, _ = edge_list(graph.own_adjacency)
    first, second = graph.truth[sources], graph.truth[targets]
    known = (first != UNKNOWN) & (second != UNKNOWN)
    if not known.any():
        return None
    return (
        f"Homophily {(first == second)[known].mean():.2f}: the share of the "
        f"{count_of(known.sum(), 'edge')} between nodes of known class that stay within a class."
    )


def _split(graph: Graph) -> str | None:
    if graph.split is None:
        return None
    sizes = np.bincount(graph.split.roles[graph.truth != UNKNOWN], minlength=len(Role))
    note = (
        f"{graph.split.name}: {sizes[Role.TRAIN]:,} train, {sizes[Role.VALIDATION]:,} validation, "
        f"{sizes[Role.TEST]:,} test."
    )
    if graph.split.published_as is None and graph.name == "cora":
        note += " Accuracies on it are not comparable with published ones."
    return note
