"""An estimate of accuracy from the training labels alone, for when no truth is held out."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels, pick
from gcnviz.core.scores import Scores
from gcnviz.core.settings import Settings

FOLDS = 5
FEWEST_LABELS = 10
_Z_95 = 1.96


@dataclass(frozen=True)
class Estimate:
    scores: Scores
    """Of each label, from the turn in which it was hidden."""

    @property
    def right(self) -> int:
        return int(self.scores.confusion.trace())

    @property
    def scored(self) -> int:
        return int(self.scores.sizes.sum())

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the accuracy, which stays sensible for a handful of labels."""
        total = self.scored + _Z_95**2
        centre = (self.right + _Z_95**2 / 2) / total
        reach = _Z_95 * (self.right * (1 - self.scores.accuracy) + _Z_95**2 / 4) ** 0.5 / total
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

    hidden_in_turn, predicted, shares = folds(graph, labels, settings.seed), [], []
    for done, hidden in enumerate(hidden_in_turn):
        shown = pick(graph, np.setdiff1d(labels.train, hidden), labels.validation)
        training = Training(graph, shown, settings)
        for snapshot in training:
            yield (done + snapshot.step / snapshot.total) / FOLDS
        run = training.run()
        predicted.append(run.predicted[hidden])
        shares.append(run.shares_of(hidden))
    truth = graph.truth[np.concatenate(hidden_in_turn)]
    scores = Scores.of(graph.classes, truth, np.concatenate(predicted), np.vstack(shares))
    yield Estimate(scores)
