"""Graphs with edges removed or random ones added."""

import numpy as np
import scipy.sparse as sp

from gcnviz.core.cache import BoundedCache, cached_on_owner
from gcnviz.core.graph import edge_list, undirected


def damage(adjacency: sp.csr_array, kept: float, added: float, seed: int) -> sp.csr_array:
    """Keep a share of the edges, and add `added` random new ones for each edge there was.

    For one seed, a smaller share keeps a subset of what a larger one keeps.
    """
    if kept == 1 and added == 0:
        return adjacency
    return _damaged_copies(adjacency).get(
        (kept, added, seed), lambda: _damaged(adjacency, kept, added, seed)
    )


@cached_on_owner
def _damaged_copies(_: sp.csr_array) -> BoundedCache:
    """The same damage gives the same object, so that what is cached on it is found again."""
    return BoundedCache(4)


def _damaged(adjacency: sp.csr_array, kept: float, added: float, seed: int) -> sp.csr_array:
    rng = np.random.default_rng([seed, *b"damage"])
    sources, targets, weights = edge_list(adjacency)
    keep = rng.permutation(len(sources))[: round(kept * len(sources))]
    new_sources, new_targets = _absent_pairs(adjacency, round(added * len(sources)), rng)
    return undirected(
        np.concatenate([sources[keep], new_sources]),
        np.concatenate([targets[keep], new_targets]),
        adjacency.shape[0],
        np.concatenate([weights[keep], rng.choice(weights, len(new_sources))]),
    )


def _absent_pairs(
    adjacency: sp.csr_array, count: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Up to `count` distinct pairs that are not edges, drawn uniformly."""
    node_count = adjacency.shape[0]
    sources, targets, _ = edge_list(adjacency)
    # Pair (i, j) with i < j has the number first[j] + i.
    first = np.arange(node_count, dtype=np.int64).cumsum() - np.arange(node_count)
    pair_count = node_count * (node_count - 1) // 2
    drawn = rng.choice(pair_count, min(count + len(sources), pair_count), replace=False)
    absent = drawn[~np.isin(drawn, first[targets] + sources)][:count]
    new_targets = np.searchsorted(first, absent, side="right") - 1
    return absent - first[new_targets], new_targets
