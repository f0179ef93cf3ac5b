"""What the pictures and the graph files all show: a laid-out graph, coloured by class."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from gcnviz import palette
from gcnviz.datasets.limits import Limit
from gcnviz.graph import UNKNOWN, Graph, Role, edge_list
from gcnviz.labels import Labels
from gcnviz.runs.run import Run

FAINTEST_THETA = 1e-3
OWN, REMOVED, ADDED, LEARNED = "own", "removed", "added", "learned"
"""Kinds of edge: the graph's, kept or removed by damage; added before training; found by LDS."""


def theta_opacity(values: np.ndarray) -> np.ndarray:
    """Logarithmic from θ = 0.001 to 1, since learned probabilities are mostly small."""
    return 1 - np.log(values.clip(min=FAINTEST_THETA)) / np.log(FAINTEST_THETA)


@dataclass(frozen=True)
class Capacity:
    """The largest graph that a format is offered for."""

    nodes: int
    edges: int

    def holds(self, graph: Graph) -> bool:
        return graph.node_count <= self.nodes and graph.edge_count <= self.edges

    def check(self, graph: Graph, name: str) -> None:
        Limit(self.nodes, "nodes").check(graph.node_count, name)
        Limit(self.edges, "edges").check(graph.edge_count, name)


@dataclass(frozen=True, eq=False)
class Drawing:
    graph: Graph
    labels: Labels
    positions: np.ndarray
    """In the unit square, with y downwards."""
    run: Run | None = None
    learned_count: int = 500
    """How many of the strongest learned pairs a picture shows."""

    @classmethod
    def of(cls, run: Run, positions: np.ndarray, learned_count: int = 500) -> "Drawing":
        return cls(run.graph, run.labels, positions, run, learned_count)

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
        """Each pair's `source`, `target`, `weight` and `kind`, and its `theta` after LDS."""
        table = _pairs(*edge_list(self.graph.adjacency), "weight")
        if self.run is None:
            return table.assign(kind=OWN).reset_index()
        table = table.join(_pairs(*edge_list(self.run.task.adjacency), "used"), how="outer")
        if theta := self.run.theta:
            learned = _pairs(theta.sources, theta.targets, theta.values, "theta")
            table = table.join(learned, how="outer").fillna({"theta": 0})
        own, used = table["weight"].notna(), table["used"].notna()
        table["kind"] = np.select([own & used, own, used], [OWN, REMOVED, ADDED], LEARNED)
        table["weight"] = table["weight"].fillna(table.pop("used")).fillna(table.get("theta", 0))
        return table[table["weight"] > 0].reset_index()

    def of_kind(self, kind: str) -> pd.DataFrame:
        return self.edges[self.edges["kind"] == kind]

    def strongest_learned(self) -> pd.DataFrame:
        """Weakest first, so that the strongest are drawn on top."""
        return self.of_kind(LEARNED).nlargest(self.learned_count, "weight")[::-1]

    @property
    def _palette(self) -> np.ndarray:
        colours = palette.class_colours(len(self.graph.classes))
        return np.array([*colours, palette.UNDECIDED], dtype=object)


def _pairs(sources: np.ndarray, targets: np.ndarray, values: np.ndarray, name: str) -> pd.DataFrame:
    ends = [sources.astype(np.int64), targets.astype(np.int64)]
    return pd.DataFrame({name: values}, pd.MultiIndex.from_arrays(ends, names=["source", "target"]))
