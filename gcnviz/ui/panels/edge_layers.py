"""Edges drawn over a graph's own: those that training added, and those learned or doubted."""

import numpy as np

from gcnviz.analysis.edges.repair import doubted
from gcnviz.core.cache import cached_on_owner
from gcnviz.core.edges import Edges, Theta
from gcnviz.core.edits import BY_HAND
from gcnviz.core.graph import Graph
from gcnviz.core.origins import Origins
from gcnviz.core.task import Task
from gcnviz.drawing import palette
from gcnviz.drawing.figures.drawing import theta_opacity
from gcnviz.ui.graph_view import Overlay


def readable_count(node_count: int) -> int:
    """About one new edge for every five nodes is visible without hiding the given ones."""
    return min((20, 50, 100, 200, 500, 1000), key=lambda count: abs(count - node_count / 5))


def learned_overlay(theta: Theta, count: int) -> Overlay:
    """The `count` new pairs of highest θ."""
    new = theta.strongest_new(count)
    span = f", θ {new.values[-1]:.2g} to {new.values[0]:.2g}" if len(new) else ""
    return Overlay(f"Learned{span}", new.sources, new.targets, theta_opacity(new.values))


def doubted_overlay(theta: Theta, count: int) -> Overlay:
    """The `count` weakest of the doubted edges."""
    every = doubted(theta)
    pairs = every[:count]
    name = "Doubted" if len(pairs) == len(every) else "Most doubted"
    strength = np.full(len(pairs), 0.5)
    return Overlay(
        name if len(pairs) else "", pairs.sources, pairs.targets, strength, palette.INK, True
    )


def by_hand(graph: Graph) -> tuple[Edges, Edges]:
    """The edges that a person drew, and those that they cut."""
    cut = Edges.of(graph.cut)
    return Edges.of(graph.derived[BY_HAND]) if BY_HAND in graph.derived else cut[:0], cut


def hand_overlays(graph: Graph) -> list[Overlay]:
    if not graph.edits.edges:
        return []
    drawn, cut = by_hand(graph)
    overlays = (
        Overlay("Drawn by hand", drawn.sources, drawn.targets, None, palette.INK),
        Overlay("Cut by hand", cut.sources, cut.targets, None, palette.WRONG, dashed=True),
    )
    return [each for each in overlays if len(each.sources)]


@cached_on_owner
def starting_edges(graph: Graph, task: Task) -> tuple[np.ndarray | None, tuple[Overlay, ...]]:
    """Which of the graph's edges training kept, and an overlay of any that it added."""
    if task.adjacency is graph.adjacency:
        return None, ()
    origins = Origins.of(graph, task.adjacency)
    added, faint = origins.added, np.full(len(origins.added), 0.3)
    overlay = Overlay(
        "Added before training", added.sources, added.targets, faint, palette.UNDECIDED
    )
    return origins.kept, (overlay,) if len(added) else ()
