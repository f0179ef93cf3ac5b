"""Where two runs on one graph differ."""

from dataclasses import dataclass

import numpy as np

from gcnviz.experiments.paired import could_be_chance
from gcnviz.training.run import Run


@dataclass(frozen=True, eq=False)
class Disagreement:
    nodes: np.ndarray
    """Where the predicted classes differ."""
    tested: int
    """How many nodes both runs held out. The counts below are of those."""
    only_first_right: int
    only_second_right: int

    @property
    def within_noise(self) -> bool:
        return could_be_chance(self.only_first_right, self.only_second_right)


def disagreement(first: Run, second: Run) -> Disagreement:
    """Classes are matched by name, since they may have been edited between the runs."""
    ours, theirs = (run.graph.class_names(run.predicted) for run in (first, second))
    truth, their_truth = (run.graph.class_names(run.graph.truth) for run in (first, second))
    tested = np.intersect1d(first.labels.test, second.labels.test)
    tested = tested[truth[tested] == their_truth[tested]]
    right, they_are_right = ((names == truth)[tested] for names in (ours, theirs))
    return Disagreement(
        np.flatnonzero(ours != theirs),
        len(tested),
        int((right & ~they_are_right).sum()),
        int((they_are_right & ~right).sum()),
    )
