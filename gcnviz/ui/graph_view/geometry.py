"""Where the nodes are, how they are joined and what they are called."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from gcnviz.core.graph import Graph, edge_list
from gcnviz.ui.graph_view.wire import endpoints, pack

_LONGEST_TITLE = 200
_GAP_SAMPLE = 1000


@dataclass(frozen=True, eq=False)
class Geometry:
    """It is packed once, on first use, so keep it between reruns."""

    key: str
    """Names this set of nodes. While it stays the same, the camera and pending picks survive
    new positions and edges; when it changes, the view is fitted and old picks are dropped."""
    positions: np.ndarray
    """[N, 2] in the unit square, y downwards."""
    sources: np.ndarray
    targets: np.ndarray
    ids: np.ndarray
    titles: np.ndarray | None = None
    origin: np.ndarray | None = None
    """Other positions, from which the nodes move slowly into place, and again on request."""

    @classmethod
    def of(cls, graph: Graph, positions: np.ndarray) -> "Geometry":
        """The graph's own edges, in the order of `edge_list`."""
        sources, targets, _ = edge_list(graph.adjacency)
        return cls(graph.structure_key, positions, sources, targets, graph.ids, graph.titles)

    @cached_property
    def packed(self) -> bytes:
        return pack(
            {
                "key": self.key,
                "positions": np.asarray(self.positions, np.float32),
                "origin": None if self.origin is None else np.asarray(self.origin, np.float32),
                "gap": _typical_gap(self.positions),
                "edges": endpoints(self.sources, self.targets),
                "ids": [str(each) for each in self.ids],
                "titles": None if self.titles is None else _shortened(self.titles),
            }
        )

    @cached_property
    def digest(self) -> str:
        """Lets the browser skip a geometry that it has already read."""
        return hashlib.sha256(self.packed).hexdigest()[:16]


def _typical_gap(positions: np.ndarray) -> float:
    """The distance between close nodes, which sets their size; bounded for heaps and scatters."""
    sample = positions[:: len(positions) // _GAP_SAMPLE + 1]
    distances, _ = KDTree(positions, balanced_tree=False).query(sample, k=2)
    even = len(positions) ** -0.5
    return float(np.clip(np.median(distances[:, 1]), 0.2 * even, 0.55 * even))


def _shortened(titles: np.ndarray) -> list[str]:
    return [str(title)[:_LONGEST_TITLE] for title in np.where(pd.isna(titles), "", titles)]
