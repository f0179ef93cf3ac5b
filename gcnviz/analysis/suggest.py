"""Which nodes to label next. Nothing here reads the class of a node that is not yet labelled.

Nodes are points on a sphere, close together where a GCN would find them alike. The suggestions
are the centres of a weighted k-means in which the labels are centres that cannot move.
"""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.core.labels import Labels, pick
from gcnviz.core.phrases import quoted
from gcnviz.core.weights import unit_free
from gcnviz.features.positions import position_features
from gcnviz.models.operators import renormalized_adjacency
from gcnviz.training.run import Run

_DIMENSIONS = 64
_MOST_CLUSTERED, _BLOCK = 20_000, 1000
_TRIALS, _ITERATIONS = 8, 10
_BONUS = 0.15
"""The cosine to its centre that a node may give up by being the most central, or least certain."""


def suggest(
    graph: Graph,
    labelled: np.ndarray,
    count: int,
    seed: int,
    *,
    probabilities: np.ndarray | None = None,
    candidates: np.ndarray | None = None,
) -> np.ndarray:
    """The positions of `count` unlabelled candidates, or of all if there are fewer; best first.

    `probabilities` are those of a model trained on `labelled`. Without them, every node is
    taken to be equally uncertain.
    """
    labelled, everything = np.asarray(labelled, np.int64), np.arange(graph.node_count)
    pool = np.setdiff1d(everything if candidates is None else candidates, labelled).astype(np.int64)
    count = min(count, len(pool))
    if count < 1:
        return pool[:0]
    rng = np.random.default_rng([seed, *b"suggest"])
    points = _embedding(graph.features, unit_free(graph.adjacency))
    centrality = _ranks(graph.degrees)
    uncertainty = _ranks(-_margins(probabilities, graph.node_count))

    sample = rng.permutation(everything)[:_MOST_CLUSTERED]
    weights = (centrality * uncertainty**2)[sample]
    centres = _centres(points[sample], weights, points[labelled], count, rng)

    points, bonus = points[pool], _BONUS * (centrality + uncertainty)[pool]
    chosen = []
    for centre in centres:
        chosen.append((points @ centre + bonus).argmax())
        bonus[chosen[-1]] = -np.inf
    return pool[chosen]


def more_like(
    graph: Graph,
    labelled: np.ndarray,
    name: str,
    count: int,
    run: Run | None = None,
    candidates: np.ndarray | None = None,
) -> np.ndarray:
    """The unlabelled candidates likeliest to be of this class, likeliest first.

    A `run` on these labels ranks them by its probability. Without one that knows this class and
    another, they are ranked by how near they are to the class's labels.
    """
    members = labelled[graph.class_names(graph.truth[labelled]) == name]
    if len(members) == 0:
        raise InputError(f"no label has the class {quoted(name)}, so nothing shows what it is like")
    points = _embedding(graph.features, graph.adjacency)
    nearness = points @ points[members].mean(axis=0)
    likelihood = nearness
    if run is not None and name in run.classes and len(run.classes) > 1:
        likelihood = run.probabilities[:, run.classes.index(name)]
    pool = np.setdiff1d(np.arange(graph.node_count) if candidates is None else candidates, labelled)
    return pool[np.lexsort((-nearness[pool], -likelihood[pool]))[:count]]


def suggested_labels(
    graph: Graph, count: int, seed: int, candidates: np.ndarray | None = None
) -> Labels:
    """Train on `count` nodes suggested at once; every other node of known class is for testing."""
    known = np.flatnonzero(graph.truth != UNKNOWN)
    pool = known if candidates is None else np.intersect1d(known, candidates)
    return pick(graph, suggest(graph, known[:0], count, seed, candidates=pool))


def _centres(
    points: np.ndarray, weights: np.ndarray, fixed: np.ndarray, count: int, rng: np.random.Generator
) -> np.ndarray:
    """`count` more centres beside the fixed ones, in order of how much coverage they add."""
    covered = np.zeros(len(points), np.float32)
    for start in range(0, len(fixed), _BLOCK):
        covered = np.maximum(covered, (fixed[start : start + _BLOCK] @ points.T).max(axis=0))

    # Greedy k-means++: of a few poorly covered points, start from the one that covers most.
    starts, closest = [], covered
    for _ in range(count):
        need = weights * (1 - closest.astype(np.float64)).clip(min=1e-6)
        trials = rng.choice(len(points), _TRIALS, p=need / need.sum())
        outcomes = np.maximum(points[trials] @ points.T, closest)
        best = (outcomes @ weights).argmax()
        starts.append(trials[best])
        closest = outcomes[best]

    centres, each = points[starts], np.arange(len(points))
    for _ in range(_ITERATIONS):
        cosines = points @ centres.T
        nearest = cosines.argmax(axis=1)
        gains = weights * (cosines[each, nearest] - covered).clip(min=0)
        members = sp.csr_array((weights * (gains > 0), (nearest, each)), (count, len(points)))
        centres = _unit_rows(members @ points + 1e-9 * centres)  # One with no members stays put.
    return centres[np.argsort(-np.bincount(nearest, gains, count), kind="stable")]


def _margins(probabilities: np.ndarray | None, node_count: int) -> np.ndarray:
    """How far each node's most probable class leads the next."""
    if probabilities is None:
        return np.zeros(node_count)
    second, first = np.sort(np.pad(probabilities, ((0, 0), (1, 0))), axis=1)[:, -2:].T
    return first - second


def _ranks(values: np.ndarray) -> np.ndarray:
    """In (0, 1], so that no weight depends on how timid a model is or how large a hub."""
    return pd.Series(values).rank(pct=True).to_numpy(np.float32)


@cached_on_owner
def _embedding(features: sp.csr_array, adjacency: sp.csr_array) -> np.ndarray:
    """Â² times the features' leading components, centred, in rows of unit length."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    if features.nnz == adjacency.nnz == 0:
        return np.zeros((adjacency.shape[0], 1), np.float32)
    features = features if features.nnz else position_features(adjacency)
    rank = min(_DIMENSIONS, *features.shape)
    left, values, _ = randomized_svd(normalize(features), rank, n_iter=3, random_state=0)
    components, smooth = left * values, renormalized_adjacency(adjacency)
    return _unit_rows(smooth @ (smooth @ (components - components.mean(axis=0))))


def _unit_rows(points: np.ndarray) -> np.ndarray:
    return points / np.linalg.norm(points, axis=1, keepdims=True).clip(min=1e-30)
