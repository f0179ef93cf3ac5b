"""The edges that join new nodes to a run's graph. The edges among its own nodes never change."""

import numpy as np
import scipy.sparse as sp

from gcnviz.analysis.edges.scored import as_scored
from gcnviz.core.cache import cached_on_owner
from gcnviz.core.edges import Edges
from gcnviz.core.graph import undirected
from gcnviz.core.phrases import count_of
from gcnviz.core.weights import typical_weight
from gcnviz.datasets.growing import Newcomers
from gcnviz.datasets.tables.derived import (
    NEIGHBOURS,
    SHARED_REFERENCES,
    TEXT_NEIGHBOURS,
    weighted_works,
)
from gcnviz.features.weighting import rarities, row_lengths, unit_rows, weighted
from gcnviz.models.edge_model.model import EdgeModel, fit_edge_model
from gcnviz.training.run import Run

_ENTRIES_AT_ONCE = 4_000_000
_SAMPLE = 2_000
_CANDIDATES = 20


def padded(adjacency: sp.csr_array, size: int) -> sp.csr_array:
    grown = adjacency.copy()
    grown.resize(size, size)
    return grown


def joined(
    run: Run, new: Newcomers, features: sp.csr_array | None, by_text: bool = False
) -> tuple[sp.csr_array, list[str]]:
    """The source's edges and the kinds that the graph derives, with 1 for a typical weight."""
    graph, knn, old = run.graph, run.task.knn, run.task.node_count
    if not run.settings.definition.reads_edges:
        return new.edges * 0, []
    parts = {"their own": new.edges / (typical_weight(graph.adjacency) if knn is None else 1)}
    if new.citing is not None and new.citing.nnz:
        parts[f"from {SHARED_REFERENCES}"] = _nearest(weighted_works(new.citing), old, NEIGHBOURS)
    if features is not None and knn is not None:
        # The run had no edges to learn the use of, so it is given none but these.
        points = weighted(features, _rarities(graph.features))
        parts = {"to their nearest by features": _nearest(points, old, knn.k, knn.metric)}
    elif features is not None and (by_text or TEXT_NEIGHBOURS in graph.derived):
        words = graph.featuriser.words if graph.featuriser else None
        texts = features[:, : len(words.vocabulary)] if words else features
        parts[f"from {TEXT_NEIGHBOURS}"] = _nearest(texts, old, NEIGHBOURS)
    edges, counts = new.edges * 0, []
    edges.eliminate_zeros()
    for kind, part in parts.items():
        part = part - part.multiply(edges.sign())
        edges = edges + part
        counts.append(f"{part.nnz // 2:,} {kind}")
    notes = [f"Edges of the {count_of(len(new.ids), 'new node')}: {', '.join(counts)}."]
    if alone := int((np.diff(edges.indptr)[old:] == 0).sum()):
        notes.append(f"{count_of(alone, 'new node')} with no edge.")
    return sp.csr_array(edges, dtype=np.float32), notes


def learned_for_new(run: Run, features: sp.csr_array, edges: sp.csr_array) -> sp.csr_array:
    """LDS+'s θ for new edges and likely links: what it gave to pairs that score as they do."""
    assert run.theta is not None
    old, size, theta = run.task.node_count, edges.shape[0], run.theta
    own = run.graph.features if run.graph.features.nnz else None
    grown = fit_edge_model(run.task.adjacency, own).applied_to(
        padded(run.task.adjacency, size) + edges, features
    )
    given, proposed = Edges.of(edges), theta[~theta.given]
    result = undirected(given.sources, given.targets, size, _like(grown, theta[theta.given], given))
    if len(proposed) and own is not None:
        likely = Edges.of(_nearest(grown.evidence.topics.points, old, _CANDIDATES)) - given
        values = _like(grown, proposed, likely)
        # As many for each node as the run kept.
        kept = np.argsort(-values)[: round(2 * len(proposed) / old * (size - old))]
        result = result + undirected(likely.sources[kept], likely.targets[kept], size, values[kept])
    return result


def cited_by_last(run: Run, features: sp.csr_array, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The likeliest links of one new node with no edges, and their θ."""
    graph, old = run.graph, run.task.node_count
    adjacency = as_scored(graph).adjacency if graph.total_edge_count else run.task.adjacency
    if not adjacency.nnz:
        return np.empty(0, np.int64), np.empty(0, np.float32)
    model = fit_edge_model(adjacency, graph.features)
    grown = model.applied_to(padded(adjacency, old + 1), features)
    alike = Edges.of(_nearest(features, old, 20 * count))
    best = alike[np.argsort(-grown.score(alike), kind="stable")[:count]]
    return best.sources, _like(grown, model.candidates, best)


_rarities = cached_on_owner(rarities)


def _like(model: EdgeModel, known: Edges, pairs: Edges) -> np.ndarray:
    """The value that rises with the model's score as those of the `known` pairs do."""
    from sklearn.isotonic import IsotonicRegression

    if not (len(pairs) and len(known)):
        return np.zeros(len(pairs), np.float32)
    known = known[:: len(known) // _SAMPLE + 1]
    curve = IsotonicRegression(out_of_bounds="clip")
    curve.fit(model.score(known).astype(float), known.values.astype(float))
    return curve.predict(model.score(pairs).astype(float)).astype(np.float32)


def _nearest(
    points: sp.csr_array | np.ndarray, first: int, k: int, metric: str = "cosine"
) -> sp.csr_array:
    """Join each row from `first` on to its k nearest among all; by cosine, only to like ones."""
    size, lengths = points.shape[0], row_lengths(points)
    k, by_angle = min(k, size - 1), metric == "cosine"
    points = unit_rows(points) if by_angle else points
    offsets = np.where(lengths > 0, 0 if by_angle else lengths**2 / 2, np.inf).astype(np.float32)
    rows = first + np.flatnonzero(lengths[first:] > 0)
    sources, targets = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    height = max(1, _ENTRIES_AT_ONCE // max(points.shape))
    for block in (rows[start : start + height] for start in range(0, len(rows), height)):
        queries = points[block] if isinstance(points, np.ndarray) else points[block].toarray()
        distances = np.subtract(offsets, (points @ queries.T).T, order="C")
        distances[np.arange(len(block)), block] = np.inf
        closest = np.argpartition(distances, k - 1)[:, :k]
        near = np.take_along_axis(distances, closest, 1) < (0 if by_angle else np.inf)
        sources.append(np.repeat(block, k)[near.ravel()])
        targets.append(closest[near])
    return undirected(np.concatenate(sources), np.concatenate(targets), size)
