"""Choosing pairs from θ, and matching one set of pairs against another."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from gcnviz.graph import Graph, edge_list
from gcnviz.runs.run import Run
from gcnviz.settings import Settings
from gcnviz.snapshot import Theta


def certain(adjacency: sp.csr_array) -> Theta:
    """A graph's edges as given pairs at θ = 1."""
    sources, targets, _ = edge_list(adjacency)
    return Theta(sources, targets, np.ones(len(sources), np.float32), np.ones(len(sources), bool))


def by_step(run: Run) -> dict[int, Theta]:
    """The starting graph at step 0, each finished round, and the result if it came mid-round."""
    assert run.theta is not None
    return dict(
        sorted({0: certain(run.task.adjacency), **run.rounds, run.kept_step: run.theta}.items())
    )


def keys(pairs: Theta) -> np.ndarray:
    """One number for each pair."""
    return pairs.sources.astype(np.int64) << 32 | pairs.targets


def among(pairs: Theta, others: Theta) -> np.ndarray:
    return np.isin(keys(pairs), keys(others), assume_unique=True)


def touching(pairs: Theta, marked: np.ndarray) -> np.ndarray:
    """Which pairs have an end at a node where `marked` is true."""
    return marked[pairs.sources] | marked[pairs.targets]


def at_node(pairs: Theta, node: int) -> Theta:
    return pairs[(pairs.sources == node) | (pairs.targets == node)]


def strongest_new(theta: Theta, count: int | None = None) -> Theta:
    """The pairs that were not given and have θ > 0, strongest first."""
    return _lowest(theta, ~theta.given & (theta.values > 0), -theta.values, count)


def weakest_given(theta: Theta, count: int | None = None) -> Theta:
    """The given pairs with θ < 1, weakest first. Even bad edges stay near 1, so only rank tells."""
    return _lowest(theta, theta.given & (theta.values < 1), theta.values, count)


def _lowest(theta: Theta, mask: np.ndarray, scores: np.ndarray, count: int | None) -> Theta:
    at = np.flatnonzero(mask)
    if count is not None and count < len(at):
        at = at[scores[at] <= np.partition(scores[at], count)[count]]  # Spares a long sort.
    at = at[np.argsort(scores[at], kind="stable")[:count]]
    return Theta(theta.sources[at], theta.targets[at], theta.values[at], theta.given[at])


@dataclass(frozen=True, eq=False)
class Damage:
    """How a starting graph differs from the true one. Nearest-neighbour edges are not random."""

    deleted: Theta
    random: Theta

    @property
    def exists(self) -> bool:
        return len(self.deleted.values) + len(self.random.values) > 0

    @classmethod
    def of(cls, graph: Graph, start: sp.csr_array, settings: Settings) -> "Damage":
        own, given = certain(graph.adjacency), certain(start)
        added_at_random = round(settings.edges_added * graph.edge_count) > 0
        return cls(own[~among(own, given)], given[~among(given, own) & added_at_random])
