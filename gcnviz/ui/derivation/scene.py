"""The graph that a step is shown on, with the signal and the labels that the steps share."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from gcnviz.analysis.excerpt import excerpt
from gcnviz.analysis.spectra import Spectrum
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.core.labels import Labels, hubs_per_class, pick
from gcnviz.datasets.catalogue import toys
from gcnviz.drawing.layout import layout, unit_square
from gcnviz.models.operators import normalized_laplacian
from gcnviz.projects import shared
from gcnviz.ui.derivation.controls import Control, steps_of
from gcnviz.ui.graph_view import Geometry
from gcnviz.ui.session.workspace import current_project

MOST_NODES = 150
GRAPH_TITLES = {
    "karate": "Karate club",
    "path": "Path",
    "ring": "Ring",
    "grid": "Grid",
    "blocks": "Block model",
    "current": "Current graph",
}
GRAPH = Control("on", "Graph", "karate", tuple(GRAPH_TITLES))
HOMOPHILY = Control("homophily", "Homophily", 0.9, steps_of(0, 1, 0.05))

_SHAPES = {"path": toys.path, "ring": toys.ring, "grid": toys.grid}
_LABELS_A_BLOCK = 3
_NOISE = 0.6


@dataclass(frozen=True, eq=False)
class Scene:
    graph: Graph
    geometry: Geometry
    labels: Labels
    """The few labels that the steps which classify may see."""
    note: str = ""
    """How this differs from the graph that was asked for."""

    @cached_property
    def adjacency(self) -> sp.csr_array:
        return self.graph.adjacency.astype(np.float64)

    @cached_property
    def spectrum(self) -> Spectrum:
        return Spectrum.of(normalized_laplacian(self.adjacency))

    @cached_property
    def upright(self) -> Geometry:
        """The drawing turned on its side, which is larger in a narrow panel."""
        return replace(self.geometry, positions=self.geometry.positions[:, ::-1].copy())

    @property
    def has_classes(self) -> bool:
        return len(self.labels.train) > 1

    @cached_property
    def sides(self) -> np.ndarray:
        """+1 on the commonest class and -1 elsewhere; with no classes, on the drawing's halves."""
        truth, across = self.graph.truth, self.geometry.positions[:, 0]
        if not self.has_classes:
            return np.where(across < np.median(across), 1.0, -1.0)
        return np.where(truth == np.bincount(truth[truth != UNKNOWN]).argmax(), 1.0, -1.0)

    @cached_property
    def signal(self) -> np.ndarray:
        """The two sides, under noise."""
        return self.sides + np.random.default_rng(0).normal(0, _NOISE, len(self.sides))


@dataclass(eq=False)
class LessonState:
    """The project's graph as the lesson last showed it."""

    graph: Graph | None = None
    scene: Scene | None = None


def chosen_scene(needs_classes: bool) -> Scene:
    if GRAPH.value == "blocks":
        return block_scene(HOMOPHILY.value)
    if GRAPH.value in _SHAPES:
        return shared.CACHE.get(("scene", GRAPH.value), lambda: toy_scene(_SHAPES[GRAPH.value]()))
    if GRAPH.value == "karate":
        return _karate()
    project = current_project()
    state = project.state(LessonState)
    if state.scene is None or state.graph is not project.graph:
        state.graph, state.scene = project.graph, graph_scene(project.graph)
    if state.scene.graph.total_edge_count == 0:
        return _karate("This step needs edges")
    if needs_classes and not state.scene.has_classes:
        return _karate("This step needs nodes of two known classes")
    return state.scene


def graph_scene(whole: Graph) -> Scene:
    graph, note = excerpt(whole, MOST_NODES)
    return Scene(graph, Geometry.of(graph, layout(graph)), hubs_per_class(graph, 1), note)


def block_scene(homophily: float) -> Scene:
    return shared.CACHE.get(
        ("scene", homophily), lambda: toy_scene(toys.block_model(homophily), _LABELS_A_BLOCK)
    )


def toy_scene(toy: toys.Toy, labels_per_class: int = 1) -> Scene:
    # Keyed by name, the camera stays put while the block model's edges move.
    geometry = replace(Geometry.of(toy.graph, unit_square(toy.points)), key=toy.graph.name)
    return Scene(toy.graph, geometry, pick(toy.graph, toy.central_nodes(labels_per_class)))


def _karate(reason: str = "") -> Scene:
    note = reason and f"{reason}, so the karate club stands in for the current graph."
    graph = shared.catalogue_graph("karate")
    return shared.CACHE.get(
        ("scene", "karate", note), lambda: replace(graph_scene(graph), note=note)
    )
