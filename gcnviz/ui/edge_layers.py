"""Edges drawn over a graph's own: those that training added, and those that LDS learned."""

from functools import lru_cache

import numpy as np

from gcnviz import palette
from gcnviz.analysis.edges.pairs import strongest_new
from gcnviz.graph import Graph, edge_list
from gcnviz.snapshot import Theta
from gcnviz.task import Task
from gcnviz.ui.graph_view import Overlay

_FAINTEST_THETA = 1e-3


def theta_opacity(values: np.ndarray) -> np.ndarray:
    """Logarithmic from θ = 0.001 to 1, since learned probabilities are mostly small."""
    return 1 - np.log(values.clip(min=_FAINTEST_THETA)) / np.log(_FAINTEST_THETA)


def learned_overlay(theta: Theta, count: int) -> Overlay:
    """The `count` new pairs of highest θ."""
    new = strongest_new(theta, count)
    span = f", θ {new.values[-1]:.2g} to {new.values[0]:.2g}" if len(new.values) else ""
    return Overlay(f"Learned{span}", new.sources, new.targets, theta_opacity(new.values))


@lru_cache(maxsize=16)
def starting_edges(graph: Graph, task: Task) -> tuple[np.ndarray | None, tuple[Overlay, ...]]:
    """Which of the graph's edges training kept, and an overlay of any that it added."""
    if task.adjacency is graph.adjacency:
        return None, ()
    own, used = (
        np.ravel_multi_index(edge_list(adjacency)[:2], adjacency.shape)
        for adjacency in (graph.adjacency, task.adjacency)
    )
    sources, targets = np.divmod(np.setdiff1d(used, own, assume_unique=True), graph.node_count)
    faint = np.full(len(sources), 0.3)
    added = Overlay("Added before training", sources, targets, faint, palette.UNDECIDED)
    return np.isin(own, used), (added,) if len(sources) else ()
