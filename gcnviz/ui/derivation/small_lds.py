"""The twelve nodes of step 11: their labels, one round of LDS on them, and their pictures."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from gcnviz.analysis.bilevel import OneEdge, Round, theta_matrix
from gcnviz.core.edges import Theta
from gcnviz.core.labels import pick
from gcnviz.core.settings import Settings
from gcnviz.core.task import Examples, Task
from gcnviz.datasets.catalogue import toys
from gcnviz.models.lds.sampling import Sample, predict_on
from gcnviz.ui.derivation import plots
from gcnviz.ui.derivation.scene import Scene, toy_scene
from gcnviz.ui.graph_view import Colouring, Overlay, Paint

SETTINGS = Settings(method="lds", dropout=0, updates=20)
MOST_SAMPLES = 32

_INNER, _OUTER = np.array([1, 2, 7, 8]), np.array([4, 5, 10, 11])
_TOY = toys.twelve_nodes()

GRAPH = _TOY.graph
SCENE: Scene = replace(toy_scene(_TOY), labels=pick(GRAPH, _INNER, _OUTER))
TASK = Task(
    GRAPH.adjacency,
    GRAPH.features,
    np.arange(len(GRAPH.classes)),
    train=Examples(_INNER, GRAPH.truth[_INNER]),
    outer=Examples(_OUTER, GRAPH.truth[_OUTER]),
    stopping=Examples(_OUTER[:0], _OUTER[:0]),
)


@cache
def learned() -> Round:
    return Round.of(TASK, SETTINGS)


@cache
def one_edge(pair: tuple[int, int]) -> OneEdge:
    return OneEdge.of(TASK, learned().weights, pair)


@cache
def final_samples() -> tuple[list[Sample], np.ndarray]:
    """Graphs drawn from the learned θ, and the class probabilities on each."""
    theta, rng = learned().updates[-1].after, np.random.default_rng(0)
    samples = [Sample.draw(theta, GRAPH.node_count, rng) for _ in range(MOST_SAMPLES)]
    return samples, np.array([predict_on([each], TASK, learned().weights) for each in samples])


def look(overlays: Sequence[Overlay], roles: bool = True) -> Paint:
    """The nodes by true class, joined by these edges alone."""
    return Paint(
        replace(Colouring.by_class(GRAPH.truth, GRAPH), names=()),
        roles=SCENE.labels.roles if roles else None,
        node_text=list(GRAPH.ids),
        edge_strength=np.zeros(GRAPH.edge_count),
        overlays=overlays,
    )


def plot_theta(theta: Theta, colour_bar: bool = True) -> None:
    plots.matrix_plot(
        "theta",
        theta_matrix(theta, GRAPH.node_count),
        "θ, for each pair of nodes",
        plots.BLUE,
        axes={"tickangle": 0},
        trace={"zmax": 1, "xgap": 1, "ygap": 1, "showscale": colour_bar},
    )
