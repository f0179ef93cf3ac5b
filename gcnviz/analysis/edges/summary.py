"""Totals and means of θ. Pairs that θ does not list count as 0."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from gcnviz.core.edges import Edges, Theta
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.core.origins import Origins
from gcnviz.training.run import Run

BIN_EDGES = np.logspace(-5, 0, 41)


def by_step(run: Run) -> dict[int, Theta]:
    """The starting graph at step 0, each finished round, and the result if it came mid-round."""
    assert run.theta is not None
    thetas = {0: Theta.certain(run.task.adjacency), **run.rounds, run.kept_step: run.theta}
    return dict(sorted(thetas.items()))


def class_agreement(pairs: Edges, truth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which pairs join one class, and which join two. Those with an unknown end do neither."""
    ones, others = truth[pairs.sources], truth[pairs.targets]
    known = (ones != UNKNOWN) & (others != UNKNOWN)
    return known & (ones == others), known & (ones != others)


def homophily(theta: Theta, truth: np.ndarray) -> float:
    """The share of the expected edges between known classes that stay within one; else NaN."""
    same, other = (_mass(theta, mask) for mask in class_agreement(theta, truth))
    return same / (same + other) if same + other else np.nan


def class_matrix(theta: Theta, graph: Graph) -> np.ndarray:
    """The expected edges between each two classes. It is symmetric; a cell counts an edge once."""
    known = theta[np.logical_or(*class_agreement(theta, graph.truth))]
    size = len(graph.classes)
    cells = graph.truth[known.sources] * size + graph.truth[known.targets]
    one_way = np.bincount(cells, known.values, size * size).reshape(size, size)
    return one_way + one_way.T - np.diag(one_way.diagonal())


def trend(thetas: Mapping[int, Theta], truth: np.ndarray) -> pd.DataFrame:
    """One row a step: the expected edges, and the homophily of all and of the new ones."""
    return pd.DataFrame(
        {
            "step": step,
            "expected_edges": _mass(theta, slice(None)),
            "homophily": homophily(theta, truth),
            "new_homophily": homophily(theta[~theta.given], truth),
        }
        for step, theta in thetas.items()
    )


def mean_theta(theta: Theta, truth: np.ndarray, origins: Origins) -> pd.DataFrame:
    """The size and mean θ of each kind of pair that exists. Deleted edges are also new pairs."""
    sizes = np.bincount(truth[truth != UNKNOWN])
    all_same = int((sizes * (sizes - 1) // 2).sum())
    all_other = int(sizes.sum() * (sizes.sum() - 1) // 2) - all_same
    same, other = class_agreement(theta, truth)
    given, random = theta.given, theta.among(origins.random)
    groups = {"Given edges": (given, given.sum())}
    if random.any():
        groups["Given, real"] = given & ~random, given.sum() - random.sum()
        groups["Given, random"] = random, random.sum()
    groups["Deleted edges"] = theta.among(origins.deleted), len(origins.deleted)
    groups["Not given, same class"] = same & ~given, all_same - (same & given).sum()
    groups["Not given, other class"] = other & ~given, all_other - (other & given).sum()
    return pd.DataFrame(
        {"pairs": name, "count": int(count), "mean_theta": _mass(theta, mask) / count}
        for name, (mask, count) in groups.items()
        if count
    )


def movement_histogram(pairs: Theta, truth: np.ndarray) -> pd.DataFrame:
    """Counts of θ for new pairs and 1 - θ for given ones, in logarithmic bins, by class agreement.

    Pairs that have not moved are left out, and the first bin takes all that is smaller.
    """
    moved = np.abs(pairs.values.astype(float) - pairs.given)
    same, other = class_agreement(pairs, truth)
    groups = {"same class": same, "other class": other, "class unknown": ~same & ~other}
    counts = {
        name: np.histogram(moved[mask & (moved > 0)].clip(min=BIN_EDGES[0]), BIN_EDGES)[0]
        for name, mask in groups.items()
    }
    return pd.DataFrame({"from": BIN_EDGES[:-1], "to": BIN_EDGES[1:], **counts})


def _mass(theta: Theta, which: np.ndarray | slice) -> float:
    return float(theta.values[which].sum(dtype=float))
