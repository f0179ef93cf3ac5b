"""What the pictures and the graph files all show: a laid-out graph, coloured by class."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from gcnviz.core.edges import Edges
from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.core.labels import Labels
from gcnviz.core.limits import Limit
from gcnviz.core.origins import LEARNED, Origins
from gcnviz.drawing import palette
from gcnviz.training.run import Run

FAINTEST_THETA = 1e-3


def theta_opacity(values: np.ndarray) -> np.ndarray:
    """Logarithmic from θ = 0.001 to 1, since learned probabilities are mostly small."""
    return 1 - np.log(values.clip(min=FAINTEST_THETA)) / np.log(FAINTEST_THETA)


@dataclass(frozen=True)
class Capacity:
    """The largest graph that a format is offered for."""

    nodes: int
    edges: int

    def holds(self, graph: Graph) -> bool:
        return graph.node_count <= self.nodes and graph.total_edge_count <= self.edges

    def check(self, graph: Graph, name: str) -> None:
        Limit(self.nodes, "nodes").check(graph.node_count, name)
        Limit(self.edges, "edges").check(graph.total_edge_count, name)


@dataclass(frozen=True, eq=False)
class Drawing:
    graph: Graph
    labels: Labels
    positions: np.ndarray
    """In the unit square, with y downwards."""
    run: Run | None = None
    learned_count: int = 500
    """How many of the strongest learned pairs a picture shows."""

    @cached_property
    def classes(self) -> np.ndarray:
        """The given class of a train node and the prediction of any other; with no run, truth."""
        if self.run is None:
            return self.graph.truth
        return np.where(self.labels.roles == Role.TRAIN, self.graph.truth, self.run.predicted)

    @property
    def colours(self) -> np.ndarray:
        return self._palette[self.classes]

    @property
    def legend_title(self) -> str:
        return "Class" if self.run is None else "Predicted class"

    def legend(self) -> list[tuple[int, str, str, int]]:
        """The index, name, colour and size of each class that is drawn, with the unknown last."""
        names = [*self.graph.classes, "Unknown" if self.run is None else "Undecided"]
        sizes = np.bincount(self.classes % len(names), minlength=len(names))
        order = [*range(len(self.graph.classes)), UNKNOWN]
        return [(at, names[at], self._palette[at], int(sizes[at])) for at in order if sizes[at]]

    @cached_property
    def edges(self) -> pd.DataFrame:
        """Each pair's `source`, `target`, `weight`, `kind` and `original`; after LDS, `theta`.

        Only the source's own edges are `original`, cut or not. A learned pair's weight is its θ.
        """
        run = self.run
        origins = run.origins if run else Origins.of(self.graph, self.graph.adjacency)
        pairs = origins.own | origins.start | origins.cut
        columns = {}
        if run and run.theta is not None:
            pairs |= run.theta[run.theta.values > 0]
            columns["theta"] = run.theta.values_at(pairs)
        columns |= {"source": pairs.sources, "target": pairs.targets, "weight": pairs.values}
        original = pairs.among(Edges.of(self.graph.unedited.own_adjacency))
        return pd.DataFrame(columns | {"kind": origins.kinds(pairs), "original": original})

    def of_kind(self, kind: str) -> pd.DataFrame:
        return self.edges[self.edges["kind"] == kind]

    def strongest_learned(self, count: int) -> pd.DataFrame:
        """Weakest first, so that the strongest are drawn on top."""
        return self.of_kind(LEARNED).nlargest(count, "weight").iloc[::-1]

    @property
    def visible_learned(self) -> pd.DataFrame:
        """The learned pairs that a picture draws, and so may count in its legend."""
        strongest = self.strongest_learned(self.learned_count)
        return strongest[strongest["weight"] > FAINTEST_THETA]

    @property
    def _palette(self) -> np.ndarray:
        colours = palette.colours_of(self.graph)
        return np.array([*colours, palette.UNDECIDED], dtype=object)
