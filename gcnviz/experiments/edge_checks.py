"""Whether a run's strongest new edges mean anything: reruns, and yardsticks that learn nothing."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from gcnviz.analysis.edges.meaning import (
    Agreement,
    chance_of_touching,
    held_out_agreement,
    hub_count,
    share,
)
from gcnviz.core.edges import Theta
from gcnviz.core.graph import Graph, Role
from gcnviz.core.labels import Labels
from gcnviz.core.settings import SPECS
from gcnviz.experiments.verdict import starting_graph
from gcnviz.training.run import Run

OTHER_SEEDS = 2


@dataclass(frozen=True, eq=False)
class Reruns:
    """New pairs, strongest first, learned from the same starting graph in as many updates."""

    by_seed: dict[int, Theta]
    shuffled: Theta


@dataclass(frozen=True)
class Yardsticks:
    """What can be said of the `count` strongest new pairs without training again."""

    count: int
    hubs: int
    """Half of the pairs meet at this many nodes."""
    touching_fitted: float
    touching_by_chance: float
    agreement: Agreement


def measure(run: Run, count: int) -> Yardsticks:
    assert run.theta is not None
    strongest, start = run.theta.strongest_new(count), run.task.adjacency
    fitted = np.isin(np.arange(run.graph.node_count), (run.task.train + run.task.outer).nodes)
    held_out = ~np.isin(run.labels.roles, (Role.TRAIN, Role.VALIDATION))
    return Yardsticks(
        len(strongest),
        hub_count(strongest),
        share(strongest.touching(fitted)),
        chance_of_touching(start, fitted),
        held_out_agreement(strongest, run.graph, start, held_out),
    )


def recurring(theta: Theta, other: Theta, count: int) -> np.ndarray:
    """Which of one run's `count` strongest new pairs, in that order, are among the other's."""
    return theta.strongest_new(count).among(other.strongest_new(count))


def rerunning(run: Run) -> Generator[float | Reruns, None, None]:
    """Yields the share of the work done after every update, and lastly the reruns."""
    from gcnviz.training.train import Training  # Pages can draw before torch loads.

    assert SPECS["seed"].bounds is not None
    limit = int(SPECS["seed"].bounds[1]) + 1
    seeds = [(run.settings.seed + 1 + offset) % limit for offset in range(OTHER_SEEDS)]
    graph = starting_graph(run)
    plans = [(graph, seed) for seed in seeds]
    plans.append((with_shuffled_labels(graph, run.labels, seeds[0]), seeds[0]))
    learned: list[Theta] = []
    for each, seed in plans:
        settings = replace(run.settings, seed=seed, edges_kept=1.0, edges_added=0.0)
        for snapshot in Training(each, run.labels, settings):
            yield (len(learned) + snapshot.step / run.kept_step) / len(plans)
            if snapshot.step == run.kept_step:
                break
        assert snapshot.theta is not None
        learned.append(snapshot.theta.strongest_new())
    yield Reruns(dict(zip(seeds, learned, strict=False)), learned[-1])


def with_shuffled_labels(graph: Graph, labels: Labels, seed: int) -> Graph:
    """The labelled nodes of each role swap classes at random."""
    rng, truth = np.random.default_rng([seed, *b"shuffle"]), graph.truth.copy()
    for nodes in (labels.train, labels.validation):
        truth[nodes] = rng.permutation(truth[nodes])
    return replace(graph, truth=truth)
