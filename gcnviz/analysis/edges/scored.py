"""The edge model of a graph, with the graph's own ids and titles."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.analysis.edges.reasons import Reason, node_names, reason_for
from gcnviz.core.edges import Edges
from gcnviz.core.edits import BY_HAND
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.origins import Origins
from gcnviz.core.settings import Settings
from gcnviz.core.weights import unit_free
from gcnviz.models.edge_model.model import EdgeModel, fit_edge_model
from gcnviz.training.damage import damage

NEARLY_CLEAN = 0.03
"""Up to this estimate of noise, the doubtful edges are only the least typical ones."""
_ENOUGH_TO_LEARN_FROM = 50


@dataclass(frozen=True, eq=False, repr=False)
class ScoredEdges:
    """Each table has the columns source, target, given, theta and score."""

    graph: Graph
    adjacency: sp.csr_array
    """The edges that were scored: the graph's, after any damage."""
    model: EdgeModel

    @property
    def noise(self) -> float:
        """The estimated share of the given edges that are random."""
        return self.model.noise

    @cached_property
    def table(self) -> pd.DataFrame:
        """Every given edge, least likely first, and then every candidate, likeliest first."""
        return self._table(self.model.theta, self.model.scores)

    @property
    def doubtful(self) -> pd.DataFrame:
        """Every given edge, least likely first."""
        return self.table[self.model.theta.given]

    @property
    def missing(self) -> pd.DataFrame:
        """The candidates, likeliest first, without the likely duplicates."""
        return self.table[self.model.theta.among(self.model.missing)].reset_index(drop=True)

    @property
    def duplicates(self) -> pd.DataFrame:
        """Pairs, linked or not, whose words are nearly the same."""
        return self._table(self.model.duplicates, self.model.score(self.model.duplicates))

    @cached_property
    def origins(self) -> Origins:
        return Origins.of(self.graph, self.adjacency)

    @property
    def summary(self) -> str:
        """The noise in one sentence."""
        count = self.adjacency.nnz // 2
        estimate = f"An estimated {self.noise:.0%} of the {count:,} edges look random"
        if self.graph.features.nnz == 0:
            return f"{estimate}; with no features to go by, that estimate is rough."
        if self.noise <= NEARLY_CLEAN:
            return f"{estimate}, so the doubtful ones are only the least typical."
        return f"{estimate}."

    def reason(self, source: object, target: object) -> Reason:
        """Why any two nodes, given by id, would or would not be linked."""
        one, other = self.graph.positions_of([source, target])
        if one == other:
            raise InputError(f"a link needs two different nodes, and both are {source!r}")
        return reason_for(self.model, self.graph, one, other)

    def explained(self, rows: pd.DataFrame) -> pd.DataFrame:
        """A few rows of any of the tables, with both titles and the reason."""
        ends = {end: self.graph.positions_of(rows[end]) for end in ("source", "target")}
        titles = {f"{end}_title": node_names(self.graph, nodes) for end, nodes in ends.items()}
        pairs = zip(rows["source"], rows["target"], strict=True)
        return rows.assign(**titles, reason=[self.reason(*pair).text for pair in pairs])

    def _table(self, pairs: Edges, scores: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "source": self.graph.ids[pairs.sources],
                "target": self.graph.ids[pairs.targets],
                "given": pairs.among(self.model.doubtful),
                "theta": pairs.values,
                "score": scores,
            }
        )

    def __repr__(self) -> str:
        return f"<ScoredEdges of {self.graph.name}: noise {self.noise:.2f}>"


def as_scored(graph: Graph) -> Graph:
    """Without the edges that loading derived, unless the source has too few of its own.

    They join the very pairs whose links are likeliest to be missing, and would hide those.
    """
    if graph.derived.keys() <= {BY_HAND} or graph.edge_count < _ENOUGH_TO_LEARN_FROM:
        return graph
    drawn = {kind: edges for kind, edges in graph.derived.items() if kind == BY_HAND}
    return replace(
        graph,
        adjacency=sum(drawn.values(), graph.own_adjacency),
        derived=drawn,
        notes=(*graph.notes, "Derived edges are left out of the scoring."),
    )


def score_edges(
    graph: Graph, *, edges_kept: float = 1, edges_added: float = 0, seed: int = 0
) -> ScoredEdges:
    """Find the graph's doubtful and missing links. No class is read.

    The keywords damage the graph first, as they do for `train`.
    """
    if not isinstance(graph, Graph):
        raise InputError("score_edges takes a graph, such as gcnviz.load returns")
    chosen = Settings(edges_kept=edges_kept, edges_added=edges_added, seed=seed)
    graph = as_scored(graph)
    adjacency = damage(graph.adjacency, chosen.edges_kept, chosen.edges_added, chosen.seed)
    return ScoredEdges(graph, adjacency, fit_edge_model(unit_free(adjacency), graph.features))
