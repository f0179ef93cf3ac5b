"""Where a run goes wrong on its held-out nodes, and what changed since another run."""

import numpy as np
import pandas as pd

from gcnviz.analysis.explain.paths import fitted_nodes
from gcnviz.core.hops import hops_from
from gcnviz.training.run import Run, accuracy

_FARTHEST_HOPS = 5
_DEGREE_STEPS = {0: "0", 1: "1", 2: "2", 3: "3–4", 5: "5–9", 10: "10–19", 20: "20+"}


def confused_nodes(run: Run, true: int, predicted: int) -> np.ndarray:
    """The nodes behind one cell of `Scores.confusion`. `predicted` may be `UNKNOWN`."""
    test = run.labels.test
    return test[(run.graph.truth[test] == true) & (run.predicted[test] == predicted)]


def accuracy_by_hops(run: Run) -> pd.DataFrame:
    """By hops to the nearest fitted label, along the edges that training started from."""
    steps: dict[float, str] = {hops: str(hops) for hops in range(1, _FARTHEST_HOPS)}
    steps |= {_FARTHEST_HOPS: f"{_FARTHEST_HOPS}+", np.inf: "No path"}
    return _accuracy_by(run, "hops", hops_from(run.task.adjacency, fitted_nodes(run.task)), steps)


def accuracy_by_degree(run: Run) -> pd.DataFrame:
    """By degree in the graph that training started from."""
    return _accuracy_by(run, "degree", np.diff(run.task.adjacency.indptr), _DEGREE_STEPS)


def flipped(before: Run, after: Run) -> np.ndarray:
    """The nodes whose predicted class differs. Names are compared, as classes may be added."""
    names = [run.graph.class_names(run.predicted) for run in (before, after)]
    return np.flatnonzero(names[0] != names[1])


def _accuracy_by(run: Run, name: str, values: np.ndarray, steps: dict) -> pd.DataFrame:
    """`steps` maps each group's lowest value to its name. Empty groups are left out."""
    test = run.labels.test
    groups = np.searchsorted(list(steps), values[test], side="right") - 1
    members = ((title, test[groups == index]) for index, title in enumerate(steps.values()))
    rows = [
        (title, len(nodes), accuracy(run.graph, run.predicted, nodes))
        for title, nodes in members
        if len(nodes)
    ]
    return pd.DataFrame(rows, columns=[name, "nodes", "accuracy"])
