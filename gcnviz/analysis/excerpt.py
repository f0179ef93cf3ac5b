"""A piece of a graph that is small enough to decompose and to follow by eye."""

from dataclasses import replace

import numpy as np
from scipy.sparse.csgraph import connected_components

from gcnviz.core.graph import Graph
from gcnviz.core.hops import hops_from
from gcnviz.core.weights import unit_free
from gcnviz.features.neighbours import knn_graph

_NEIGHBOURS = 5


def excerpt(graph: Graph, size: int) -> tuple[Graph, str]:
    """At most `size` nodes, and a sentence that says how they differ from the graph, if they do."""
    total = graph.node_count
    if graph.total_edge_count == 0:
        piece = _induced(graph, np.linspace(0, total - 1, min(size, total)).astype(np.int64))
        which = f"{size} of its {total:,} nodes are" if total > size else "each node is"
        joined = f"{which} joined to the {_NEIGHBOURS} nearest by features"
        adjacency = knn_graph(piece.features, _NEIGHBOURS)
        return replace(piece, adjacency=adjacency), f"{graph.name} has no edges, so {joined}."
    if total <= size:
        return graph, ""
    centre = _typical_node(graph)
    nearest = np.argsort(hops_from(graph.adjacency, np.array([centre])), kind="stable")[:size]
    return (
        _induced(graph, np.sort(nearest)),
        f"A subgraph of {graph.name}: the {size} of its {total:,} nodes nearest to "
        f"node {graph.ids[centre]}.",
    )


def _typical_node(graph: Graph) -> int:
    """Of median degree in the largest component. Around a hub, the piece would be one star."""
    _, component = connected_components(graph.adjacency, directed=False)
    members = np.flatnonzero(component == np.bincount(component).argmax())
    return int(members[np.argsort(graph.degrees[members], kind="stable")[len(members) // 2]])


def _induced(graph: Graph, nodes: np.ndarray) -> Graph:
    features = graph.features[nodes]
    return Graph(
        name=graph.name,
        ids=graph.ids[nodes],
        adjacency=unit_free(graph.adjacency)[nodes][:, nodes],
        features=features[:, np.unique(features.indices)],
        classes=graph.classes,
        kept_slots=graph.kept_slots,
        truth=graph.truth[nodes],
        titles=None if graph.titles is None else graph.titles[nodes],
    )
