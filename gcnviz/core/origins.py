"""Where each edge of a run came from. Notes, pages and every export read this one record."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from gcnviz.core.edges import Edges
from gcnviz.core.graph import Graph

OWN, REMOVED, ADDED, LEARNED = "own", "removed", "added", "learned"
"""The source's edges, kept or deleted; those added for training; those that a method proposed.

Derived edges, and those drawn by hand, keep the name of their own kind.
"""
CUT = "cut by hand"


@dataclass(frozen=True, eq=False)
class Origins:
    own: Edges
    """The source's own edges."""
    derived: Mapping[str, Edges]
    """The graph's other edges, by kind."""
    whole: Edges
    """Both of those, in the order of the graph's own list."""
    start: Edges
    """The edges that training started from."""
    cut: Edges
    """Edges that a person cut, which are in none of the above unless damage added them."""
    nearest: bool
    """Whether those are nearest neighbours, which stand in when no edge is left."""

    @classmethod
    def of(cls, graph: Graph, start: sp.csr_array, nearest: bool = False) -> "Origins":
        derived = {kind: Edges.of(edges) for kind, edges in graph.derived.items()}
        whole = Edges.of(graph.adjacency)
        own = Edges.of(graph.own_adjacency) if derived else whole
        used = whole if start is graph.adjacency else Edges.of(start)
        cut = Edges.of(graph.cut) if graph.edits.edges else whole[:0]
        return cls(own, derived, whole, used, cut, nearest)

    @cached_property
    def kept(self) -> np.ndarray:
        """Which of `whole` training started from."""
        return self.whole.among(self.start)

    @cached_property
    def deleted(self) -> Edges:
        return self.whole[~self.kept]

    @cached_property
    def added(self) -> Edges:
        return self.start - self.whole

    @property
    def random(self) -> Edges:
        return self.added[:0] if self.nearest else self.added

    @property
    def is_damaged(self) -> bool:
        return len(self.deleted) + len(self.random) > 0

    def kinds(self, pairs: Edges) -> np.ndarray:
        """The `kind` column of every export."""
        used, own = pairs.among(self.start), pairs.among(self.own)
        kinds = {OWN: own & used, REMOVED: own}
        for kind, edges in self.derived.items():
            derived = pairs.among(edges)
            kinds |= {kind: derived & used, f"{REMOVED} {kind}": derived}
        kinds |= {ADDED: used, CUT: pairs.among(self.cut)}
        return np.select(list(kinds.values()), list(kinds), LEARNED)

    def damage_note(self) -> str:
        """Empty if there is no damage."""
        derived = len(self.whole) - len(self.own)
        edges = f"{len(self.whole):,} edges" + (
            f" ({derived:,} of them derived)" if derived else ""
        )
        added = f", and added {len(self.random):,} random ones" if len(self.random) else ""
        return f"Kept {self.kept.sum():,} of the {edges}{added}." if self.is_damaged else ""
