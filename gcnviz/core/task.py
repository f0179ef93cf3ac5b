"""What a trainer is given: the visible labels only, so that it cannot read a test class."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp


@dataclass(frozen=True, eq=False)
class Examples:
    """Labelled nodes and their classes."""

    nodes: np.ndarray
    classes: np.ndarray

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, which: np.ndarray | slice) -> "Examples":
        return Examples(self.nodes[which], self.classes[which])

    def __add__(self, other: "Examples") -> "Examples":
        return Examples(
            np.concatenate([self.nodes, other.nodes]), np.concatenate([self.classes, other.classes])
        )

    def halves(self, rng: np.random.Generator) -> tuple["Examples", "Examples"]:
        """Two random halves with each class divided evenly; the first is never the smaller."""
        shuffled = self[rng.permutation(len(self))]
        by_class = shuffled[np.argsort(shuffled.classes, kind="stable")]
        return by_class[0::2], by_class[1::2]

    def hold_out(self, rng: np.random.Generator) -> tuple["Examples", "Examples"]:
        """Like `halves`, but the label of a class that has only one always stays in the first."""
        alone = np.bincount(self.classes)[self.classes] == 1
        kept, held_out = self[~alone].halves(rng)
        return self[alone] + kept, held_out

    def accuracy(self, predicted: np.ndarray) -> float:
        """The share of these nodes that `predicted`, a class for every node, gets right."""
        return float(np.mean(predicted[self.nodes] == self.classes))


@dataclass(frozen=True)
class Knn:
    """The k-nearest-neighbour graph that stands in for missing edges."""

    k: int
    metric: str
    chosen_on: int
    """How many stopping labels chose it; 0 where it was set, or there were none."""


@dataclass(frozen=True, eq=False)
class Task:
    """A graph as a trainer sees it, with classes numbered 0 to `class_count` - 1."""

    adjacency: sp.csr_array
    features: sp.csr_array
    classes: np.ndarray
    """The graph's index of each class that has a visible label. No other can be predicted."""
    train: Examples
    """Fits the weights."""
    outer: Examples
    """Fits θ. Empty for methods that learn no edges, and where each round divides `train`."""
    stopping: Examples
    """Chooses which step to keep, and is never fitted. It may be empty."""
    notes: tuple[str, ...] = ()
    """What the user should know about how the graph and the labels were used."""
    knn: Knn | None = None
    """Set where `adjacency` is a kNN graph, because there were no edges."""

    @property
    def class_count(self) -> int:
        return len(self.classes)

    @property
    def node_count(self) -> int:
        return self.adjacency.shape[0]
