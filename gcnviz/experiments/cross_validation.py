"""An estimate of accuracy from the training labels alone, for when no truth is held out."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels, pick
from gcnviz.core.settings import Settings

FOLDS = 5
FEWEST_LABELS = 10
_Z_95 = 1.96


@dataclass(frozen=True)
class Estimate:
    right: int
    scored: int

    @property
    def accuracy(self) -> float:
        return self.right / self.scored

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sensible for a handful of labels."""
        total = self.scored + _Z_95**2
        centre = (self.right + _Z_95**2 / 2) / total
        reach = _Z_95 * (self.right * (1 - self.accuracy) + _Z_95**2 / 4) ** 0.5 / total
        return centre - reach, centre + reach


def folds(graph: Graph, labels: Labels, seed: int) -> list[np.ndarray]:
    """The training labels to hide in each turn; none if too few can be hidden.

    A class's only label is never hidden, since the class could then not be predicted.
    """
    train = np.random.default_rng(seed).permutation(labels.train)
    train = train[np.argsort(graph.truth[train], kind="stable")]
    shared = train[np.bincount(graph.truth[train])[graph.truth[train]] > 1]
    if len(shared) < FEWEST_LABELS or len(np.unique(graph.truth[train])) < 2:
        return []
    return [shared[turn::FOLDS] for turn in range(FOLDS)]


def cross_validate(graph: Graph, labels: Labels, settings: Settings) -> Iterator[float | Estimate]:
    """Train once a fold, yielding the share done after every step, and lastly the estimate."""
    from gcnviz.training.train import Training  # Explore imports this before torch is needed.

    estimate = Estimate(0, 0)
    for done, hidden in enumerate(folds(graph, labels, settings.seed)):
        shown = pick(graph, np.setdiff1d(labels.train, hidden), labels.validation)
        training = Training(graph, shown, settings)
        for snapshot in training:
            yield (done + snapshot.step / snapshot.total) / FOLDS
        right = np.count_nonzero(training.run().predicted[hidden] == graph.truth[hidden])
        estimate = Estimate(estimate.right + int(right), estimate.scored + len(hidden))
    yield estimate
