"""Which nodes to label next. Nothing here reads the class of a node that is not yet labelled."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import scipy.sparse as sp

from gcnviz.graph import UNKNOWN, Graph
from gcnviz.labels import Labels, pick
from gcnviz.models.operators import renormalized_adjacency

_DIMENSIONS = 64
_FEATURE_HOPS = 2
_NOISE_HOPS = 16
_ITERATIONS = 12


def suggest(
    graph: Graph,
    labelled: np.ndarray,
    count: int,
    seed: int,
    *,
    probabilities: np.ndarray | None = None,
    candidates: np.ndarray | None = None,
) -> np.ndarray:
    """Positions of up to `count` unlabelled candidates, the most useful first."""
    labelled = np.asarray(labelled, np.int64)
    everything = np.arange(graph.node_count)
    pool = np.setdiff1d(everything if candidates is None else candidates, labelled).astype(np.int64)
    count = min(count, len(pool))
    if count < 1:
        return pool[:0]
    points = _embedding(_Structure(graph.structure_key, graph))
    rng = np.random.default_rng([seed, *b"suggest"])
    covered = (points @ points[labelled].T).max(axis=1, initial=-1)
    centres = points[rng.choice(pool, count, replace=False)]
    for _ in range(_ITERATIONS):
        similarity = points @ centres.T
        nearest = similarity.argmax(axis=1)
        weights = (similarity[everything, nearest] > covered).astype(np.float32)
        members = sp.csr_array((weights, (nearest, everything)), shape=(count, len(points)))
        centres = _unit_rows(members @ points + 1e-6 * centres)
    scores = centres @ points[pool].T
    chosen = []
    for row in scores:
        row[chosen] = -np.inf
        chosen.append(row.argmax())
    return pool[chosen]


def suggested_labels(
    graph: Graph, count: int, seed: int, candidates: np.ndarray | None = None
) -> Labels:
    """Train on `count` suggested nodes in all; every other node of known class is for testing."""
    known = np.flatnonzero(graph.truth != UNKNOWN)
    pool = known if candidates is None else np.intersect1d(known, candidates)
    return pick(graph, suggest(graph, known[:0], count, seed, candidates=pool))


@dataclass(frozen=True)
class _Structure:
    key: str
    graph: Graph = field(compare=False)


@lru_cache(maxsize=4)
def _embedding(structure: _Structure) -> np.ndarray:
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    graph = structure.graph
    if graph.feature_count:
        rank = min(_DIMENSIONS, *graph.features.shape)
        left, values, _ = randomized_svd(normalize(graph.features), rank, n_iter=3, random_state=0)
        points, hops = left * values, _FEATURE_HOPS
    else:
        shape = (graph.node_count, _DIMENSIONS)
        points, hops = np.random.default_rng(0).standard_normal(shape, np.float32), _NOISE_HOPS
    smooth = renormalized_adjacency(graph.adjacency)
    for _ in range(hops):
        points = smooth @ points
    return _unit_rows(points)


def _unit_rows(points: np.ndarray) -> np.ndarray:
    return points / np.linalg.norm(points, axis=1, keepdims=True).clip(min=1e-12)
