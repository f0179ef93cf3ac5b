"""How well a ranking of pairs finds the edges that damage deleted, or added at random."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from gcnviz.analysis.edges.cosine import Cosine, open_pairs
from gcnviz.analysis.edges.scored import ScoredEdges
from gcnviz.core.edges import Edges, Theta
from gcnviz.training.run import Run

_FEWEST_TOP, _RANDOM_PAIRS = 10, 20_000


@dataclass(frozen=True)
class Ranking:
    """Ties count as they would on average if broken at random."""

    precision: float
    auc: float


@dataclass(frozen=True)
class Search:
    """`wanted` pairs hidden among `candidates`. Precision is that of the `top` ranked first."""

    wanted: int
    candidates: int
    top: int
    theta: dict[int, Ranking]
    """By step."""
    cosine: Ranking | None
    """None with no features."""
    cosine_nodes: int | None = None
    """If there were too many pairs, the number of random nodes whose pairs gave the cosine's."""

    @property
    def chance(self) -> Ranking:
        return Ranking(self.wanted / self.candidates, 0.5)


def rank(wanted: np.ndarray, others: np.ndarray, top: int, other_zeros: int = 0) -> Ranking:
    """Score a ranking, highest first. `other_zeros` more unwanted candidates have a score of 0."""
    wanted, others = np.sort(wanted), np.sort(others)
    other_count = len(others) + other_zeros
    below = np.searchsorted(others, wanted, "left") + other_zeros * (wanted > 0)
    not_above = np.searchsorted(others, wanted, "right") + other_zeros * (wanted >= 0)
    auc = (below + not_above).mean() / 2 / other_count
    # A wanted pair is in the top as often as its group of equal scores has places left there.
    wanted_below = np.searchsorted(wanted, wanted, "left")
    wanted_not_above = np.searchsorted(wanted, wanted, "right")
    ahead = other_count - not_above + len(wanted) - wanted_not_above
    level = not_above - below + wanted_not_above - wanted_below
    return Ranking(float(np.clip((top - ahead) / level, 0, 1).sum() / top), float(auc))


def find_deleted(
    run: Run, thetas: Mapping[int, Theta], most_cosines: int = 12_000_000
) -> Search | None:
    """Among all pairs outside the starting graph, by highest θ. None if there is no such search."""
    node_count, wanted = run.graph.node_count, len(run.origins.deleted)
    candidates = node_count * (node_count - 1) // 2 - len(run.origins.start)
    if not 0 < wanted < candidates:
        return None
    top = _top(wanted)

    def by_theta(theta: Theta) -> Ranking:
        new = theta[~theta.given]
        deleted = new.among(run.origins.deleted)
        found = np.pad(new.values[deleted], (0, wanted - deleted.sum()))
        others = new.values[~deleted]
        return rank(found, others, top, candidates - wanted - len(others))

    rankings = {step: by_theta(theta) for step, theta in thetas.items()}
    nodes = np.random.default_rng(0).permutation(node_count)[: most_cosines // node_count + 1]
    cosine = _deleted_by_cosine(run, nodes, top / wanted) if run.graph.features.nnz else None
    sampled = len(nodes) if cosine and len(nodes) < node_count else None
    return Search(wanted, candidates, top, rankings, cosine, sampled)


def find_random(run: Run, thetas: Mapping[int, Theta]) -> Search | None:
    """Among the starting graph's edges, by lowest θ. None if there is no such search."""
    start = run.origins.start
    wanted, candidates = len(run.origins.random), len(start)
    if not 0 < wanted < candidates:
        return None
    top = _top(wanted)

    def lowest_first(given: Edges, scores: np.ndarray) -> Ranking:
        random = given.among(run.origins.random)
        return rank(-scores[random], -scores[~random], top)

    rankings = {
        step: lowest_first(theta[theta.given], theta.values[theta.given])
        for step, theta in thetas.items()
    }
    cosine = None
    if run.graph.features.nnz:
        cosine = lowest_first(start, Cosine(run.graph.features).at(start))
    return Search(wanted, candidates, top, rankings, cosine)


def model_aucs(scored: ScoredEdges) -> dict[str, float]:
    """The edge model's AUC for the `random` edges among the given, and for the `deleted` ones
    among random pairs. Either is left out where there is nothing to rank."""
    origins, score, aucs = scored.origins, scored.model.score, {}
    real = origins.start - origins.random
    if len(origins.random) and len(real):
        aucs["random"] = rank(-score(origins.random), -score(real), 1).auc
    ends = np.random.default_rng(0).integers(scored.graph.node_count, size=(2, _RANDOM_PAIRS))
    absent = Edges.between(*ends) - origins.whole - origins.start
    if len(origins.deleted) and len(absent):
        aucs["deleted"] = rank(score(origins.deleted), score(absent), 1).auc
    return aucs


def _top(wanted: int) -> int:
    return min(wanted, max(wanted // 10, _FEWEST_TOP))


def _deleted_by_cosine(run: Run, nodes: np.ndarray, top_share: float) -> Ranking | None:
    """Over the pairs at these nodes. With all nodes, each pair counts twice: the same result."""
    found, others = [], []
    for block, cosines in Cosine(run.graph.features).rows(nodes):
        candidate = open_pairs(run.task.adjacency, block)
        real = run.graph.adjacency[block].toarray() > 0
        found.append(cosines[candidate & real])
        others.append(cosines[candidate & ~real])
    wanted = np.concatenate(found)
    if len(wanted) == 0:
        return None
    return rank(wanted, np.concatenate(others), max(round(top_share * len(wanted)), 1))
