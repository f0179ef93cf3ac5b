"""Whether a set of new pairs says anything about the graph, or only about the labels."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from gcnviz.analysis.edges.cosine import Cosine, open_pairs
from gcnviz.core.edges import Edges
from gcnviz.core.graph import UNKNOWN, Graph


def share(mask: np.ndarray) -> float:
    """NaN for a share of nothing."""
    return float(mask.mean()) if len(mask) else np.nan


def hub_count(pairs: Edges) -> int:
    """How few nodes, taken busiest first, it takes to touch half of the pairs."""
    untouched, hubs = pairs, 0
    while 2 * len(untouched) > len(pairs):
        hub = np.bincount(np.concatenate([untouched.sources, untouched.targets])).argmax()
        untouched = untouched[(untouched.sources != hub) & (untouched.targets != hub)]
        hubs += 1
    return hubs


def chance_of_touching(start: sp.csr_array, marked: np.ndarray) -> float:
    """The share of the pairs outside the starting graph that have a marked end."""
    nodes, unmarked = len(marked), np.count_nonzero(~marked)
    touches = Edges.of(start).touching(marked)
    new = nodes * (nodes - 1) // 2 - len(touches)
    untouched = unmarked * (unmarked - 1) // 2 - np.count_nonzero(~touches)
    return 1 - untouched / new if new else np.nan


@dataclass(frozen=True)
class Agreement:
    """How often pairs that reach a held-out node join one class. NaN where there is no answer."""

    pairs: int
    learned: float
    by_features: float
    """If each held-out node had as many new pairs, but to its nearest nodes by cosine."""
    by_chance: float
    """Likewise, to nodes at random."""


def held_out_agreement(
    pairs: Edges, graph: Graph, start: sp.csr_array, held_out: np.ndarray
) -> Agreement:
    """`pairs` are outside `start`, and `held_out` marks the nodes whose class was never shown."""
    truth = graph.truth
    held_out = held_out & (truth != UNKNOWN)
    pairs = pairs[pairs.touching(held_out) & ~pairs.touching(truth == UNKNOWN)]
    count = len(pairs)
    if count == 0:
        return Agreement(0, np.nan, np.nan, np.nan)
    anchors = np.where(held_out[pairs.targets], pairs.targets, pairs.sources)
    partners = np.bincount(anchors)
    by_features = by_chance = 0.0
    for block, cosines in Cosine(graph.features).rows(np.flatnonzero(partners)):
        allowed = open_pairs(start, block) & (truth != UNKNOWN)
        for node, scores, candidates in zip(block, cosines, allowed, strict=True):
            alike, wanted = truth[candidates] == truth[node], partners[node]
            by_features += alike[np.argpartition(-scores[candidates], wanted - 1)[:wanted]].sum()
            by_chance += wanted * alike.mean()
    return Agreement(
        count,
        share(truth[pairs.sources] == truth[pairs.targets]),
        by_features / count if graph.features.nnz else np.nan,
        by_chance / count,
    )
