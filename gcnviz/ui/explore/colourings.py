"""The ways to colour nodes."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
import pandas as pd

from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.core.hops import hops_from
from gcnviz.core.labels import Labels
from gcnviz.drawing import palette
from gcnviz.ui.explore.shown_step import ShownStep
from gcnviz.ui.graph_view import Colouring

_FARTHEST_HOPS = 5


class Labelled(Protocol):
    """A project; or, in a notebook, a run or an opened file."""

    @property
    def graph(self) -> Graph: ...

    @property
    def labels(self) -> Labels: ...


def predicted_classes(graph: Graph, shown: ShownStep | None) -> np.ndarray:
    """Indices into `graph`'s classes, which may have been edited since the run."""
    if shown is None:
        return np.full(graph.node_count, UNKNOWN)
    renumbered = pd.Index(graph.classes).get_indexer(shown.graph.classes)
    return np.append(renumbered, UNKNOWN)[shown.frame.predicted]


def _predicted(project: Labelled, shown: ShownStep | None) -> Colouring:
    graph = project.graph
    # Labelled nodes show the class that the model is given.
    given = np.isin(project.labels.roles, [Role.TRAIN] if shown else [Role.TRAIN, Role.VALIDATION])
    classes = np.where(given, graph.truth, predicted_classes(graph, shown))
    unknown = "Undecided" if shown else "No prediction yet"
    return Colouring.by_class(classes, graph, "Predicted class", unknown)


def _true(project: Labelled, shown: ShownStep | None) -> Colouring:
    return Colouring.by_class(project.graph.truth, project.graph, "True class", "Unknown")


def _errors(project: Labelled, shown: ShownStep | None) -> Colouring:
    predicted, truth = predicted_classes(project.graph, shown), project.graph.truth
    trained = (shown or project).labels.roles == Role.TRAIN
    codes = np.select(
        [trained | (truth == UNKNOWN), predicted == truth, predicted == UNKNOWN], [3, 0, 2], 1
    )
    names = ["Right", "Wrong", "Undecided", "Trained on, or class unknown"]
    present = np.bincount(codes, minlength=len(names)) > 0
    return Colouring(
        codes,
        [palette.RIGHT, palette.WRONG, palette.class_colours(2)[1], palette.UNDECIDED],
        np.where(present, names, "").tolist(),
        "Errors",
    )


def _confidence(project: Labelled, shown: ShownStep | None) -> Colouring:
    if shown is None or (shown.frame.predicted == UNKNOWN).all():
        return _predicted(project, shown)
    # Some models are timid throughout, so the ramp spans this result's own range.
    values = shown.frame.confidence
    low, high = np.nanpercentile(values, [1, 99])
    return Colouring.by_value(
        values, low, high, "Confidence", ends=(f"≤ {low:.0%}", f"≥ {high:.0%}")
    )


def _hops(project: Labelled, shown: ShownStep | None) -> Colouring:
    adjacency = shown.task.adjacency if shown else project.graph.adjacency
    hops = hops_from(adjacency, project.labels.train)
    codes = np.where(np.isinf(hops), _FARTHEST_HOPS + 1, np.minimum(hops, _FARTHEST_HOPS))
    return Colouring(
        codes.astype(np.uint8),
        [*palette.sequential(_FARTHEST_HOPS + 1)[::-1], palette.UNDECIDED],
        ["Labelled", *map(str, range(1, _FARTHEST_HOPS)), f"{_FARTHEST_HOPS} or more", "No path"],
        "Hops to the nearest label",
    )


COLOURINGS: dict[str, Callable[[Labelled, ShownStep | None], Colouring]] = {
    "Predicted": _predicted,
    "True": _true,
    "Errors": _errors,
    "Confidence": _confidence,
    "Hops": _hops,
}
