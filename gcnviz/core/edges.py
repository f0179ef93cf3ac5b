"""Sets of undirected pairs of nodes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import scipy.sparse as sp

from gcnviz.core.graph import edge_list, undirected


def pair_keys(ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    """One number for each unordered pair. Keys sort by the lower node, then by the higher."""
    return np.minimum(ones, others).astype(np.int64) << 32 | np.maximum(ones, others)


@dataclass(frozen=True, eq=False)
class Edges:
    """Distinct pairs with source < target, each with a weight. `-`, `&` and `|` act as on sets."""

    sources: np.ndarray
    targets: np.ndarray
    values: np.ndarray

    @staticmethod
    def of(adjacency: sp.csr_array) -> "Edges":
        """A graph's edges, sorted."""
        return Edges(*edge_list(adjacency))

    @staticmethod
    def between(ones: np.ndarray, others: np.ndarray, value: float = 1) -> "Edges":
        """These pairs, sorted, without repeats or loops."""
        keys = np.sort(pair_keys(ones, others)[ones != others])
        keys = keys[np.diff(keys, prepend=-1) > 0]
        sources, targets = (keys >> 32).astype(np.int32), keys.astype(np.int32)
        return Edges(sources, targets, np.full(len(keys), value, np.float32))

    @cached_property
    def keys(self) -> np.ndarray:
        return pair_keys(self.sources, self.targets)

    @property
    def ends(self) -> np.ndarray:
        return np.union1d(self.sources, self.targets)

    def adjacency(self, node_count: int) -> sp.csr_array:
        return undirected(self.sources, self.targets, node_count, self.values)

    def among(self, others: "Edges") -> np.ndarray:
        return np.isin(self.keys, others.keys, assume_unique=True)

    def touching(self, marked: np.ndarray) -> np.ndarray:
        """Which pairs have an end at a node where `marked` is true."""
        return marked[self.sources] | marked[self.targets]

    def at_node(self, node: int) -> Self:
        return self[(self.sources == node) | (self.targets == node)]

    def values_at(self, pairs: "Edges") -> np.ndarray:
        """The weight here of each of `pairs`; 0 where it is not one of these."""
        order = np.argsort(self.keys, kind="stable")
        places = np.append(order, -1)[np.searchsorted(self.keys, pairs.keys, sorter=order)]
        found = np.append(self.keys, -1)[places] == pairs.keys
        return np.append(self.values, np.float32(0))[np.where(found, places, -1)]

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, which: np.ndarray | slice) -> Self:
        """The pairs at these places, or where this mask is true."""
        if isinstance(which, np.ndarray) and which.dtype == bool:
            which = np.flatnonzero(which)
        return type(self)(*(getattr(self, name)[which] for name in self.__dataclass_fields__))

    def __sub__(self, others: "Edges") -> Self:
        return self[~self.among(others)]

    def __and__(self, others: "Edges") -> Self:
        return self[self.among(others)]

    def __or__(self, others: "Edges") -> "Edges":
        """Sorted. A pair that both have keeps its weight here."""
        more = others - self
        both = Edges(
            np.concatenate([self.sources, more.sources]),
            np.concatenate([self.targets, more.targets]),
            np.concatenate([self.values, more.values]),
        )
        return both[np.argsort(both.keys, kind="stable")]


@dataclass(frozen=True, eq=False)
class Theta(Edges):
    """Edge probabilities. Every pair that is not listed has θ = 0."""

    given: np.ndarray
    """True for pairs of the graph that training started from. All of those are always listed."""

    @staticmethod
    def certain(adjacency: sp.csr_array) -> "Theta":
        """A graph's edges as given pairs at θ = 1, whatever their weights."""
        sources, targets, weights = edge_list(adjacency)
        return Theta(sources, targets, np.ones_like(weights), np.ones(len(weights), bool))

    def strongest_new(self, count: int | None = None) -> Self:
        """The pairs that were not given and have θ > 0, strongest first."""
        return self._lowest(~self.given & (self.values > 0), -self.values, count)

    def weakest_given(self, count: int | None = None) -> Self:
        """The given pairs with θ < 1, weakest first."""
        return self._lowest(self.given & (self.values < 1), self.values, count)

    def _lowest(self, mask: np.ndarray, scores: np.ndarray, count: int | None) -> Self:
        at = np.flatnonzero(mask)
        if count is not None and count < len(at):
            at = at[scores[at] <= np.partition(scores[at], count)[count]]  # Spares a long sort.
        return self[at[np.argsort(scores[at], kind="stable")[:count]]]
