"""How good predictions are, in figures that a large class cannot flatter."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from gcnviz.core.graph import UNKNOWN
from gcnviz.core.phrases import listed

_SKEWED_SHARE, _SKEWED_RATIO = 0.75, 10
_RESAMPLES = 100


@dataclass(frozen=True, eq=False)
class Scores:
    """Of some nodes whose classes were hidden from the model. Undecided ones count as wrong."""

    classes: tuple[str, ...]
    confusion: np.ndarray
    """Nodes by true class (rows) and predicted class. The last column is for the undecided."""
    auc: float | None = None
    """With two classes, the chance that a node of one is ranked above a node of the other."""

    @classmethod
    def of(
        cls,
        classes: tuple[str, ...],
        truth: np.ndarray,
        predicted: np.ndarray,
        shares: np.ndarray | None = None,
    ) -> "Scores":
        """`shares` has each node's probability of each of `classes`."""
        confusion = np.zeros((len(classes), len(classes) + 1), np.int64)
        np.add.at(confusion, (truth, predicted), 1)
        present = np.flatnonzero(confusion.sum(axis=1))
        if shares is None or len(present) != 2:
            return cls(classes, confusion)
        # The difference ranks as either probability does, and an undecided node in the middle.
        ranks = pd.Series(shares[:, present[1]].astype(float) - shares[:, present[0]]).rank()
        size, others = confusion.sum(axis=1)[present[::-1]]
        auc = (ranks[truth == present[1]].sum() - size * (size + 1) / 2) / (size * others)
        return cls(classes, confusion, float(auc))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Scores)
            and (self.classes, self.auc) == (other.classes, other.auc)
            and np.array_equal(self.confusion, other.confusion)
        )

    def __hash__(self) -> int:
        return hash(self.confusion.tobytes())

    @property
    def sizes(self) -> np.ndarray:
        return self.confusion.sum(axis=1)

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.sizes.sum())

    @property
    def macro_f1(self) -> float:
        """The mean F1 of the classes that any of the nodes truly has."""
        return float(self._f1[self.sizes > 0].mean())

    @property
    def _f1(self) -> np.ndarray:
        predicted = self.confusion.sum(axis=0)[:UNKNOWN]
        return 2 * self.confusion.diagonal() / (self.sizes + predicted).clip(min=1)

    @property
    def majority(self) -> "Scores":
        """Those of always answering the commonest class."""
        confusion = np.zeros_like(self.confusion)
        confusion[:, self.sizes.argmax()] = self.sizes
        return Scores(self.classes, confusion, None if self.auc is None else 0.5)

    @property
    def by_class(self) -> pd.DataFrame:
        """A class that is never predicted has a precision of 0."""
        right, predicted = self.confusion.diagonal(), self.confusion.sum(axis=0)[:UNKNOWN]
        columns = {
            "class": self.classes,
            "nodes": self.sizes,
            "predicted": predicted,
            "precision": right / predicted.clip(min=1),
            "recall": right / self.sizes.clip(min=1),
            "f1": self._f1,
        }
        return pd.DataFrame(columns)[self.sizes + predicted > 0].reset_index(drop=True)

    @property
    def is_skewed(self) -> bool:
        return is_skewed(self.sizes)

    @property
    def headline(self) -> tuple[str, float]:
        """The figure to judge by, after its name."""
        return ("macro F1", self.macro_f1) if self.is_skewed else ("accuracy", self.accuracy)

    @cached_property
    def clearly_beats_majority(self) -> bool:
        """Whether it does on 19 in 20 resamples of the nodes. Seeds do not show this noise."""
        count, shape = self.confusion.sum(), self.confusion.shape
        cells = np.flatnonzero(self.confusion)
        wins, rng = 0, np.random.default_rng(0)
        for drawn in rng.multinomial(count, self.confusion.flat[cells] / count, _RESAMPLES):
            other = Scores(self.classes, np.zeros(shape, np.int64))
            other.confusion.flat[cells] = drawn
            figure = "macro_f1" if self.is_skewed else "accuracy"
            wins += getattr(other, figure) > getattr(other.majority, figure)
        return wins >= 0.95 * _RESAMPLES

    def cautions(self) -> list[str]:
        """What the headline could hide."""
        table, lines = self.by_class, []
        missed = table[(table["nodes"] > 0) & (table["recall"] == 0)]
        for never, how in ((True, ""), (False, " rightly")):
            if len(names := missed.loc[(missed["predicted"] == 0) == never, "class"]):
                which = "class {} is" if len(names) == 1 else "classes {} are"
                lines.append(f"The {which.format(listed(names))} never predicted{how}.")
        (name, ours), (_, theirs) = self.headline, self.majority.headline
        if ours <= theirs and np.count_nonzero(self.sizes) > 1:
            commonest = listed([self.classes[self.sizes.argmax()]])
            lines.append(
                f"This is no better than always answering {commonest}, "
                f"whose {name} is {theirs:.1%}."
            )
        return lines

    def summary(self) -> dict[str, Any]:
        """As `--json` gives them."""
        return {
            "macro_f1": self.macro_f1,
            "auc": self.auc,
            "majority_accuracy": self.majority.accuracy,
            "majority_macro_f1": self.majority.macro_f1,
            "by_class": self.by_class.to_dict("records"),
        }

    def __str__(self) -> str:
        """The headline first."""
        figures = [
            f"accuracy {self.accuracy:.1%} (majority class {self.majority.accuracy:.1%})",
            f"macro F1 {self.macro_f1:.1%} (majority class {self.majority.macro_f1:.1%})",
        ][:: -1 if self.is_skewed else 1]
        return ", ".join(figures if self.auc is None else [*figures, f"AUC {self.auc:.2f}"])


def is_skewed(sizes: np.ndarray) -> bool:
    """Whether one class has three quarters of the nodes, or ten times as many as another."""
    sizes = sizes[sizes > 0]
    return len(sizes) > 1 and bool(
        sizes.max() >= min(_SKEWED_SHARE * sizes.sum(), _SKEWED_RATIO * sizes.min())
    )
