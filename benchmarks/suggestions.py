"""A GCN on suggested labels against one on random labels: python -m benchmarks.suggestions

Each gets 5 labels per class in all and no validation labels. Both are scored on the Planetoid
test nodes, which are never candidates. It fails if the mean gain is under 7 points.
"""

import statistics
import sys
from collections.abc import Callable
from dataclasses import replace

import numpy as np

import gcnviz
from benchmarks.common import mean_and_spread, parser, planetoid_graphs, print_table
from gcnviz.analysis.suggest import suggest, suggested_labels
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.core.labels import Labels, pick, random_per_class, source_split
from gcnviz.training.run import Run, accuracy

PER_CLASS, BATCH, TARGET = 5, 5, 7


def train(graph: Graph, labels: Labels, seed: int) -> Run:
    return gcnviz.train(graph, labels=labels, seed=seed, progress=False)


def at_random(graph: Graph, seed: int) -> Run:
    return train(graph, random_per_class(graph, PER_CLASS, seed), seed)


def at_once(graph: Graph, seed: int) -> Run:
    """As `gcnviz compare --select suggested` does."""
    return train(graph, suggested_labels(graph, PER_CLASS * len(graph.classes), seed), seed)


def in_batches(graph: Graph, seed: int) -> Run:
    """As the dashboard does, retraining after each batch."""
    known = np.flatnonzero(graph.truth != UNKNOWN)
    nodes, probabilities = known[:0], None
    for _ in range(PER_CLASS * len(graph.classes) // BATCH):
        batch = suggest(graph, nodes, BATCH, seed, probabilities=probabilities, candidates=known)
        nodes = np.append(nodes, batch)
        run = train(graph, pick(graph, nodes), seed)
        probabilities = run.probabilities
    return run


def accuracies(graph: Graph, choose: Callable[[Graph, int], Run], seeds: int) -> list[float]:
    test = source_split(graph).test
    truth = graph.truth.copy()
    truth[test] = UNKNOWN
    runs = [choose(replace(graph, truth=truth), seed) for seed in range(seeds)]
    assert all(run.labels_fitted == PER_CLASS * len(graph.classes) for run in runs)
    return [accuracy(graph, run.predicted, test) or 0 for run in runs]


def main() -> None:
    arguments = parser(__doc__, seeds=10).parse_args()
    graphs = planetoid_graphs(arguments.cora)
    ways = {"Random": at_random, "Suggested at once": at_once, "Suggested in fives": in_batches}
    results = {
        name: [accuracies(graph, choose, arguments.seeds) for graph in graphs.values()]
        for name, choose in ways.items()
    }
    means = {name: 100 * statistics.fmean(np.ravel(each)) for name, each in results.items()}
    gains = {name: mean - means["Random"] for name, mean in means.items()}
    print_table(
        ["Labels", *graphs, "Mean", "Gain"],
        (
            [name, *map(mean_and_spread, each), f"{means[name]:.1f}", f"{gains[name]:+.1f}"]
            for name, each in results.items()
        ),
    )
    if gains["Suggested at once"] < TARGET:
        sys.exit(f"The gain is under {TARGET} points.")


if __name__ == "__main__":
    main()
